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
	text   string // the file's secrets, as they were last read
}

// ErrNoSecret comes with an Auth that lets nobody in until its file is mended.
var ErrNoSecret = errors.New("no caller is let in with this secret")

// NewAuth takes its secrets from a file, if one is named, or else from text.
// Either holds one secret, or two on separate lines during a rotation.
func NewAuth(header, file, text string) (*Auth, error) {
	if !httpguts.ValidHeaderFieldName(header) {
		return nil, fmt.Errorf("%q is not a valid name for a header", header)
	}
	a := &Auth{header: http.CanonicalHeaderKey(header), file: file, text: text}
	var err error
	if file != "" {
		a.text, err = ReadSecrets(file)
	}
	if info, statErr := os.Stat(file); statErr == nil && info.Mode()&os.ModeNamedPipe != 0 {
		a.file = "" // it can be read only once, and would then look emptied
	}
	return a, a.apply(err)
}

// ReadSecrets returns the secrets in a file, one a line, without its comments.
func ReadSecrets(file string) (string, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return "", fmt.Errorf("reading the secret: %w", err)
	}
	var kept strings.Builder
	for line := range strings.Lines(rules.NewFile(file, data).Text) {
		line = strings.TrimSpace(line)
		// Base64 can begin with two slashes, but holds no space.
		comment := strings.HasPrefix(line, "#") || strings.HasPrefix(line, ";") || strings.HasPrefix(line+" ", "// ")
		if line != "" && !comment {
			kept.WriteString(line + "\n")
		}
	}
	return kept.String(), nil
}

// reload takes the file's content once two readings agree, since the first half of a secret is easy to guess.
func (a *Auth) reload() error {
	if a.file == "" {
		return nil
	}
	text, err := ReadSecrets(a.file)
	if text != a.text {
		a.text = text
		return nil
	}
	return a.apply(err)
}

// apply puts the secrets that were last read in force. If they are gone or
// unusable, none is: whoever removes a secret means it to stop working.
func (a *Auth) apply(readErr error) error {
	var hashes [][sha256.Size]byte
	for line := range strings.Lines(a.text) {
		if secret := strings.TrimSpace(line); secret != "" {
			hashes = append(hashes, sha256.Sum256([]byte(secret)))
		}
	}
	if len(hashes) == 1 || len(hashes) == 2 {
		a.hashes.Store(&hashes)
		return nil
	}
	a.hashes.Store(new([][sha256.Size]byte))
	miscount := fmt.Errorf("%s: expected one secret, or two on separate lines, and found %d", cmp.Or(a.file, "the secret"), len(hashes))
	return fmt.Errorf("%w; %w", cmp.Or(readErr, miscount), ErrNoSecret)
}

func (a *Auth) missing() bool { return a != nil && len(*a.hashes.Load()) == 0 }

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

// guarded refuses a request unless it may use the service, and otherwise hands it on.
// The service's secret opens every path, and a pack's secret opens that pack's.
func (s *Server) guarded(next func(*call)) http.Handler {
	return s.unguarded(func(c *call) {
		needed := cmp.Or(c.pack.auth, s.Auth)
		if needed != nil && !s.Auth.accepts(c.r) && !c.pack.auth.accepts(c.r) {
			c.refuse(http.StatusUnauthorized, "the header "+needed.header+" is missing or is not the secret")
			return
		}
		if needed == nil && !s.AnyHost {
			if err := CheckLocal(c.r); err != nil {
				c.refuse(http.StatusForbidden, err.Error())
				return
			}
		}
		c.conn.admit()
		next(c)
	})
}

func (s *Server) unguarded(next func(*call)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next(s.newCall(w, r)) })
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
