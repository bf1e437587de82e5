package diff

// A Report sums up a comparison. Its size doesn't grow with the number of requests.
type Report struct {
	Old string `json:"old"` // digests
	New string `json:"new"`
	Tally
}
