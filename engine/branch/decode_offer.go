package branch

import (
	"math"
	"slices"
	"strings"

	"signalbox/engine/internal/wire"
)

var groupNames = []string{Regular, Primary}

// The most that may be offered. The first is our limit, and the second HiRoute's.
const (
	maxBranches   = 10_000
	maxCategories = 16
)

// branches reads the offer of the branches shape, and sorts it by id.
func (d *decoder) branches() {
	c := d.c
	c.shape, c.choices = shapeBranches, make([]choice, 0, 2)
	for id := range d.Members {
		if len(c.choices) == maxBranches {
			d.Add(wire.Problem{Path: "branches", Message: "expected at most 10,000 branches"})
			d.Stop()
		}
		c.choices = append(c.choices, choice{id: string(id), description: d.text(0, math.MaxInt, "a string")})
	}
	slices.SortFunc(c.choices, func(a, b choice) int { return strings.Compare(a.id, b.id) })
	offered := len(c.choices)
	if c.choices = slices.CompactFunc(c.choices, func(a, b choice) bool { return a.id == b.id }); offered == 0 || len(c.choices) < offered {
		d.Fail("expected one or more branches, each with an id of its own")
	}
}

// route reads the offer of the route shape.
func (d *decoder) route() {
	c := d.c
	c.shape = shapeSmartSaving
	kind, twoGroups := -1, false
	seen, _ := d.object(routeFields, 1, func(name string) {
		switch name {
		case "kind":
			if kind = oneOf(d.Value(), []string{"smart_saving", "branches"}); kind < 0 {
				d.Fail("expected smart_saving or branches")
			}
		case "groups":
			twoGroups = d.groups()
		case "categories":
			d.categories()
		case "default_category":
			c.usual = d.id()
		}
	})
	switch {
	case kind == 0 && !twoGroups:
		d.FailField("groups", `expected ["regular", "primary"]`)
	case kind == 0:
		c.choices = []choice{{id: SmartSaving, twoGroups: true}}
	case kind == 1 && (len(c.choices) < 2 || len(c.choices) > maxCategories):
		d.FailField("categories", "expected 2 to 16 categories")
	case kind == 1 && !seen.has(3):
		d.FailField("default_category", "missing")
	case kind == 1:
		c.shape = shapeCategories
	}
}

func (d *decoder) categories() {
	for open := d.Open('['); open && d.More(); {
		var category choice
		d.object(categoryFields, 3, func(name string) {
			switch name {
			case "id":
				category.id = d.id()
			case "condition":
				category.description = d.text(1, math.MaxInt, "a string that is not empty")
			case "groups":
				category.twoGroups = d.groups()
			}
		})
		if len(d.c.choices) <= maxCategories { // one more is enough to be refused
			d.c.choices = append(d.c.choices, category)
		}
	}
}

// groups reports whether both groups are offered.
func (d *decoder) groups() bool {
	if !d.Open('[') {
		return false
	}
	count, inOrder := 0, true
	for ; d.More(); count++ {
		inOrder = oneOf(d.Value(), groupNames) == count && inOrder
	}
	if count == 0 || !inOrder {
		d.Fail(`expected ["regular"] or ["regular", "primary"]`)
	}
	return count == 2
}

// stage reads the route shape's preceding_stage.
func (d *decoder) stage() {
	if d.Null() {
		return
	}
	c := d.c
	d.object(stageFields, 4, func(name string) {
		switch name {
		case "from":
			c.from = d.index(d.Value(), wire.Join("preceding_stage", name))
		case "category":
			c.ranOn = d.id()
		case "group":
			i := oneOf(d.Value(), groupNames)
			if c.ranGroup = groupNames[max(i, 0)]; i < 0 {
				d.Fail("expected regular or primary")
			}
		case "complete":
			c.complete = d.Bool()
		}
	})
}
