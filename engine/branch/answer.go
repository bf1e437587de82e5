package branch

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// MaxReason is the length of the longest reason, in characters.
const MaxReason = 1024

// An Answer is the choice for the next turn, and the score of the last stage.
type Answer struct {
	Form       Form // of the offer
	Category   string
	Group      string
	BranchID   string      // the choice as the form Branches names it
	Assessment *Assessment // nil when there is nothing to assess
	Reason     string
	// Difficulty is the rules' score of the task. No caller is sent it.
	Difficulty float64
	// StageCategory and StageGroup say, for the log, who ran the last stage. Each is empty if it is unknown.
	StageCategory, StageGroup string
}

// An Assessment is the competence that a stage showed.
type Assessment struct {
	Score   float64
	Partial bool
}

func (f *Facts) offers(category string) bool { return slices.Contains(f.Offer.Categories, category) }

func (f *Facts) hasTwoGroups() bool { return slices.Contains(f.Offered.TwoGroups, f.Category) }

// assessable reports whether an answer may score the stage. Among categories, it may only if the work stays in one.
func (f *Facts) assessable() bool {
	return f.Stage.Present && (f.Offered.Form == Branches || f.Stage.Category != nil && *f.Stage.Category == f.Category)
}

// choice returns the chosen category and group as an Answer.
func (f *Facts) choice() *Answer {
	a := &Answer{Form: f.Offered.Form, Category: f.Category, Group: f.Group, BranchID: f.Category, Difficulty: f.Difficulty}
	if f.Stage.Category != nil {
		a.StageCategory = *f.Stage.Category
	}
	if f.Stage.Group != nil {
		a.StageGroup = *f.Stage.Group
	}
	if f.Category == SmartSaving && len(f.Offered.Tiers) == len(groups) {
		a.BranchID = f.Offered.Tiers[slices.Index(groups, f.Group)]
	}
	return a
}

// answer gives the rules' answer. Its reason is made of why the choice fell so
// and of the evidence for the score, in their words.
func (f *Facts) answer(why, evidence []string) *Answer {
	a := f.choice()
	if f.Competence != nil && f.assessable() {
		a.Assessment = &Assessment{Score: math.Round(*f.Competence*1e4) / 1e4, Partial: f.Stage.Partial}
	} else {
		evidence = nil
	}
	if a.Form == Branches {
		why = nil // there, the reason belongs to the assessment
	}
	a.Reason = reasonOf(append(why, evidence...)...)
	return a
}

func reasonOf(sentences ...string) string {
	reason := strings.Join(sentences, " ")
	if len(reason) > MaxReason && utf8.RuneCountInString(reason) > MaxReason {
		return string([]rune(reason)[:MaxReason-1]) + "…"
	}
	return reason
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
	case a.Form == Branches:
		return a.Category
	}
	return a.Category + "/" + a.Group
}
