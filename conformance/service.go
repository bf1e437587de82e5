package conformance

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"signalbox/engine"
	"signalbox/rules"
	"signalbox/server"
)

const (
	version       = "/v1"
	routingPath   = "/routing/evaluate"
	decisionsPath = "/decisions"
	maxAnswer     = 64 << 10 // HiRoute's limit
)

// A Service is what the fixtures are run on.
type Service struct {
	base    string
	header  http.Header
	context url.Values
	client  *http.Client
	own     bool // it is a pack in this process
}

// Remote is a running service, or one of its packs at /v1/packs/NAME. The header, which may be nil, goes with each request.
func Remote(address string, header http.Header) (*Service, error) {
	if u, err := url.Parse(address); err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" {
		return nil, fmt.Errorf("expected a URL such as http://127.0.0.1:8080")
	}
	base := strings.TrimRight(address, "/")
	base = strings.TrimSuffix(strings.TrimSuffix(base, decisionsPath), routingPath)
	if !strings.HasSuffix(base, version) && !strings.Contains(base, version+"/packs/") {
		base += version
	}
	return &Service{base: base, header: header, client: &http.Client{
		Timeout:       10 * time.Second,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }, // as HiRoute does
	}}, nil
}

// InProcess is a pack behind the same handlers that `serve` uses, with no network.
func InProcess(e *engine.Engine) *Service {
	handler := server.New(server.Config{Pack: server.Fixed(e), TestClock: true})
	return &Service{base: "http://localhost" + version, own: true, client: &http.Client{Transport: direct{handler}}}
}

// SetContext adds facts to each request.
func (s *Service) SetContext(context engine.Context) {
	s.context = url.Values{}
	for _, fact := range context {
		text := fact.Value
		if fact.JSON {
			_ = json.Unmarshal([]byte(fact.Value), &text) // only a string is written otherwise in a query
		}
		s.context.Set("context."+fact.Name, text)
	}
}

type direct struct{ http.Handler }

func (d direct) RoundTrip(r *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	d.ServeHTTP(recorder, r.Clone(r.Context()))
	return recorder.Result(), nil
}

type response struct {
	status int
	header http.Header
	body   []byte
}

func (s *Service) post(ctx context.Context, path string, body []byte) (response, error) {
	if len(s.context) > 0 && strings.Contains(path, "?") {
		path += "&" + s.context.Encode()
	} else if len(s.context) > 0 {
		path += "?" + s.context.Encode()
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.base+path, bytes.NewReader(body))
	if err != nil {
		return response{}, err
	}
	for name, values := range s.header {
		request.Header[name] = values
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept-Encoding", "identity")
	answer, err := s.client.Do(request)
	if err != nil {
		return response{}, err
	}
	defer func() { _ = answer.Body.Close() }()
	if answer.StatusCode == http.StatusUnauthorized || answer.StatusCode == http.StatusForbidden {
		return response{}, fmt.Errorf("the service answers %s; give its secret with --auth-header and --auth-secret-file", answer.Status)
	}
	data, err := io.ReadAll(io.LimitReader(answer.Body, maxAnswer+1))
	if err == nil && answer.StatusCode != http.StatusOK {
		err = refusedContext(data)
	}
	return response{answer.StatusCode, answer.Header, data}, err
}

// refusedContext returns the fault that a refusal finds in the context, which would fail every case alike.
func refusedContext(refusal []byte) error {
	var body struct {
		Problems engine.Problems `json:"problems"`
	}
	_ = json.Unmarshal(refusal, &body) // another service may word it otherwise
	for _, problem := range body.Problems {
		if strings.HasPrefix(problem.Path, "context.") {
			return fmt.Errorf("the service refuses the context (%s); give it with --context NAME=VALUE", rules.Printable(problem.String()))
		}
	}
	return nil
}
