package server

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestSecret(t *testing.T) {
	dir := t.TempDir()
	check(t, write(dir, "secret", "\uFEFFBearer old\r\nBearer new\r\n"))
	s, _ := newServer(Config{Auth: must(NewAuth("x-api-key", filepath.Join(dir, "secret"), ""))})
	for value, status := range map[string]int{"Bearer old": 200, "Bearer new": 200, "Bearer": 401, "bearer new": 401, "Bearer new2": 401, "": 401} {
		expect(t, ask(s, decidePath, conversation, "X-Api-Key", value, "Host", "signalbox.example"), status, "")
	}
	expect(t, ask(s, decidePath, conversation, "X-Api-Key", "guess", "X-Api-Key", "Bearer new"), 401, "")
	for path, status := range map[string]int{"/healthz": 200, "/readyz": 200, "/metrics": 401, "/v1/status": 401, "/openapi.json": 401, "/nowhere": 401, "/healthz/../metrics": 401} {
		expect(t, ask(s, path, ""), status, "")
	}

	check(t, write(dir, "secret", "Bearer n"), s.Auth.reload())
	expect(t, ask(s, "/v1/status", "", "X-Api-Key", "Bearer n"), 401, "") // half written
	check(t, write(dir, "secret", "Bearer new"), s.Auth.reload(), s.Auth.reload())
	expect(t, ask(s, "/v1/status", "", "X-Api-Key", "Bearer old"), 401, "")
}

func TestASecretThatIsRemovedStopsWorking(t *testing.T) {
	for name, remove := range map[string]func(dir string) error{
		"emptied":  func(dir string) error { return write(dir, "secret", "\n") },
		"deleted":  func(dir string) error { return os.Remove(filepath.Join(dir, "secret")) },
		"unusable": func(dir string) error { return write(dir, "secret", "a\nb\nc\n") },
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			check(t, write(dir, "secret", "old"))
			s, _ := newServer(Config{Auth: must(NewAuth("Authorization", filepath.Join(dir, "secret"), ""))})
			check(t, remove(dir), s.Auth.reload())
			expect(t, ask(s, "/v1/status", "", "Authorization", "old"), 200, "") // an editor may be saving it
			if err := s.Auth.reload(); !errors.Is(err, ErrNoSecret) {
				t.Error(err)
			}
			for _, value := range []string{"old", "a", ""} {
				expect(t, ask(s, "/v1/status", "", "Authorization", value), 401, "")
			}
			check(t, write(dir, "secret", "new"), s.Auth.reload(), s.Auth.reload())
			expect(t, ask(s, "/v1/status", "", "Authorization", "new"), 200, "")
		})
	}
}

func TestACommentIsNoSecret(t *testing.T) {
	dir := t.TempDir()
	comments := []string{"# old", "#old", "; old", "// old"}
	check(t, write(dir, "secret", strings.Join(comments, "\n  ")+"\n//new#1\n"))
	s, _ := newServer(Config{Auth: must(NewAuth("Authorization", filepath.Join(dir, "secret"), ""))})
	for _, value := range append(comments, "old") {
		expect(t, ask(s, decidePath, conversation, "Authorization", value), 401, "")
	}
	expect(t, ask(s, decidePath, conversation, "Authorization", "//new#1"), 200, "")
	if secrets := must(ReadSecrets(filepath.Join(dir, "secret"))); secrets != "//new#1\n" {
		t.Errorf("%q", secrets)
	}

	// With the last one commented out, it doesn't stay in use.
	check(t, write(dir, "secret", "# //new#1\n"), s.Auth.reload())
	if _, err := NewAuth("Authorization", filepath.Join(dir, "secret"), ""); err == nil || s.Auth.reload() == nil {
		t.Error("a file of comments was taken")
	}
	for _, value := range []string{"//new#1", "# //new#1", ""} {
		expect(t, ask(s, decidePath, conversation, "Authorization", value), 401, "")
	}
}

func TestLoopbackKeepsWebPagesOut(t *testing.T) {
	s, _ := newServer(Config{})
	for _, c := range []struct {
		header, value string
		status        int
	}{
		{"Host", "127.0.0.1:8080", 200}, {"Host", "[::1]:8080", 200}, {"Host", "LOCALHOST", 200},
		{"Host", "rebound.example:8080", 403}, {"Host", "localhost.example", 403}, {"Host", "127.0.0.1.example", 403},
		{"Origin", "http://localhost", 200}, {"Origin", "http://localhost:3000", 403}, {"Origin", "null", 403},
		{"Sec-Fetch-Site", "none", 200}, {"Sec-Fetch-Site", "cross-site", 403}, {"Sec-Fetch-Site", "same-site", 403},
	} {
		expect(t, ask(s, decidePath, conversation, c.header, c.value), c.status, "")
		expect(t, ask(s, "/v1/status", "", c.header, c.value), c.status, "")
	}
	expect(t, ask(s, "/healthz", "", "Host", "probe.example"), 200, "")
	s.AnyHost = true
	expect(t, ask(s, "/v1/status", "", "Host", "signalbox.example"), 200, "")
}

func TestTLS(t *testing.T) {
	key, dir := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)), t.TempDir()
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour)}
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))})
	check(t, write(dir, "cert", string(certificate)),
		write(dir, "key", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(key))}))))

	s, log := newServer(Config{})
	listener, stopped := must(net.Listen("tcp", "127.0.0.1:0")), make(chan error)
	ctx, stop := context.WithCancel(t.Context())
	go func() {
		stopped <- s.Serve(ctx, listener, must(LoadCertificate(filepath.Join(dir, "cert"), filepath.Join(dir, "key"))), 0)
	}()
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(certificate)
	client := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}}}
	if a := fetch(client, "https://"+listener.Addr().String()+decidePath, conversation); !strings.Contains(a.body, "regular") {
		t.Errorf("%+v", a)
	}
	const probes = 200
	for range probes {
		if conn := begin(t, listener.Addr().String(), 0, ""); statusOn(conn) == http.StatusOK {
			t.Fatal("plain HTTP was answered")
		}
	}
	eventually(t, "a handshake is logged", func() bool { return strings.Contains(log.String(), "TLS handshake failed") })
	if lines := strings.Count(log.String(), "\n"); lines > probes/2 {
		t.Errorf("%d lines for %d failed handshakes", lines, probes)
	}
	stop()
	check(t, <-stopped)
	expect(t, ask(s, "/readyz", ""), 503, "shutting down")
	expect(t, ask(s, "/healthz", ""), 200, "")
}
