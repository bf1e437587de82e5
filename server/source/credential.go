package source

import (
	"maps"
	"net/http"
	"net/url"
	"strings"
)

// A Credential is headers for one file server.
type Credential struct {
	// Server is any URL on it. The headers go only to its scheme, host and port, whatever a redirect says.
	Server *url.URL
	// Header is called for each fetch, so that a token can be replaced.
	Header func() (http.Header, error)
}

// Covers reports whether the headers go with a request for a URL.
func (c *Credential) Covers(u *url.URL) bool {
	return c != nil && u.Scheme == c.Server.Scheme && strings.EqualFold(u.Host, c.Server.Host)
}

// credentialed adds a Credential to each request that it covers.
type credentialed struct {
	http.RoundTripper
	credential *Credential
}

func (t credentialed) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Del("Referer") // after a redirect it would pass on the first URL's query
	if t.credential.Covers(r.URL) {
		header, err := t.credential.Header()
		if err != nil {
			return nil, err
		}
		maps.Copy(r.Header, header)
	}
	return t.RoundTripper.RoundTrip(r)
}
