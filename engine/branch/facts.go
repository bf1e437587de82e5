package branch

import (
	"signalbox/engine/text"
)

// Facts is what the rules of the branch points read. It is the same for every form of offer.
type Facts struct {
	Latest  text.Message `json:"latest" doc:"The user's latest message."`
	Stage   Stage        `json:"stage" doc:"The preceding stage: the rounds that HiRoute asks to have assessed."`
	History History      `json:"history" doc:"The whole visible history."`
	Offer   Offer        `json:"offer" doc:"The categories on offer."`

	Competence *float64 `json:"competence" doc:"The stage's score, or null if there is no stage or no rule found evidence."`
	Difficulty float64  `json:"difficulty" doc:"How likely the task is to need the primary group."`
	Category   string   `json:"category" is:"public" doc:"The category that was chosen."`
	Group      string   `json:"group" oneof:"regular primary" doc:"The group that was chosen."`
	GroupRule  string   `json:"groupRule" is:"public" doc:"The id of the rule that chose the group; empty if none did."`

	Pair    Pair    `json:"pair" doc:"The two offered branches that could be a cheap and a strong one."`
	Offered Offered `json:"wire"` // no point reads it

	candidates []candidate
}

// A Stage is the work that one branch did before this turn.
type Stage struct {
	Present  bool    `json:"present" doc:"There is a stage to assess. If not, its counts are 0."`
	Partial  bool    `json:"partial" doc:"Some of its evidence is missing or was skipped."`
	Category *string `json:"category" is:"public" doc:"The category that ran the last round; null if unknown or no longer offered."`
	Group    *string `json:"group" oneof:"regular primary" doc:"The group that ran the last round."`
	Rounds   int     `json:"rounds" doc:"Its rounds."`
	Status   *string `json:"status" oneof:"completed failed unknown interrupted" doc:"How its last round ended."`

	Request  text.Message `json:"request" doc:"What the user asked first in it."`
	Feedback text.Message `json:"feedback" doc:"What the user said last in it, after the request. Repeated text is left out."`
	Earlier  text.Message `json:"earlier" doc:"What the user said between those two, taken together."`
	Reply    text.Message `json:"reply" doc:"What the assistant said last in it."`
	Answered bool         `json:"answered" doc:"The reply came after the user's last words in it."`
	Tools    Tools        `json:"tools" doc:"Its tool calls."`

	Repeated bool `json:"repeated" doc:"The latest message repeats the user's last words in it."`
	Shared   int  `json:"shared" doc:"Subjects of the latest message that the request, feedback or reply has too."`
	Echoed   int  `json:"echoed" doc:"Numbers of the request that the reply has too, whatever their units."`

	said speech
}

// Tools sums up the tool calls of a stage, in their order.
type Tools struct {
	Calls       int `json:"calls" doc:"All calls."`
	Completed   int `json:"completed" doc:"Calls that completed."`
	Failed      int `json:"failed" doc:"Calls that failed. One of unknown status is neither."`
	Unrecovered int `json:"unrecovered" doc:"Failures after which the same tool never completed."`
	Trailing    int `json:"trailing" doc:"Failures since the last call that completed."`
	AfterReply  int `json:"afterReply" doc:"Calls after the assistant's last words."`
}

// History sums up every visible round.
type History struct {
	Rounds       int  `json:"rounds" doc:"Visible rounds."`
	FailedRounds int  `json:"failedRounds" doc:"Rounds that ended in failure."`
	Partial      bool `json:"partial" doc:"HiRoute lost older rounds."`
}

// An Offer is the categories that HiRoute allows, and how the latest message fits them.
type Offer struct {
	Categories []string `json:"categories" is:"public" doc:"Their ids. A cheap and a strong branch are the one category smart_saving."`
	Default    string   `json:"default" is:"public" doc:"The category when no rule fires."`
	Best       *string  `json:"best" is:"public" doc:"The category whose id and description match the latest message best; null if none matches."`
	Match      float64  `json:"match" doc:"Its match: each subject or topic in common counts 1, divided among the categories that have it."`
	Lead       float64  `json:"lead" doc:"How far its match is ahead of the next best."`
	StageMatch float64  `json:"stageMatch" doc:"The match of the category that ran the last round."`
}

// Offered is what an answer needs of the offer, besides its categories.
type Offered struct {
	Form      Form     `json:"shape" oneof:"branches smart_saving categories"`
	TwoGroups []string `json:"twoGroups" is:"public"` // the categories that have both groups
	Tiers     []string `json:"tiers" is:"public"`     // the ids of the cheap and the strong branch
}

// Facts derives a valid conversation's facts under a pack's vocabulary, as far
// as that takes no rules: only branches that the caller calls a pair are one.
func (c *Conversation) Facts(v *text.Vocabulary) *Facts {
	f := c.describe(v)
	c.describeOffer(v, f, c.knownTiers())
	return f
}

// describe derives all but the offer, which waits for the point branch.pair.
func (c *Conversation) describe(v *text.Vocabulary) *Facts {
	f := &Facts{Latest: c.read(v, c.Latest), History: History{Rounds: len(c.Rounds), Partial: c.Partial}, candidates: c.readOffer(v)}
	for _, r := range c.Rounds {
		if r.Status == Failed {
			f.History.FailedRounds++
		}
	}
	if c.Form == Branches && c.knownTiers() == nil {
		f.Pair = findPair(v, f.candidates)
	}
	if c.Last.Rounds > 0 {
		c.describeStage(v, f)
	}
	return f
}

func (c *Conversation) read(v *text.Vocabulary, parts []Part) text.Message {
	m := v.Read(c.texts(parts))
	m.Attachments = count(parts, Attachment)
	return m
}

func count(parts []Part, kind PartKind) (n int) {
	for _, p := range parts {
		if p.Kind == kind {
			n++
		}
	}
	return n
}
