package source

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/url"
	"time"

	"signalbox/rules"
)

// DefaultPoll is the mean time between two polls of a URL.
const DefaultPoll = 10 * time.Second

const (
	fetchTimeout      = time.Minute
	answerTimeout     = 10 * time.Second // until a file begins to come
	maxSignatureBytes = 16 << 10
)

// A remote is a bundle on a file server, with its signature.
type remote struct {
	bundleURL, signatureURL *url.URL
	poll                    time.Duration
	cache                   cache
	client                  *http.Client
	// inService is nil if the last poll brought anything else. A bundle that was refused is
	// fetched whole each time, since its replacement may have the same ETag.
	inService *download
}

// A download is a bundle as it was fetched.
type download struct {
	Bundle    []byte `json:"bundle"`
	Signature []byte `json:"signature"`

	etag, lastModified string
}

func newRemote(location string, options Options) (r *remote, err error) {
	r = &remote{poll: options.Poll}
	if r.bundleURL, err = parseURL(location); err != nil {
		return nil, err
	}
	r.signatureURL = new(*r.bundleURL)
	r.signatureURL.Path, r.signatureURL.RawPath = r.bundleURL.Path+rules.SignatureSuffix, r.bundleURL.EscapedPath()+rules.SignatureSuffix
	if options.SignatureURL != "" {
		if r.signatureURL, err = parseURL(options.SignatureURL); err != nil {
			return nil, fmt.Errorf("the signature's URL: %w", err)
		}
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.DisableCompression = true // some servers call a tar.gz an encoded tar
	transport.ResponseHeaderTimeout = answerTimeout
	r.client = &http.Client{Timeout: fetchTimeout, Transport: credentialed{transport, options.Credential}}
	if options.Cache != "" {
		r.cache, err = openCache(options.Cache, options.Label, withoutToken(r.bundleURL))
	}
	return r, err
}

// parseURL's error doesn't quote the URL, which may hold a secret.
func parseURL(text string) (*url.URL, error) {
	u, err := url.Parse(text)
	if err != nil || u.Host == "" || !rules.IsURL(text) {
		return nil, errors.New("expected a URL such as https://rules.example/team.tar.gz")
	}
	return u, nil
}

// interval varies by a fifth each way, so that replicas don't all ask at once.
func (r *remote) interval() time.Duration {
	return time.Duration(float64(cmp.Or(r.poll, DefaultPoll)) * (0.8 + 0.4*rand.Float64()))
}

func (r *remote) snapshot(ctx context.Context, trusted rules.Keys, force bool) (*snapshot, bool) {
	if force {
		r.inService = nil
	}
	first := r.fetch(ctx, trusted)
	if first == nil {
		return nil, false
	}
	r.inService = nil
	if first.err != nil && first.download != nil { // it may have been replaced between the two fetches
		return r.fetch(ctx, trusted), false
	}
	return first, false
}

// fetch returns nil if the server still has the bundle in service.
func (r *remote) fetch(ctx context.Context, trusted rules.Keys) *snapshot {
	d, condition := &download{}, http.Header{}
	if len(trusted) > 0 {
		// Always in full: signatures are all of one size, and many servers make an ETag of the size and the second.
		var err error
		d.Signature, _, err = r.get(ctx, r.signatureURL, nil, maxSignatureBytes)
		if err != nil {
			return &snapshot{err: err}
		}
	}
	if old := r.inService; old != nil && bytes.Equal(old.Signature, d.Signature) {
		if old.etag != "" {
			condition.Set("If-None-Match", old.etag)
		} else if old.lastModified != "" {
			condition.Set("If-Modified-Since", old.lastModified)
		}
	}
	bundle, header, err := r.get(ctx, r.bundleURL, condition, rules.MaxBundleBytes)
	if errors.Is(err, errNotModified) {
		return nil
	} else if err != nil {
		return &snapshot{err: err}
	}
	d.Bundle, d.etag, d.lastModified = bundle, header.Get("Etag"), header.Get("Last-Modified")
	fetched := d.open(trusted)
	if fetched.err != nil {
		fetched.err = fmt.Errorf("%s: %w", redacted(r.bundleURL), fetched.err)
	}
	return fetched
}

func (d *download) open(trusted rules.Keys) *snapshot {
	defer acquireLoadSlot()()
	opened, err := rules.OpenBundle(d.Bundle, d.Signature, rules.Demands{Trusted: trusted})
	return &snapshot{Opened: opened, err: err, complete: true, download: d}
}

var errNotModified = errors.New("not modified")

func (r *remote) get(ctx context.Context, u *url.URL, condition http.Header, limit int64) (body []byte, header http.Header, err error) {
	defer func() {
		if failure, ok := errors.AsType[*url.Error](err); ok {
			err = failure.Err // without the whole URL
		}
		if err != nil {
			err = fmt.Errorf("fetching %s: %w", redacted(u), err)
		}
	}()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return nil, nil, err
	}
	maps.Copy(request.Header, condition)
	answer, err := r.client.Do(request)
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = answer.Body.Close() }()
	switch {
	case answer.StatusCode == http.StatusNotModified && len(condition) > 0:
		return nil, nil, errNotModified
	case answer.StatusCode != http.StatusOK:
		return nil, nil, fmt.Errorf("the server answers %d %s", answer.StatusCode, http.StatusText(answer.StatusCode))
	}
	body, err = io.ReadAll(io.LimitReader(answer.Body, limit+1))
	if int64(len(body)) > limit {
		return nil, nil, fmt.Errorf("it is over the limit of %d bytes", limit)
	}
	return body, answer.Header, err
}

// redacted returns a URL without its user and query, either of which may be a secret.
func redacted(u *url.URL) string { return u.Scheme + "://" + u.Host + u.EscapedPath() }

func (r *remote) served(latest *snapshot) error {
	d := latest.download
	r.inService = &download{Signature: d.Signature, etag: d.etag, lastModified: d.lastModified}
	return r.cache.saveDownload(d)
}
