package judge

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"time"

	"signalbox/engine/codec/hiroute"
)

// AskedHeader marks a request that a Signalbox put to its judge. A service
// that gets it asks no judge of its own, so no circle of services can loop.
const AskedHeader = "Signalbox-Second-Opinion"

// A failure is why a call gave no answer. It never quotes the judge.
type failure struct{ result, detail string }

func (f *failure) Error() string { return f.detail }

// A client calls the judge as HiRoute would: one POST, with no retry and no redirect.
type client struct {
	url       string
	header    http.Header
	transport *http.Transport
}

func newClient(c Config) (*client, error) {
	u, err := url.Parse(c.URL)
	switch {
	case err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "":
		return nil, errors.New("expected the full URL that takes the requests, such as https://judge.example/v1/decisions")
	case u.User != nil:
		return nil, errors.New("the URL holds a credential; give that in a header file")
	}
	header := http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json"}, "User-Agent": {"signalbox"}}
	maps.Copy(header, c.Header)
	header.Set(AskedHeader, "1")
	return &client{c.URL, header, &http.Transport{
		Proxy:                  nil, // a conversation goes where the URL says, whatever the environment does
		DisableCompression:     true,
		MaxResponseHeaderBytes: hiroute.MaxAnswerBytes,
		MaxConnsPerHost:        c.MaxInFlight, // a connection can outlive the call that began it
		MaxIdleConnsPerHost:    c.MaxInFlight,
		IdleConnTimeout:        time.Minute,
		TLSHandshakeTimeout:    10 * time.Second,
		DialContext:            (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
	}}, nil
}

// post returns the body of the judge's answer, or enough of it to show that it is too long.
func (c *client) post(ctx context.Context, body []byte) ([]byte, error) {
	// The transport may read a body after it has returned, when the caller has its buffer back.
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.url, bytes.NewReader(bytes.Clone(body)))
	if err != nil {
		return nil, brokenOff(ctx, err)
	}
	request.Header = c.header
	response, err := c.transport.RoundTrip(request)
	if err != nil {
		return nil, brokenOff(ctx, err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, &failure{Refused, fmt.Sprintf("it answered with status %d", response.StatusCode)}
	}
	answer, err := io.ReadAll(io.LimitReader(response.Body, hiroute.MaxAnswerBytes+1))
	switch encoding := response.Header.Get("Content-Encoding"); {
	case err != nil:
		return nil, brokenOff(ctx, err)
	case encoding != "" && encoding != "identity":
		return nil, &failure{Invalid, "it is compressed"}
	}
	return answer, nil
}

func brokenOff(ctx context.Context, err error) error {
	_, network := errors.AsType[*net.OpError](err)
	_, certificate := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return &failure{Timeout, "it did not answer in time"}
	case ctx.Err() != nil:
		return &failure{Abandoned, "the caller left"}
	case network || certificate:
		return &failure{Unreachable, err.Error()}
	}
	return &failure{Unreachable, "it broke off, or doesn't speak HTTP"} // such errors quote what it sent
}
