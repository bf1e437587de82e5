package server

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync/atomic"
	"time"
)

const (
	requestTimeout  = 10 * time.Second // for the headers, and for each MiB of the body
	answerTimeout   = 30 * time.Second
	shutdownTimeout = 20 * time.Second
)

// NewHTTPServer returns a server for a handler, with Signalbox's timeouts.
func NewHTTPServer(handler http.Handler, logger *slog.Logger) *http.Server {
	return &http.Server{
		Handler:      handler,
		ReadTimeout:  requestTimeout,
		WriteTimeout: answerTimeout,
		// HiRoute keeps idle connections for ever and never retries, so closing
		// one could lose a request. TCP keep-alives find the dead ones.
		IdleTimeout:    -1,
		MaxHeaderBytes: 32 << 10,
		ErrorLog:       slog.NewLogLogger(logger.Handler(), slog.LevelWarn),
	}
}

// A Certificate is a TLS key pair, read again as its files change.
type Certificate struct {
	certFile, keyFile string
	pair              atomic.Pointer[tls.Certificate]
}

// LoadCertificate reads a key pair.
func LoadCertificate(certFile, keyFile string) (*Certificate, error) {
	c := &Certificate{certFile: certFile, keyFile: keyFile}
	return c, c.reload()
}

func (c *Certificate) reload() error {
	pair, err := tls.LoadX509KeyPair(c.certFile, c.keyFile)
	if err != nil {
		return fmt.Errorf("reading the TLS certificate: %w", err)
	}
	c.pair.Store(&pair)
	return nil
}

// Serve serves on a listener, with TLS if there is a certificate, and keeps the
// packs, the secret and the certificate fresh. When ctx ends it turns readiness
// off, goes on serving for drain so that load balancers can notice, and then
// finishes the requests in hand.
func (s *Server) Serve(ctx context.Context, listener net.Listener, certificate *Certificate, drain time.Duration) error {
	server := NewHTTPServer(s, s.Logger)
	go s.Pack.Watch(ctx, s.Logger)
	if s.Shadow != nil {
		go s.Shadow.Watch(ctx, s.Logger.With("pack", "shadow"))
	}
	if s.Auth != nil {
		go s.refresh(ctx, s.Auth.reload)
	}
	stopped := make(chan error, 1)
	if certificate == nil {
		go func() { stopped <- server.Serve(listener) }()
	} else {
		server.TLSConfig = &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return certificate.pair.Load(), nil }}
		go s.refresh(ctx, certificate.reload)
		go func() { stopped <- server.ServeTLS(listener, "", "") }()
	}
	select {
	case err := <-stopped:
		return err
	case <-ctx.Done():
	}
	s.draining.Store(true)
	s.Logger.Info("draining")
	time.Sleep(drain)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
	defer cancel()
	if err := server.Shutdown(ctx); err != nil {
		return errors.Join(fmt.Errorf("requests were still running after %s", shutdownTimeout), server.Close())
	}
	return nil
}

// refresh calls reload every second. After a failure, what was last read stays in use.
func (s *Server) refresh(ctx context.Context, reload func() error) {
	for failing := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
		}
		err := reload()
		if err != nil && !failing {
			s.Logger.Error("the last good value stays in use", "error", err)
		}
		failing = err != nil
	}
}
