package branch

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine/internal/schema"
)

const maxReason = 1024 // characters

// An Answer is the choice for the next turn, and the score of the last stage.
type Answer struct {
	Category   string
	Group      string
	BranchID   string      // the choice as the branches shape names it
	Assessment *Assessment // nil when there is nothing to assess
	Reason     string

	shape string
}

// An Assessment is the competence that a stage showed.
type Assessment struct {
	Score   float64
	Partial bool
}

// Offers reports whether a category is on offer.
func (f *Facts) Offers(category string) bool { return slices.Contains(f.Offer.Categories, category) }

// HasTwoGroups reports whether the chosen category leaves a group to choose.
func (f *Facts) HasTwoGroups() bool { return slices.Contains(f.Wire.TwoGroups, f.Category) }

// Answer gives the answer for the chosen category and a group. The reason is
// made of why the choice fell so and of the evidence for the score, in the rules' words.
func (f *Facts) Answer(group string, why, evidence []string) Answer {
	a := Answer{Category: f.Category, Group: group, BranchID: f.Category, shape: f.Wire.Shape}
	if f.Category == SmartSaving && len(f.Wire.Tiers) == len(groupNames) {
		a.BranchID = f.Wire.Tiers[slices.Index(groupNames, group)]
	}
	stays := f.Stage.Category != nil && *f.Stage.Category == f.Category
	if f.Competence != nil && (stays || a.shape == shapeBranches) {
		a.Assessment = &Assessment{Score: math.Round(*f.Competence*1e4) / 1e4, Partial: f.Stage.Partial}
	} else {
		evidence = nil
	}
	if a.shape == shapeBranches {
		why = nil // there, the reason belongs to the assessment
	}
	a.Reason = strings.Join(append(why, evidence...), " ")
	if len(a.Reason) > maxReason && utf8.RuneCountInString(a.Reason) > maxReason {
		a.Reason = string([]rune(a.Reason)[:maxReason-1]) + "…"
	}
	return a
}

// Outcome is the group.
func (a *Answer) Outcome() string { return a.Group }

// Summary gives the answer in a few words, such as "primary, score 0.04".
func (a *Answer) Summary() string {
	if a.Assessment == nil {
		return a.Choice()
	}
	return fmt.Sprintf("%s, score %g", a.Choice(), a.Assessment.Score)
}

// Choice names the choice in a few words, such as "primary" or "review/regular".
func (a *Answer) Choice() string {
	switch {
	case a.Category == SmartSaving:
		return a.Group
	case a.shape == shapeBranches:
		return a.Category
	}
	return a.Category + "/" + a.Group
}

// AppendJSON appends the answer in the shape of its request.
func (a *Answer) AppendJSON(b []byte) []byte {
	member := func(key, value string) { b = schema.AppendString(append(b, key...), value) }
	reason := func(here bool) {
		if here && a.Reason != "" {
			member(`,"reason":`, a.Reason)
		}
	}
	if a.shape == shapeBranches {
		member(`{"branch_id":`, a.BranchID)
	} else {
		member(`{"group":`, a.Group)
	}
	if a.shape == shapeCategories {
		member(`,"category":`, a.Category)
	}
	if a.Assessment != nil {
		b = jsontext.AppendFloat(append(b, `,"assessment":{"score":`...), a.Assessment.Score, 64)
		b = strconv.AppendBool(append(b, `,"partial":`...), a.Assessment.Partial)
		reason(a.shape == shapeBranches)
		b = append(b, '}')
	}
	reason(a.shape != shapeBranches)
	return append(b, '}')
}
