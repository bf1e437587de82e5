package point

// A Holder holds a Layer. An Engine embeds one, so that the packages under engine
// can reach its Layer, while other programs can't.
type Holder struct{ held *Layer }

// Hold returns a Holder of a Layer.
func Hold(l *Layer) Holder { return Holder{l} }

func (h Holder) layer() *Layer { return h.held }

// LayerOf returns the Layer of whatever embeds a Holder.
func LayerOf(holder interface{ layer() *Layer }) *Layer { return holder.layer() }
