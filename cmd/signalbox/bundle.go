package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/renameio/v2/maybe"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

func newBundle() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bundle PACK --out FILE",
		Short: "Write a pack and all its layers as one file",
		Long: `Checks a pack, runs its tests, and writes it with every layer under it, the default
too, as one tar.gz. A bundle works wherever a folder does, and keeps its answers and
its digest under a later binary. The same content and notes give the same bytes.

--sign also writes FILE.minisig, with a secret key made by "minisign -G". If the key
has a password, it is asked for on a terminal, or else read from standard input.

Exits with 1, and writes nothing, if the pack has a problem, or if it or one of its
layers fails a test. It replaces a bundle at --out, and no other file.`,
		Example: `  signalbox bundle my-rules --out rules.tar.gz --note commit=$(git rev-parse HEAD)
  signalbox bundle my-rules --out rules.tar.gz --sign minisign.key`,
		Args: arguments(1, 1),
	}
	out := cmd.Flags().String("out", "", "write the bundle to this `FILE`")
	key := cmd.Flags().String("sign", "", "sign it with the minisign secret key in `KEYFILE`")
	pairs := cmd.Flags().StringArray("note", nil, "record `KEY=VALUE`, such as who made it from which commit; repeatable")
	_ = cmd.MarkFlagRequired("out")
	guardFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if holdsOtherData(*out) {
			return fmt.Errorf("%s exists and is not a bundle, or is a damaged one, so nothing was written", *out)
		}
		g, err := loadGuard(cmd)
		if err != nil {
			return err
		}
		opened, err := rules.Open(args[0], g.demands)
		if err != nil {
			return err
		}
		notes, err := withNotes(opened.Notes, *pairs)
		if err != nil {
			return err
		}
		if err := checkAndTest(cmd, opened.Pack, g.baseline); err != nil {
			return err
		}
		bundle, err := opened.Pack.Bundle(notes)
		if err != nil {
			return err
		}
		if err := writeBundle(cmd, *out, bundle, *key); err != nil {
			return err
		}
		cmd.Println(opened.Pack.Digest)
		return nil
	}
	return cmd
}

// holdsOtherData reports whether writing a bundle there would destroy something else, such as a key or a rotated log.
func holdsOtherData(name string) bool {
	info, err := os.Stat(name)
	if err != nil || info.Mode().IsRegular() && info.Size() == 0 {
		return false
	}
	_, err = rules.Read(name)
	return info.IsDir() || err != nil
}

// withNotes lays KEY=VALUE pairs over the notes that a bundle has already.
func withNotes(earlier map[string]string, pairs []string) (map[string]string, error) {
	notes, given := map[string]string{}, map[string]bool{}
	maps.Copy(notes, earlier)
	for _, pair := range pairs {
		key, value, _ := strings.Cut(pair, "=")
		if key == "" || value == "" || given[key] { // an empty value is most likely a variable that is not set
			return nil, fmt.Errorf("--note %q: expected KEY=VALUE, with a value, and each key once", pair)
		}
		notes[key], given[key] = value, true
	}
	return notes, nil
}

// checkAndTest does what check and test do.
func checkAndTest(cmd *cobra.Command, pack *rules.Pack, baseline *engine.Engine) error {
	if baseline != nil && pack.Name == baseline.Pack().Name && pack.Digest != baseline.Digest() { // signed, it could take the baseline's place
		return fmt.Errorf("the pack has the baseline's name, %q, and is not the baseline; rename it, or if it is the next baseline, give it as --baseline too", pack.Name)
	}
	e, review := packtest.Check(pack, baseline)
	if !review.OK {
		cmd.Printf("%v\n%s, so nothing was written\n", review.Problems, plural(len(review.Problems), "problem"))
		return exitNo
	}
	report, err := runWithLayers(e)
	switch {
	case err != nil:
		return err
	case len(report.Results) == 0:
		cmd.Println("The pack has no tests.")
	default:
		cmd.Println(report.Results.Failures() + report.Results.Summary())
	}
	return failIfAny(report.Results)
}

func writeBundle(cmd *cobra.Command, out string, bundle []byte, key string) error {
	signature := out + rules.SignatureSuffix
	if key == "" {
		if _, err := os.Stat(signature); err == nil {
			cmd.PrintErrf("signalbox: %s is from before, and may not match this bundle\n", signature)
		}
		err := replaceFile(out, bundle)
		if err == nil {
			cmd.Printf("Wrote %s\n", out)
		}
		return err
	}
	signer, err := rules.ReadSigner(key, func() (string, error) { return readPassword(cmd) })
	if err != nil {
		return err
	}
	if err := replaceFile(out, bundle); err != nil {
		return err
	}
	if err := replaceFile(signature, signer.Sign(bundle, filepath.Base(out), time.Now())); err != nil {
		return err
	}
	cmd.Printf("Wrote %s and %s\n", out, signature)
	return nil
}

// replaceFile writes by renaming, so that a service never reads half a file.
func replaceFile(name string, data []byte) error {
	if err := maybe.WriteFile(name, data, 0o644); err != nil {
		return fmt.Errorf("writing %s: %w", name, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}

func readPassword(cmd *cobra.Command) (string, error) {
	if in, ok := cmd.InOrStdin().(*os.File); ok && isTerminal(in) {
		cmd.PrintErr("Password: ")
		defer cmd.PrintErrln()
		password, err := term.ReadPassword(int(in.Fd()))
		return string(password), err
	}
	line, err := bufio.NewReader(cmd.InOrStdin()).ReadString('\n')
	if errors.Is(err, io.EOF) {
		if line == "" {
			return "", errors.New("give it on standard input")
		}
		err = nil
	}
	return strings.TrimRight(line, "\r\n"), err
}
