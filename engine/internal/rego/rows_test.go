package rego_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

func TestATableThatIsReadByKeyMeansTheSame(t *testing.T) {
	const search = "team=search"
	trials := []trial{
		{"hold if input.tables.budgets[input.context.team] == {`team`: `payments`, `limit`: 10, `owner`: `ann`}", "", "", "fires"},
		{"hold if input.tables.budgets.payments.owner == `ann`", "", "", "fires"},
		{"hold if input.tables.budgets[input.context.team].limit > 5", "", search, "no such key"},
		{"hold if not input.tables.budgets[input.context.team]", "", search, "fires"},
		{"hold if input.tables.budgets[input.context.repository].limit > 5", "", "", "is unknown"},
		{"hold if { some name, _ in input.tables.budgets[input.context.team]; name == `owner` }", "", "", "fires"},
		{"hold if { input.tables.budgets[team].limit == 10; team == `payments` }", "", search, "fires"},
		{"over if input.tables.budgets.payments.limit > 50\nhold if over with input.tables.budgets.payments.limit as 99", "", "", "fires"},
		{"over if input.tables.budgets.payments.limit > 50\nhold if over with input as {`tables`: {`budgets`: {`payments`: {`limit`: 99}}}}", "", "", "fires"},
	}
	try(t, trials)
	for i := range trials { // now it is also read whole
		trials[i].module += "\nhold if count(input.tables.budgets) == 0"
	}
	try(t, trials)
}

func TestATableThatIsReadByKeyIsNotConverted(t *testing.T) {
	const rows = 20_000
	var sheet strings.Builder
	sheet.WriteString("team,limit,owner\npayments,10,ann\n")
	for i := range rows {
		fmt.Fprintf(&sheet, "team-%d,%d,bo\n", i, i)
	}
	e, err := compile("hold if not input.tables.budgets[input.context.team]\nhold if input.tables.budgets[input.context.team].limit > 5",
		map[string]string{"budgets.csv": sheet.String()})
	if err != nil {
		t.Fatal(err)
	}
	var before, after runtime.MemStats
	first := request(t, "", "")
	runtime.ReadMemStats(&before)
	got := outcome(e.Answer(first))
	runtime.ReadMemStats(&after)
	if made := after.Mallocs - before.Mallocs; got != "fires" || made > rows {
		t.Errorf("%s, after %d allocations", got, made)
	}
}
