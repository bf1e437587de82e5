package console

import (
	"errors"
	"io/fs"
	"math"
	"net/http"
	"slices"
	"time"

	"signalbox/rules"
	"signalbox/server/audit"
	"signalbox/server/audit/report"
)

// report sums up the log as the report command does, for the filter's pack and period.
func (w *workbench) report(r *http.Request) (*report.Report, error) {
	query := r.URL.Query()
	f, err := parseFilter(query)
	if err != nil {
		return nil, err
	}
	var chosen report.Filter
	if query.Has(packTag) {
		chosen.Pack = new(query.Get(packTag))
	}
	if f.from != math.MinInt64 {
		chosen.Since = time.UnixMilli(f.from)
	}
	if f.to != math.MaxInt64 {
		chosen.Until = time.UnixMilli(f.to)
	}
	return consult(w.log, func(x *index) (*report.Report, error) {
		before, err := x.reader.Follow(x.path)
		if err != nil {
			return nil, err
		}
		before.Files = slices.DeleteFunc(before.Files, func(f *audit.File) bool { return f.Size() == 0 }) // a pipe would never end
		sum, err := report.Sum(before, w.newPackStore(), chosen)
		after, _ := before.Follow(x.path)
		moved := func(f *audit.File) bool {
			return !slices.ContainsFunc(after.Files, func(now *audit.File) bool { return now.Name == f.Name && now.Start == f.Start })
		}
		if errors.Is(err, fs.ErrNotExist) || slices.ContainsFunc(before.Files, moved) {
			return nil, errChanged
		}
		return sum, err
	})
}

// newPackStore returns the packs beside the log, and the console's own. Each question
// takes a new one, so that a pack is seen as soon as it has been put back.
func (c *Console) newPackStore() *audit.PackStore {
	store := &audit.PackStore{Logs: []string{c.log.current().path}}
	for _, w := range c.packs {
		for e := w.folder.read().engine; e != nil; e = e.Baseline() {
			store.Extra = append(store.Extra, &rules.Opened{Pack: e.Pack()})
		}
	}
	return store
}
