package conformance

import (
	"bytes"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"signalbox/engine/branch"
	"signalbox/engine/packtest"
	"signalbox/engine/routing"
)

// An offer is what of a request bounds its answer. It is read apart from
// Signalbox's own decoder, which is among the things under test.
type offer struct {
	Branches map[string]string `json:"branches"`
	From     *int              `json:"assessment_from"`
	Route    struct {
		Kind       string              `json:"kind"`
		Categories []packtest.Category `json:"categories"`
	} `json:"route"`
	Stage *struct {
		Category string `json:"category"`
		Complete bool   `json:"complete"`
	} `json:"preceding_stage"`
}

// An answer has the fields of both shapes.
type answer struct {
	BranchID   *string `json:"branch_id"`
	Group      *string `json:"group"`
	Category   *string `json:"category"`
	Reason     *string `json:"reason"`
	Assessment *struct {
		Score   *float64 `json:"score"`
		Partial *bool    `json:"partial"`
		Reason  *string  `json:"reason"`
	} `json:"assessment"`
}

// checkDecision returns how a response breaks the contract, and how it differs from what the fixture expects.
func checkDecision(f Fixture, r response) (breaches, diffs packtest.Differences) {
	if f.Expect.Decision == routing.Invalid {
		breaches.Compare("status", "400", strconv.Itoa(r.status))
		return breaches, nil
	}
	var o offer
	var a answer
	switch {
	case json.Unmarshal(f.Body, &o) != nil:
		breaches = append(breaches, "the fixture's request can't be read")
	case r.status != http.StatusOK:
		breaches.Compare("status", "200", strconv.Itoa(r.status))
	case len(r.body) > maxAnswer:
		breaches = append(breaches, "the answer is over 64 KiB")
	case json.Unmarshal(r.body, &a, json.RejectUnknownMembers(true)) != nil || holdsNull(r.body):
		breaches = append(breaches, "the answer is not plain JSON, or has a field that is unknown, repeated, null or of the wrong type")
	default:
		return o.breaches(&a), f.Expect.CheckBranch(a.plain())
	}
	return breaches, packtest.Differences{"there is no answer to compare"}
}

func holdsNull(body []byte) bool {
	for d := jsontext.NewDecoder(bytes.NewReader(body)); ; {
		if token, err := d.ReadToken(); err != nil || token.Kind() == 'n' {
			return err == nil
		}
	}
}

func (o *offer) breaches(a *answer) (breaches packtest.Differences) {
	require := func(kept bool, rule string) {
		if !kept {
			breaches = append(breaches, rule)
		}
	}
	reason, assessed := a.Reason, a.Assessment != nil
	if o.Branches != nil {
		_, offered := o.Branches[value(a.BranchID)]
		require(a.BranchID != nil && offered, "branch_id must be one that was offered")
		require(a.Group == nil && a.Category == nil && a.Reason == nil, "group, category and a top-level reason belong to the route shape")
		require(!assessed || o.From != nil, "there must be no assessment when assessment_from is null")
		if assessed {
			reason = a.Assessment.Reason
		}
	} else {
		category, groups := branch.SmartSaving, []string{branch.Regular, branch.Primary}
		require((a.Category != nil) == (o.Route.Kind == "branches"), "there must be a category just when route.kind is branches")
		if i := slices.IndexFunc(o.Route.Categories, func(c packtest.Category) bool { return c.ID == value(a.Category) }); i >= 0 {
			category, groups = *a.Category, o.Route.Categories[i].Groups
		} else {
			require(a.Category == nil, "category must be one that was offered")
		}
		require(slices.Contains(groups, value(a.Group)), "group must be one that the category has")
		require(a.BranchID == nil && (!assessed || a.Assessment.Reason == nil), "branch_id and a reason within the assessment belong to the branches shape")
		require(!assessed || o.Stage != nil && o.Stage.Category == category, "there must be no assessment without a stage, or when the category changes")
		require(!assessed || o.Stage == nil || o.Stage.Complete || value(a.Assessment.Partial), "the assessment of an incomplete stage must be partial")
	}
	if assessed {
		score := a.Assessment.Score
		require(score != nil && *score >= 0 && *score <= 1 && a.Assessment.Partial != nil, "an assessment must have partial, and a score from 0 to 1")
	}
	require(reason == nil || strings.TrimSpace(*reason) != "" && utf8.RuneCountInString(*reason) <= 1024, "a reason must be 1 to 1,024 characters, and not blank")
	return breaches
}

func (a *answer) plain() *branch.Answer {
	plain := &branch.Answer{BranchID: value(a.BranchID), Group: value(a.Group), Category: value(a.Category)}
	if a.Assessment != nil {
		plain.Assessment = &branch.Assessment{Score: value(a.Assessment.Score), Partial: value(a.Assessment.Partial)}
	}
	return plain
}

func value[T any](p *T) (v T) {
	if p != nil {
		v = *p
	}
	return v
}
