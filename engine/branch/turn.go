package branch

// maxVisible is how many earlier rounds a Turn shows, so that a long conversation is played in linear time.
const maxVisible = 256

var twoGroups = []Choice{{ID: SmartSaving, TwoGroups: true}}

// Turn returns the conversation as it stood when the user opened a round, with
// regular and primary on offer. The round before is the stage, and ran on the
// given group. The round after the last is that of the Latest message.
func (c *Conversation) Turn(round int, ranOn string) *Conversation {
	first := max(0, round-maxVisible)
	turn := &Conversation{
		Form: Groups, Offer: twoGroups, Default: SmartSaving, Decode: c.Decode, Ignored: c.Ignored,
		Latest: c.Latest, Rounds: c.Rounds[first:round], Partial: c.Partial || first > 0,
	}
	if round < len(c.Rounds) {
		turn.Latest = c.Rounds[round].User
	}
	if round > 0 {
		turn.Last = Last{RanIn: SmartSaving, RanOn: ranOn, Rounds: 1}
	}
	return turn
}
