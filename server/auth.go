package server

import (
	"cmp"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"os"
	"strings"
	"sync/atomic"

	"golang.org/x/net/http/httpguts"

	"signalbox/rules"
)

// Auth checks a header whose whole value is a secret, as HiRoute sends it.
type Auth struct {
	header string
	file   string
	hashes atomic.Pointer[[][sha256.Size]byte]
	text   string // the file, as it was last read
}

// NewAuth takes its secrets from a file, if one is named, or else from text.
// Either holds one secret, or two on separate lines during a rotation.
func NewAuth(header, file, text string) (*Auth, error) {
	if !httpguts.ValidHeaderFieldName(header) {
		return nil, fmt.Errorf("%q is not a valid name for a header", header)
	}
	a := &Auth{header: http.CanonicalHeaderKey(header), file: file}
	if file == "" {
		return a, a.set(text)
	}
	text, err := readSecretFile(file)
	if err != nil {
		return nil, err
	}
	a.text = text
	return a, a.setFromFile()
}

// ReadSecrets returns the secrets in a file, one a line, without its comments.
func ReadSecrets(file string) (string, error) {
	text, err := readSecretFile(file)
	return withoutComments(text), err
}

func readSecretFile(file string) (string, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return "", fmt.Errorf("reading the secret: %w", err)
	}
	return strings.TrimSpace(rules.NewFile(file, data).Text), nil
}

func withoutComments(text string) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		// Base64 can begin with two slashes, but holds no space.
		comment := strings.HasPrefix(line, "#") || strings.HasPrefix(line, ";") || strings.HasPrefix(line+" ", "// ")
		if line != "" && !comment {
			kept.WriteString(line + "\n")
		}
	}
	return kept.String()
}

// reload takes the file's content once two readings agree, since the first half of a secret is easy to guess.
func (a *Auth) reload() error {
	if a.file == "" {
		return nil
	}
	text, err := readSecretFile(a.file)
	if err != nil {
		return err
	}
	if text != a.text {
		a.text = text
		return nil
	}
	return a.setFromFile()
}

var errRevoked = errors.New("expected one secret, and found only comments; no caller is let in")

func (a *Auth) setFromFile() error {
	secrets := withoutComments(a.text)
	if secrets == "" && a.text != "" { // an empty file may be half written, but this is meant
		a.hashes.Store(new([][sha256.Size]byte))
		return fmt.Errorf("%s: %w", a.file, errRevoked)
	}
	if err := a.set(secrets); err != nil {
		return fmt.Errorf("%s: %w", a.file, err)
	}
	return nil
}

func (a *Auth) set(text string) error {
	var hashes [][sha256.Size]byte
	for line := range strings.Lines(text) {
		if secret := strings.TrimSpace(line); secret != "" {
			hashes = append(hashes, sha256.Sum256([]byte(secret)))
		}
	}
	if len(hashes) < 1 || len(hashes) > 2 {
		return fmt.Errorf("expected one secret, or two on separate lines, and found %d", len(hashes))
	}
	a.hashes.Store(&hashes)
	return nil
}

// accepts compares hashes, so that its time shows neither a secret nor its length.
func (a *Auth) accepts(r *http.Request) bool {
	if a == nil {
		return false
	}
	values := r.Header[a.header]
	if len(values) != 1 {
		return false
	}
	sent, matches := sha256.Sum256([]byte(values[0])), 0
	for _, hash := range *a.hashes.Load() {
		matches |= subtle.ConstantTimeCompare(sent[:], hash[:])
	}
	return matches == 1
}

// admit is the middleware that refuses a request unless it may use the service.
// The service's secret opens every path, and a pack's secret opens that pack's.
func (s *Server) admit(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == healthPath || r.URL.Path == readyPath {
			next.ServeHTTP(w, r)
			return
		}
		c := s.newCall(w, r)
		needed := cmp.Or(c.pack.auth, s.Auth)
		if needed != nil && !s.Auth.accepts(r) && !c.pack.auth.accepts(r) {
			c.refuse(http.StatusUnauthorized, "the header "+needed.header+" is missing or is not the secret")
			return
		}
		if needed == nil && !s.AnyHost {
			if err := CheckLocal(r); err != nil {
				c.refuse(http.StatusForbidden, err.Error())
				return
			}
		}
		c.conn.admit()
		next.ServeHTTP(w, r)
	})
}

// CheckLocal keeps web pages away from a service on loopback. A page can reach
// one by posting across sites, or by pointing its own host name at 127.0.0.1.
func CheckLocal(r *http.Request) error {
	if !IsLoopback(r.Host) {
		return errors.New("the Host header must be localhost or a loopback address")
	}
	site, origin := r.Header["Sec-Fetch-Site"], r.Header["Origin"]
	if site != nil && site[0] != "same-origin" && site[0] != "none" ||
		origin != nil && origin[0] != "http://"+r.Host && origin[0] != "https://"+r.Host {
		return errors.New("a browser may not send requests here from another site")
	}
	return nil
}

// IsLoopback reports whether a host, with or without a port, is this machine by any network's reckoning.
func IsLoopback(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	if strings.EqualFold(host, "localhost") {
		return true
	}
	address, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return err == nil && address.IsLoopback()
}
