package server

import (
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
}

// NewAuth takes its secrets from a file, if one is named, or else from text.
// Either holds one secret, or two on separate lines during a rotation.
func NewAuth(header, file, text string) (*Auth, error) {
	if !httpguts.ValidHeaderFieldName(header) {
		return nil, fmt.Errorf("%q is not a valid name for a header", header)
	}
	a := &Auth{header: http.CanonicalHeaderKey(header), file: file}
	if file != "" {
		return a, a.reload()
	}
	return a, a.set(text)
}

// ReadSecrets returns the secrets in a file.
func ReadSecrets(file string) (string, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return "", fmt.Errorf("reading the secret: %w", err)
	}
	return rules.NewFile(file, data).Text, nil
}

func (a *Auth) reload() error {
	if a.file == "" {
		return nil
	}
	text, err := ReadSecrets(a.file)
	if err != nil {
		return err
	}
	return a.set(text)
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

// admit refuses the request unless it may use the service.
func (c *call) admit() bool {
	switch {
	case c.Auth != nil && !c.Auth.accepts(c.r):
		c.refuse(http.StatusUnauthorized, "the header "+c.Auth.header+" is missing or is not the secret")
		return false
	case c.Auth == nil && !c.AnyHost:
		if err := CheckLocal(c.r); err != nil {
			c.refuse(http.StatusForbidden, err.Error())
			return false
		}
	}
	return true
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
