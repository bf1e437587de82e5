package main

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"signalbox/engine"
	"signalbox/server"
	"signalbox/server/audit"
)

func newServe() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the HTTP service",
		Long: `Serves both contracts over HTTP. A pack from --rules is reloaded when its files
change, or on SIGHUP, if it compiles and passes its own tests. SIGTERM drains.

The secret comes from --auth-secret-file or from ` + secretVariable + `.`,
		Example: `  signalbox serve
  signalbox serve --rules my-rules --addr :8080 --auth-secret-file secret --log decisions.jsonl`,
		Args: arguments(0, 0),
		RunE: serve,
	}
	packFlags(cmd)
	authFlags(cmd)
	limitFlag(cmd, engine.Routing)
	limitFlag(cmd, engine.Branch)
	f := cmd.Flags()
	f.String("addr", "127.0.0.1:8080", "listen on this `HOST:PORT`")
	f.Bool("allow-unauthenticated", false, "serve anyone who can connect, beyond loopback too, with no secret")
	f.String("tls-cert", "", "serve TLS with the certificate in this PEM `FILE`")
	f.String("tls-key", "", "the certificate's key, in a PEM `FILE`")
	f.String("log", "", "write the decision log to this `FILE`; - is standard output")
	f.Bool("log-capture", false, "log each whole request, private text and all")
	f.String("log-max-size", "512 MiB", "rotate the log at this `SIZE`")
	f.Int("log-keep", 0, "delete all but the newest `N` rotated logs; 0 deletes none")
	f.String("shadow", "", "compare the `PACK` in this folder on live traffic")
	f.String("max-in-flight", humanize.IBytes(server.MaxInFlightBytes), "answer 503 while the bodies in hand exceed this `SIZE`")
	f.String("drain-delay", "1s", "go on serving for this `DURATION` after SIGTERM, with readiness off")
	f.Bool("test-clock", false, "let a routing request set the time with ?now=; for tests only")
	return cmd
}

func authFlags(cmd *cobra.Command) {
	cmd.Flags().String("auth-header", "Authorization", "the `NAME` of the header whose whole value is the secret")
	cmd.Flags().String("auth-secret-file", "", "the `FILE` that holds the secret")
}

func serve(cmd *cobra.Command, _ []string) (err error) {
	collectLess()
	s, err := loadSettings(cmd)
	if err != nil {
		return err
	}
	drain, err := time.ParseDuration(s.DrainDelay)
	if err != nil {
		return errors.New("drain-delay: expected a duration such as 5s")
	}
	config, err := s.serverConfig()
	if err != nil {
		return err
	}
	config.Logger = slog.New(slog.NewJSONHandler(cmd.ErrOrStderr(), nil))
	config.TestClock, _ = cmd.Flags().GetBool("test-clock")
	certificate, err := s.certificate()
	if err != nil {
		return err
	}
	if config.Log, err = s.openLog(config.Logger); err != nil {
		return err
	} else if config.Log != nil {
		defer func() { err = errors.Join(err, config.Log.Close()) }()
	}

	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	reloadOnHangup(config.Pack, config.Shadow)
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", s.Addr)
	if err != nil {
		return err
	}
	limitMemory(config.MaxInFlightBytes)
	service := server.New(config)
	defer service.Close()
	status := config.Pack.Status()
	config.Logger.Info("listening", "addr", listener.Addr().String(), "tls", certificate != nil, "auth", config.Auth != nil,
		"name", status.Name, "revision", status.Revision, "digest", status.Digest)
	return service.Serve(ctx, listener, certificate, drain)
}

func reloadOnHangup(sources ...*server.Source) {
	signal.Ignore(syscall.SIGPIPE) // a closed log pipe loses lines, and must not end the service
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	go func() {
		for range hangups {
			for _, source := range sources {
				if source != nil {
					source.Reload()
				}
			}
		}
	}()
}

func (s *settings) serverConfig() (c server.Config, err error) {
	var errs [3]error
	c.MaxRoutingBytes, errs[0] = s.limit(engine.Routing)
	c.MaxDecisionBytes, errs[1] = s.limit(engine.Branch)
	c.MaxInFlightBytes, errs[2] = parseSize("max-in-flight", s.MaxInFlight)
	if err := errors.Join(errs[:]...); err != nil {
		return c, err
	}
	if c.Auth, err = s.auth(); err != nil {
		return c, err
	}
	c.AnyHost = s.AllowUnauthenticated
	if c.Pack, err = openSource(s.Rules, s.Digest); err == nil && s.Shadow != "" {
		c.Shadow, err = openSource(s.Shadow, "")
	}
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
	case s.AuthHeader != "Authorization":
		return nil, fmt.Errorf("--auth-header needs a secret, in --auth-secret-file or %s", secretVariable)
	case !server.IsLoopback(s.Addr) && !s.AllowUnauthenticated:
		return nil, fmt.Errorf("%s is beyond loopback: give a secret in --auth-secret-file or %s, or pass --allow-unauthenticated", s.Addr, secretVariable)
	}
	return nil, nil
}

func openSource(pack, pin string) (*server.Source, error) {
	if !isEmbedded(pack) {
		return server.Open(pack, pin)
	}
	e, err := engine.Default()
	if err != nil {
		return nil, err
	}
	return server.Fixed(e), e.CheckDigest(pin)
}

func (s *settings) certificate() (*server.Certificate, error) {
	if (s.TLSCert == "") != (s.TLSKey == "") {
		return nil, errors.New("TLS needs both --tls-cert and --tls-key")
	} else if s.TLSCert == "" {
		return nil, nil
	}
	return server.LoadCertificate(s.TLSCert, s.TLSKey)
}

func (s *settings) openLog(logger *slog.Logger) (*audit.Log, error) {
	size, err := parseSize("log-max-size", s.LogMaxSize)
	var out io.WriteCloser = os.Stdout
	switch {
	case s.LogKeep < 0:
		return nil, errors.New("log-keep: expected 0 or more")
	case s.Log == "" && s.LogCapture:
		return nil, errors.New("--log-capture needs --log")
	case s.Log == "" || err != nil:
		return nil, err
	case s.Log != "-":
		if out, err = audit.OpenFile(s.Log, size, s.LogKeep); err != nil {
			return nil, fmt.Errorf("opening the decision log: %w", err)
		}
	}
	return audit.New(out, s.LogCapture, logger), nil
}
