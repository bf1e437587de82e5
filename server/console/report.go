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
	f, err := parseFilter(r.URL.Query())
	if err != nil {
		return nil, err
	}
	return consult(w.log, func(x *index) (*report.Report, error) {
		tally := report.Tally{Pack: r.FormValue("pack")}
		if f.from != math.MinInt64 {
			tally.Since = time.UnixMilli(f.from)
		}
		if f.to != math.MaxInt64 {
			tally.Until = time.UnixMilli(f.to)
		}
		names, err := audit.Files(x.path)
		if err != nil {
			return nil, err
		}
		err = tally.Read(names)
		if after, _ := audit.Files(x.path); errors.Is(err, fs.ErrNotExist) || !slices.Equal(names, after) {
			return nil, errRotated
		} else if err != nil {
			return nil, err
		}
		shelf := &audit.Shelf{Logs: []string{x.path}}
		for _, each := range w.packs {
			if e := each.folder.read().engine; e != nil {
				shelf.Extra = append(shelf.Extra, &rules.Opened{Pack: e.Pack()})
			}
		}
		return tally.Report(shelf), nil
	})
}
