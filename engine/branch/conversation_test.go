package branch_test

import (
	"slices"
	"strings"
	"testing"

	"signalbox/engine/branch"
	"signalbox/engine/lines"
)

func plain(request, reply, latest string) *branch.Conversation {
	text := func(s string) []branch.Part { return []branch.Part{{Value: []byte(s)}} }
	return &branch.Conversation{
		Form: branch.Groups, Offer: []branch.Choice{{ID: branch.SmartSaving, TwoGroups: true}},
		Rounds: []branch.Round{{User: text(request), Steps: text(reply)}}, Latest: text(latest),
		Last: branch.Last{RanIn: branch.SmartSaving, RanOn: branch.Regular, Rounds: 1},
	}
}

func TestConversationNeedsNoWireShape(t *testing.T) {
	d := extend(t).Decide(plain("Add a flag.", "I added it.", "That is wrong, and it still fails."))
	if d.Answer.Group != branch.Primary || d.Answer.Assessment == nil || d.Answer.Assessment.Score >= 0.5 {
		t.Errorf("got %s (%v)", d.Summary(), d.Problems)
	}
}

func TestConversationIsValidated(t *testing.T) {
	e := extend(t)
	for name, spoil := range map[string]func(*branch.Conversation){
		"no offer":     func(c *branch.Conversation) { c.Offer = nil },
		"no form":      func(c *branch.Conversation) { c.Form = "" },
		"another id":   func(c *branch.Conversation) { c.Offer[0].ID = "x" },
		"a group":      func(c *branch.Conversation) { c.Last.RanOn = "best" },
		"a long stage": func(c *branch.Conversation) { c.Last.Rounds = 2 },
		"a status":     func(c *branch.Conversation) { c.Rounds[0].Status = 9 },
	} {
		c := plain("a", "b", "c")
		spoil(c)
		if d := e.Decide(c); d.Problems == nil {
			t.Errorf("%s: got %s", name, d.Summary())
		}
	}
}

func TestOnlyAnExplanationQuotesTheWords(t *testing.T) {
	e := extend(t,
		"a.words.yaml", "{lists: {birds: {match: [heron|egret]}}}",
		"wading.signal.txt", "heron 2\nzzz 1\n",
		"a.yaml", "{point: branch.group, rules: [{id: wading, when: latest.words.birds > 0 && latest.signals.wading > 0.0, then: primary}]}")
	d := e.Decide(plain("Count `egrets`.", "No heron came.", "A Heron, an egret and a Heron."))
	var got []string
	for _, w := range d.Explain().Words {
		for _, m := range w.Matches {
			if strings.HasSuffix(m.Count, ".birds") {
				got = append(got, w.Message+"."+m.Count+" "+strings.Join(m.Phrases, ","))
			}
		}
		for _, s := range w.Signals {
			if s.Signal == "wading" && len(s.Terms) > 0 {
				got = append(got, w.Message+" "+s.Terms[0].Term)
			}
		}
	}
	want := []string{"latest.words.birds Heron,egret", "latest heron", "stage.request.quoted.birds egrets", "stage.reply.negated.birds heron"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if kept := strings.ToLower(string(d.Record(nil).Facts) + string(lines.Encode(d.Answer))); strings.Contains(kept, "heron") {
		t.Errorf("the record or the answer quotes the conversation: %s", kept)
	}
}
