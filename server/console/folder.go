package console

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"sync"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

// A folder is the pack as it is being edited. Unlike the service, the console
// takes a pack whose tests fail, and shows the problems of one that is broken.
type folder struct {
	Pack
	baseline *folder // nil if there is none

	mu   sync.Mutex
	last *version
}

// A version is the folder's content at one moment.
type version struct {
	id       string
	path     string
	files    rules.Files // of every layer but the embedded one
	pack     *rules.Pack
	problems rules.Problems
	baseline *engine.Engine // nil if there is none
	hidden   []string       // inherited rules that can't be reached

	bundle      bool // no patch can change it
	bundleNotes map[string]string

	// engine is this version's if it loads, and else that of the last one that did, if any.
	engine *engine.Engine
	loads  bool
}

func (f *folder) location() string {
	path, _ := filepath.Abs(f.Path) // without a working directory there is no pack either
	return path
}

// identity tells the folder from others, so that a browser keeps a draft for each.
func (f *folder) identity() string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(f.Name+"="+f.location())))
}

// read looks at the folder, and compiles it only if it has changed.
func (f *folder) read() *version {
	f.mu.Lock()
	defer f.mu.Unlock()
	files, err := f.readFiles()
	signature, _ := os.ReadFile(f.Path + rules.SignatureSuffix) // which may arrive after its bundle
	id := fmt.Sprintf("%s %x", files.Digest(), sha256.Sum256(signature))
	var baseline *engine.Engine
	if f.baseline != nil {
		under := f.baseline.read()
		if id, baseline = id+" "+under.id, under.engine; !under.loads && err == nil {
			err = fmt.Errorf("the baseline doesn't load: %s", under.problems.Error())
		}
	}
	if err != nil {
		id += err.Error()
	}
	if f.last != nil && f.last.id == id {
		return f.last
	}
	info, _ := os.Stat(f.Path)
	v := &version{id: id, path: f.Path, baseline: baseline, files: files, pack: rules.Parse(files), bundle: info != nil && !info.IsDir() && f.Path != rules.DefaultName}
	e, review := packtest.Check(v.pack, baseline)
	v.problems, v.hidden = review.Problems, review.Hidden
	if e != nil && err == nil {
		err = f.admit(v)
	}
	if err != nil && !errors.As(err, &v.problems) {
		v.problems = rules.Problems{{Message: err.Error()}}
	}
	v.loads = e != nil && err == nil
	if v.loads {
		v.engine = e
	} else if f.last != nil {
		v.engine = f.last.engine
	}
	f.last = v
	return v
}

// readFiles gives the top layer even if those under it can't be read, so that it can be mended.
func (f *folder) readFiles() (rules.Files, error) {
	if f.Path == rules.DefaultName {
		return rules.Default(), nil
	}
	files, err := rules.Read(f.Path)
	if err != nil {
		files, _ = rules.ReadFS(os.DirFS(f.Path), ".")
	}
	return files, err
}

// admit holds a version to the demands, and reads a bundle's notes.
func (f *folder) admit(v *version) error {
	if !v.bundle && len(f.Demands.Trusted) == 0 {
		return f.Demands.Check(v.pack)
	}
	opened, err := rules.Open(f.Path, f.Demands)
	if err != nil {
		return err
	} else if opened.Pack.Digest != v.pack.Digest {
		return errors.New("the bundle changed as it was read")
	}
	v.bundleNotes = opened.Notes
	return nil
}

// compiled returns the engine, or says that there has never been one.
func (v *version) compiled() (*engine.Engine, error) {
	if v.engine == nil {
		return nil, refusal{http.StatusConflict, errors.New("the pack doesn't load")}
	}
	return v.engine, nil
}
