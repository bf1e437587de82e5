package diff

import (
	"signalbox/engine"
	"signalbox/engine/branch"
)

// AddConversation compares the packs on each turn of a saved conversation, at a time. Each pack follows
// its own choices. A turn whose name is empty is played, since the next depends on it, but not counted.
func (d *Differ) AddConversation(c *branch.Conversation, now int64, nameOf func(turn int) string) {
	if d.given == nil {
		d.given = d.samples()
	}
	var ranOn [2]string
	for i := range c.Rounds {
		var decisions [2]*engine.Decision
		turn := c.Turn(i, "")
		for side, e := range []*engine.Engine{d.Old, d.New} {
			old, next := d.requests(engine.NewRequest(turn.After(ranOn[side]), now), d.given)
			decisions[side], ranOn[side] = e.Answer([]engine.Request{old, next}[side]), branch.Primary
			if answer := engine.As[*branch.Answer](decisions[side]).Answer; answer != nil {
				ranOn[side] = answer.Group
			}
		}
		if name := nameOf(i); name != "" {
			d.AddPair(name, Pair{Old: decisions[0], New: decisions[1]})
		}
	}
}
