package console

import (
	"errors"
	"net/http"
	"sync"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

// A folder is the pack as it is being edited. Unlike the service, the console
// takes a pack whose tests fail, and shows the problems of one that is broken.
type folder struct {
	dir, pin string

	mu   sync.Mutex
	last *version
}

// A version is the folder's content at one moment.
type version struct {
	id       string
	pack     *rules.Pack
	problems rules.Problems
	hidden   []string // inherited rules that can't be reached

	// engine is this version's if it loads, and else that of the last one that did, if any.
	engine *engine.Engine
	loads  bool
}

// read looks at the folder, and compiles it only if it has changed.
func (f *folder) read() *version {
	f.mu.Lock()
	defer f.mu.Unlock()
	files, err := rules.Default(), error(nil)
	if f.dir != "" {
		files, err = rules.Read(f.dir)
	}
	id := files.Digest()
	if err != nil {
		id = err.Error()
	}
	if f.last != nil && f.last.id == id {
		return f.last
	}
	v := &version{id: id, pack: rules.Parse(files)}
	e, review := packtest.Check(v.pack)
	if e != nil {
		err = e.CheckDigest(f.pin)
	}
	if v.problems, v.hidden = review.Problems, review.Hidden; err != nil {
		v.problems = rules.Problems{{Message: err.Error()}}
	}
	if v.loads = e != nil && err == nil; v.loads {
		v.engine = e
	} else if f.last != nil {
		v.engine = f.last.engine
	}
	f.last = v
	return v
}

// compiled returns the engine, or says that there has never been one.
func (v *version) compiled() (*engine.Engine, error) {
	if v.engine == nil {
		return nil, refusal{http.StatusConflict, errors.New("the pack doesn't load")}
	}
	return v.engine, nil
}
