package server

import (
	"context"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net"
	"net/http"
	"time"
)

const (
	maxHeaderBytes  = 32 << 10
	shutdownTimeout = 20 * time.Second
	refreshEvery    = 500 * time.Millisecond // secrets and the certificate
)

// Serve serves on a listener, with TLS if there is a certificate, and keeps the
// packs, the secrets and the certificate fresh. When ctx ends it turns readiness
// off, goes on serving for drain so that load balancers can notice, and then
// finishes the requests in hand.
func (s *Server) Serve(ctx context.Context, listener net.Listener, certificate *Certificate, drain time.Duration) error {
	server := &http.Server{ // its timeouts are the connTable's
		Handler: s, ErrorLog: log.New(&httpErrorLog{logger: s.Logger}, "", 0), MaxHeaderBytes: maxHeaderBytes,
		ConnContext: withConn, ConnState: noteState, Protocols: new(http.Protocols),
	}
	server.Protocols.SetHTTP1(true) // the table's limits take one request at a time on a connection
	listener = &boundedListener{Listener: listener, table: &s.conns}

	serving, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	go every(serving, sweepEvery, func() { s.conns.sweep(sweepEvery, s.budget.crowded()) })
	s.watch(ctx)
	stopped := make(chan error, 1)
	if certificate == nil {
		go func() { stopped <- server.Serve(listener) }()
	} else {
		server.TLSConfig = certificate.config()
		go refresh(ctx, certificate.reload, s.Logger)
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
	finishing, cancel := context.WithTimeout(serving, shutdownTimeout)
	defer cancel()
	if err := server.Shutdown(finishing); err != nil {
		return errors.Join(fmt.Errorf("requests were still running after %s", shutdownTimeout), server.Close())
	}
	return nil
}

// watch keeps each pack and secret fresh, each on its own, until ctx ends.
func (s *Server) watch(ctx context.Context) {
	for label, source := range s.sources() {
		logger := s.Logger
		if label != MainLabel {
			logger = logger.With("pack", label)
		}
		go source.Watch(ctx, logger)
	}
	for _, p := range s.packs() {
		if p.auth != nil {
			go refresh(ctx, p.auth.reload, p.logger)
		}
	}
	if s.Auth != nil {
		go refresh(ctx, s.Auth.reload, s.Logger)
	}
}

// Reload has every pack looked at now, and taken with no wait for a drop.
func (s *Server) Reload() {
	for _, source := range s.sources() {
		source.Reload()
	}
}

// refresh keeps calling reload, and logs each new failure.
func refresh(ctx context.Context, reload func() error, logger *slog.Logger) {
	logged := ""
	every(ctx, refreshEvery, func() {
		err := reload()
		switch {
		case err == nil:
			logged = ""
			return
		case err.Error() == logged:
		case errors.Is(err, ErrNoSecret):
			logger.Error("a secret is withdrawn", "error", err)
		default:
			logger.Error("the last good value stays in use", "error", err)
		}
		logged = err.Error()
	})
}

func every(ctx context.Context, interval time.Duration, do func()) {
	ticks := time.Tick(interval)
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			do()
		}
	}
}
