package main

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"syscall"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"signalbox/cmd/signalbox/internal/hangup"
	"signalbox/engine"
	"signalbox/server"
	"signalbox/server/audit"
	"signalbox/server/source"
)

func newServe() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the HTTP service",
		Long: `Serves both contracts over HTTP, from a folder, a bundle or a bundle's URL. A pack
is reloaded when it changes, if it compiles and passes its own tests. An edit that
drops something waits until the files have been still for 30 s, or for SIGHUP.
SIGTERM drains.

The secret comes from --auth-secret-file or from ` + secretVariable + `.`,
		Example: `  signalbox serve
  signalbox serve --rules my-rules --addr :8080 --auth-secret-file secret --log decisions.jsonl
  signalbox serve --baseline org --pack payments=teams/payments --pack search=teams/search
  signalbox serve --rules https://rules.example/team.tar.gz --trust minisign.pub`,
		Args: arguments(0, 0),
		RunE: serve,
	}
	packFlags(cmd)
	authFlags(cmd)
	judgeFlags(cmd)
	limitFlag(cmd, engine.Routing)
	limitFlag(cmd, engine.Branch)
	f := cmd.Flags()
	f.Lookup("rules").Usage = "serve this `PACK`: a folder, a bundle or a bundle's URL; without it, the baseline or the default pack"
	f.StringArray("pack", nil, "also serve a pack under /v1/packs/NAME, given as `NAME=PACK`; repeatable")
	f.StringArray("pack-secret-file", nil, "a secret that opens only one pack, given as `NAME=FILE`; repeatable")
	f.StringArray("pack-context", nil, "set a fact for every request to a pack, and refuse a caller who says otherwise: `NAME=FACT=VALUE`; repeatable")
	f.StringArray("expect-name", nil, "the name that a signed bundle's pack must have, as `[NAME=]PACKNAME`; for a --pack it is NAME unless given; repeatable")
	f.StringArray("signature-url", nil, "fetch a bundle's signature from `[NAME=]URL`, and not from beside it; repeatable")
	f.Lookup("baseline").Usage = "apply the final rules of this `PACK` to every pack, and refuse one that doesn't extend it; it may be a URL"
	f.String("poll-interval", source.DefaultPoll.String(), "look at a pack's URL about once in this `DURATION`")
	f.String("rules-header-file", "", "send the headers in this `FILE`, as \"Name: value\", to the packs' file server")
	f.String("cache", "", "remember each last good bundle in this `DIR`, to keep older ones out and to start while its URL is down (default: in the user's cache)")
	f.String("addr", "127.0.0.1:8080", "listen on this `HOST:PORT`")
	f.Bool("allow-unauthenticated", false, "serve anyone who can connect, beyond loopback too, with no secret")
	f.String("tls-cert", "", "serve TLS with the certificate in this PEM `FILE`")
	f.String("tls-key", "", "the certificate's key, in a PEM `FILE`")
	f.String("log", "", "write the decision log to this `FILE`; - is standard output")
	f.Bool("log-capture", false, "log each whole request, private text and all")
	f.Bool("log-best-effort", false, "answer without waiting for the log, even when its lines are lost")
	f.String("log-max-size", "512 MiB", "rotate the log at this `SIZE`")
	f.Int("log-keep", 0, "delete all but the newest `N` rotated logs; 0 deletes none")
	f.String("shadow", "", "compare this `PACK` with --rules on live traffic")
	f.String("max-in-flight", humanize.IBytes(server.MaxInFlightBytes), "make requests wait while the bodies in hand come to this `SIZE`")
	f.Int("max-connections", server.MaxConnections, "close the least needed connection when `N` are open")
	f.String("drain-delay", "1s", "go on serving for this `DURATION` after SIGTERM, with readiness off")
	f.Bool("test-clock", false, "let a routing request set the time with ?now=; for tests only")
	return cmd
}

func authFlags(cmd *cobra.Command) {
	cmd.Flags().String("auth-header", "Authorization", "the `NAME` of the header whose whole value is the secret")
	cmd.Flags().String("auth-secret-file", "", "the `FILE` that holds the secret")
}

func serve(cmd *cobra.Command, _ []string) error {
	hangups := hangup.Catch()
	signal.Ignore(syscall.SIGPIPE) // a closed pipe loses lines, and must not end the service
	collectLess()
	stderr := newLossyWriter(cmd.ErrOrStderr())
	defer stderr.flush()
	cmd.SetErr(stderr)
	if err := runService(cmd, slog.New(slog.NewJSONHandler(stderr, nil)), hangups); err != nil {
		cmd.PrintErrln("signalbox:", explainError(err)) // here, where it can't hang
		return exitTrouble
	}
	return nil
}

func runService(cmd *cobra.Command, logger *slog.Logger, hangups <-chan os.Signal) (err error) {
	s, err := loadSettings(cmd)
	if err != nil {
		return err
	}
	drain, err := parseDuration("drain-delay", s.DrainDelay, 0)
	if err != nil {
		return err
	}
	config, err := s.serverConfig()
	if err != nil {
		return err
	}
	config.Logger = logger
	config.TestClock, _ = cmd.Flags().GetBool("test-clock")
	config.Judge, err = s.judge(logger)
	if err != nil {
		return err
	}
	certificate, err := s.certificate()
	if err != nil {
		return err
	}
	config.Log, err = s.openLog(logger)
	if err != nil {
		return err
	}
	if config.Log != nil {
		defer func() { err = errors.Join(err, config.Log.Close()) }()
	}
	limitMemory(config.MaxInFlightBytes)
	if err := s.openPacks(cmd.Context(), &config); err != nil {
		return err
	}

	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", s.Addr)
	if err != nil {
		return err
	}
	service := server.New(config)
	defer service.Close()
	go func() {
		for range hangups {
			service.Reload()
		}
	}()
	status := config.Pack.Status()
	logger.Info("listening", "addr", listener.Addr().String(), "tls", certificate != nil, "auth", config.Auth != nil,
		"name", status.Name, "revision", status.Revision, "digest", status.Digest, "packs", len(config.Named), "maxConnections", service.MaxConnections)
	return service.Serve(ctx, listener, certificate, drain)
}

// serverConfig returns the limits and who may call. It opens neither packs nor the log.
func (s *settings) serverConfig() (c server.Config, err error) {
	var errs [3]error
	c.MaxRoutingBytes, errs[0] = s.limit(engine.Routing)
	c.MaxDecisionBytes, errs[1] = s.limit(engine.Branch)
	c.MaxInFlightBytes, errs[2] = parseSize("max-in-flight", s.MaxInFlight)
	if err := errors.Join(errs[:]...); err != nil {
		return c, err
	}
	if s.MaxConnections < 1 {
		return c, errors.New("max-connections: expected 1 or more")
	}
	c.MaxConnections, c.AnyHost = s.MaxConnections, s.AllowUnauthenticated
	c.Auth, err = s.auth()
	return c, err
}

func (s *settings) auth() (*server.Auth, error) {
	secret, set := os.LookupEnv(secretVariable)
	switch _, _, err := net.SplitHostPort(s.Addr); {
	case err != nil:
		return nil, errors.New("addr: expected HOST:PORT, such as 127.0.0.1:8080")
	case set && s.AuthSecretFile != "":
		return nil, fmt.Errorf("give the secret in --auth-secret-file or in %s, not both", secretVariable)
	case set || s.AuthSecretFile != "":
		return server.NewAuth(s.AuthHeader, s.AuthSecretFile, secret)
	case s.AuthHeader != "Authorization" && len(s.PackSecretFile) == 0:
		return nil, fmt.Errorf("--auth-header needs a secret, in --auth-secret-file or %s", secretVariable)
	case !server.IsLoopback(s.Addr) && !s.AllowUnauthenticated:
		return nil, fmt.Errorf("%s is beyond loopback: give a secret in --auth-secret-file or %s, or pass --allow-unauthenticated", s.Addr, secretVariable)
	}
	return nil, nil
}

func (s *settings) certificate() (*server.Certificate, error) {
	if (s.TLSCert == "") != (s.TLSKey == "") {
		return nil, errors.New("TLS needs both --tls-cert and --tls-key")
	} else if s.TLSCert == "" {
		return nil, nil
	}
	return server.LoadCertificate(s.TLSCert, s.TLSKey)
}

func (s *settings) openLog(logger *slog.Logger) (*audit.Writer, error) {
	size, err := parseSize("log-max-size", s.LogMaxSize)
	switch {
	case s.LogKeep < 0:
		return nil, errors.New("log-keep: expected 0 or more")
	case s.Log == "" && s.LogCapture:
		return nil, errors.New("--log-capture needs --log")
	case s.Log == "" && s.LogBestEffort:
		return nil, errors.New("--log-best-effort needs --log")
	case s.Log == "" || err != nil:
		return nil, err
	}
	log, err := audit.Open(s.Log, audit.Options{MaxSize: size, Keep: s.LogKeep, Capture: s.LogCapture, BestEffort: s.LogBestEffort, Logger: logger})
	if err != nil {
		return nil, fmt.Errorf("opening the decision log: %w", err)
	}
	return log, nil
}
