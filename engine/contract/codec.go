package contract

// A Codec is one form in which a contract's requests and answers are sent.
type Codec struct {
	Name     string // as a log records it
	Contract Name
	// Keys are the top-level fields of its requests, by which they are told from those of other codecs.
	Keys []string
	// Knows reports whether a request may have a field of this name, at any depth.
	Knows func(field string) bool
	// Decode validates a request. The Request may refer to body.
	Decode func(body []byte, options Options) (Request, Problems)
	// Encode appends one of the contract's answers as JSON.
	Encode func(b []byte, answer Answer) []byte
}

// Options are what a caller says beside a request's body.
type Options struct {
	Now    int64  // in Unix seconds
	Policy string // the name of a reviewed policy, for a request that has none of its own
}
