package console

import (
	"net/http"
	"reflect"
	"slices"
	"strings"

	"signalbox/rules"
)

// maxTableRows is how many rows of a table are sent at once.
const maxTableRows = 200

type tableOutline struct {
	Name  string `json:"name"`
	Size  int    `json:"size"`
	At    place  `json:"at"` // its file
	Final bool   `json:"final"`
}

func tableOf(pack *rules.Pack, t *rules.Table) tableOutline {
	out := tableOutline{Name: t.Name.Value, At: placeOf(t.File.At(0, 0)), Final: pack.IsFinal(rules.TablePart, t.Name.Value)}
	if t.Value.Kind() == reflect.Struct {
		out.Size = t.Value.NumField()
	} else {
		out.Size = t.Value.Len()
	}
	return out
}

// A tablePage is the first rows of a table that hold some text, as the pack read them.
type tablePage struct {
	Rows    []tableRow `json:"rows"`
	Matched int        `json:"matched"`
}

type tableRow struct {
	Key   string `json:"key"` // empty in a list
	Value string `json:"value"`
}

func (w *workbench) searchTable(r *http.Request) (*tablePage, error) {
	e, err := w.folder.read().compiled()
	if err != nil {
		return nil, err
	}
	name, sought := r.FormValue("name"), strings.ToLower(r.FormValue("find"))
	i := slices.IndexFunc(e.Pack().Tables, func(t *rules.Table) bool { return t.Name.Value == name })
	if i < 0 {
		return nil, notFound("the pack has no table named %q", name)
	}
	rows := slices.DeleteFunc(rowsOf(e.Pack().Tables[i].Value), func(row tableRow) bool {
		return !strings.Contains(strings.ToLower(row.Key+" "+row.Value), sought)
	})
	return &tablePage{rows[:min(len(rows), maxTableRows)], len(rows)}, nil
}

func rowsOf(table reflect.Value) (rows []tableRow) {
	switch table.Kind() {
	case reflect.Struct:
		for field, value := range table.Fields() {
			rows = append(rows, tableRow{field.Tag.Get("json"), spaced(value.Interface())})
		}
	case reflect.Map:
		for key, value := range table.Seq2() {
			rows = append(rows, tableRow{key.String(), spaced(value.Interface())})
		}
		slices.SortFunc(rows, func(a, b tableRow) int { return strings.Compare(a.Key, b.Key) })
	default:
		for _, value := range table.Seq2() {
			rows = append(rows, tableRow{Value: spaced(value.Interface())})
		}
	}
	return rows
}
