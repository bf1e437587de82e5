package hiroute

import (
	"math"
	"slices"
	"strings"

	"signalbox/engine/branch"
	"signalbox/engine/internal/wire"
)

var groupNames = []string{branch.Regular, branch.Primary}

// ownBranches holds the ids that HiRoute 0.1 gives its two groups.
var ownBranches = map[string]string{"smart_saving_simple": branch.Regular, "smart_saving_complex": branch.Primary}

// The most that may be offered. The first is our limit, and the second HiRoute's.
const (
	maxBranches   = 10_000
	maxCategories = 16
)

// branches reads the offer of the branches shape, and sorts it by id.
func (d *decoder) branches() {
	c := d.c
	c.Form, c.Offer = branch.Branches, make([]branch.Choice, 0, 2)
	for id := range d.Members {
		if len(c.Offer) == maxBranches {
			d.Add(wire.Problem{Path: "branches", Message: "expected at most 10,000 branches"})
			d.Stop()
		}
		c.Offer = append(c.Offer, branch.Choice{ID: string(id), Group: ownBranches[string(id)], Description: d.text(0, math.MaxInt, "a string")})
	}
	slices.SortFunc(c.Offer, func(a, b branch.Choice) int { return strings.Compare(a.ID, b.ID) })
	offered := len(c.Offer)
	c.Offer = slices.CompactFunc(c.Offer, func(a, b branch.Choice) bool { return a.ID == b.ID })
	if offered == 0 || len(c.Offer) < offered {
		d.Fail("expected one or more branches, each with an id of its own")
	}
}

// The kinds of route.
const (
	byDifficulty = iota
	byCategory
)

var routeKinds = []string{byDifficulty: "smart_saving", byCategory: "branches"}

// route reads the offer of the route shape.
func (d *decoder) route() {
	c := d.c
	c.Form = branch.Groups
	kind, twoGroups, hasDefault := -1, false, false
	d.object(routeLayout, func(name string) {
		switch name {
		case "kind":
			kind = d.oneOf(routeKinds, "smart_saving or branches")
		case "groups":
			twoGroups = d.groups()
		case "categories":
			d.categories()
		case "default_category":
			c.Default, hasDefault = d.id(), true
		}
	})
	switch {
	case kind == byDifficulty && !twoGroups:
		d.FailField("groups", `expected ["regular", "primary"]`)
	case kind == byDifficulty:
		c.Offer = []branch.Choice{{ID: branch.SmartSaving, TwoGroups: true}}
	case kind == byCategory && (len(c.Offer) < 2 || len(c.Offer) > maxCategories):
		d.FailField("categories", "expected 2 to 16 categories")
	case kind == byCategory && !hasDefault:
		d.FailField("default_category", "missing")
	case kind == byCategory:
		c.Form = branch.Categories
	}
}

func (d *decoder) id() string { return d.text(1, 128, "a string of 1 to 128 characters") }

func (d *decoder) categories() {
	for open := d.Open('['); open && d.More(); {
		var category branch.Choice
		d.object(categoryLayout, func(name string) {
			switch name {
			case "id":
				category.ID = d.id()
			case "condition":
				category.Description = d.text(1, math.MaxInt, "a string that is not empty")
			case "groups":
				category.TwoGroups = d.groups()
			}
		})
		if len(d.c.Offer) <= maxCategories { // one more is enough to be refused
			d.c.Offer = append(d.c.Offer, category)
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
		inOrder = indexOf(d.Value(), groupNames) == count && inOrder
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
	d.object(stageLayout, func(name string) {
		switch name {
		case "from":
			d.stageFrom = d.index(d.Value(), wire.Join("preceding_stage", name))
		case "category":
			c.Last.RanIn = d.id()
		case "group":
			c.Last.RanOn = groupNames[max(d.oneOf(groupNames, "regular or primary"), 0)]
		case "complete":
			c.Last.Incomplete = !d.Bool()
		}
	})
}
