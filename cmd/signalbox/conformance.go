package main

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"signalbox/conformance"
	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/server"
)

func newConformance() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "conformance",
		Short: "Run the contracts' fixtures on a pack, or on any running service",
		Long: `Runs three suites, and exits with 1 if a case fails:

  routing        the routing contract, with the default pack's escalation and holds
  decision-api   what any correct service for HiRoute must do
  default-pack   the branch choices that only the default pack promises

For a service with a real clock, the fixtures' times are moved to the present, and
cases that depend on the very second are skipped.`,
		Example: `  signalbox conformance --rules my-rules
  signalbox conformance --url http://127.0.0.1:8080 --suite decision-api --junit report.xml`,
		Args: arguments(0, 0),
	}
	packFlags(cmd)
	authFlags(cmd)
	url := cmd.Flags().String("url", "", "run on the service at this base `URL`")
	suites := cmd.Flags().StringSlice("suite", nil, "run only these `SUITES`")
	context := contextFlag(cmd, "each request")
	writeJUnit := junitFlag(cmd)
	cmd.MarkFlagsMutuallyExclusive("url", "rules")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		results, err := runConformance(cmd, *url, *suites, context)
		if err != nil {
			return errors.Join(err, writeJUnit(nil, explainError(err)))
		}
		printSuites(cmd, results)
		if err := writeJUnit(results, ""); err != nil {
			return err
		}
		return failIfAny(results)
	}
	return cmd
}

func runConformance(cmd *cobra.Command, url string, suites []string, readContext func() (engine.Context, error)) (packtest.Results, error) {
	if slices.ContainsFunc(suites, func(s string) bool { return !slices.Contains(conformance.Suites, s) }) {
		return nil, errors.New("--suite: expected any of " + strings.Join(conformance.Suites, ", "))
	}
	context, err := readContext()
	if err != nil {
		return nil, err
	}
	service, err := serviceUnderTest(cmd, url, context)
	if err != nil {
		return nil, err
	}
	return conformance.Run(cmd.Context(), service, suites...)
}

func printSuites(cmd *cobra.Command, results packtest.Results) {
	cmd.Print(results.Failures())
	for _, suite := range results.Suites() {
		cmd.Printf("%s: %s\n", suite[0].Suite, suite.Summary())
		if i := slices.IndexFunc(suite, func(r packtest.Result) bool { return r.Skipped != "" }); i >= 0 {
			cmd.Println("  skipped because", suite[i].Skipped)
		}
	}
}

func serviceUnderTest(cmd *cobra.Command, url string, context engine.Context) (*conformance.Service, error) {
	s, err := loadSettings(cmd)
	if err != nil {
		return nil, err
	}
	if url == "" {
		e, err := s.load()
		if err != nil {
			return nil, err
		}
		service := conformance.InProcess(e)
		service.SetContext(engine.FillContext(context, packtest.SampleContext(e.Pack())))
		return service, nil
	}
	if s.Digest != "" || len(s.Trust) > 0 || s.Baseline != "" {
		return nil, errors.New("--url tests whatever the service has loaded, so it can't honour digest, trust or baseline; remove or unset them")
	}
	secrets, header := os.Getenv(secretVariable), http.Header{}
	if s.AuthSecretFile != "" {
		secrets, err = server.ReadSecrets(s.AuthSecretFile)
		if err != nil {
			return nil, err
		}
	}
	if first, _, _ := strings.Cut(strings.TrimSpace(secrets), "\n"); first != "" {
		header.Set(s.AuthHeader, strings.TrimSpace(first))
	}
	service, err := conformance.Remote(url, header)
	if err != nil {
		return nil, fmt.Errorf("--url: %w", err)
	}
	service.SetContext(context)
	return service, nil
}
