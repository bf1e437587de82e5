package rules_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"aead.dev/minisign"

	"signalbox/rules"
)

func noPassword() (string, error) { return "", errors.New("none was given") }

func newKeys(t *testing.T) (*rules.Signer, rules.Keys) {
	public, secret, err := minisign.GenerateKey(nil)
	must(0, err)
	saved := func(text []byte) string {
		return "\ufeff" + strings.ReplaceAll(string(text), "\n", "\r\n") + "\r\n\r\n"
	}
	dir := tree{"key": saved(must(secret.MarshalText())), "pub": saved(must(public.MarshalText()))}.write(t)
	_, err = rules.ReadKeys([]string{filepath.Join(dir, "key")})
	wantError(t, err, "is no minisign public key")
	_, err = rules.ReadSigner(filepath.Join(dir, "pub"), noPassword)
	wantError(t, err, "is no minisign secret key")
	return must(rules.ReadSigner(filepath.Join(dir, "key"), noPassword)), must(rules.ReadKeys([]string{filepath.Join(dir, "pub")}))
}

func TestOnlyATrustedSignatureOpensAPack(t *testing.T) {
	signer, keys := newKeys(t)
	stranger, otherKeys := newKeys(t)
	p, now := onDefault.open(t, "t"), time.Unix(1700000000, 123).UTC()
	bundle := must(p.Bundle(nil))
	signature := string(signer.Sign(bundle, "b", now))
	dir := onDefault.with(tree{
		"good": string(bundle), "good.minisig": signature,
		"unsigned": string(bundle),
		"stranger": string(bundle), "stranger.minisig": string(stranger.Sign(bundle, "b", now)),
		"swapped": string(must(p.Bundle(map[string]string{"a": "b"}))), "swapped.minisig": signature,
		"redated": string(bundle), "redated.minisig": strings.Replace(signature, "1700000000", "1700000001", 1),
		"garbled": string(bundle), "garbled.minisig": "<html>",
		"early": string(bundle), "early.minisig": string(signer.Sign(bundle, "b", time.Now().AddDate(1, 0, 0))),
	}).write(t)
	for _, trusted := range []rules.Keys{keys, append(otherKeys, keys...)} {
		equal(t, must(rules.Open(filepath.Join(dir, "good"), rules.Demands{Trusted: trusted})).SignedAt, now)
	}
	for name, want := range map[string]string{
		"unsigned": "is not signed", "stranger": "which is not trusted", "swapped": "doesn't match", "redated": "doesn't match",
		"garbled": "not in minisign's format", "t": "is not a bundle", "early": "in the future",
	} {
		_, err := rules.Open(filepath.Join(dir, name), rules.Demands{Trusted: keys})
		wantError(t, err, want)
	}
	_, err := rules.Open(rules.DefaultName, rules.Demands{Trusted: keys})
	wantError(t, err, "is not a bundle")
}

func TestStockMinisign(t *testing.T) {
	if _, err := exec.LookPath("minisign"); err != nil {
		t.Skip("minisign is not installed")
	}
	// Stock minisign spends 1 GiB on a password. The key in testdata asks for the least that its format allows.
	locked := tree{"key": string(must(os.ReadFile("testdata/locked.key"))), "pub": string(must(os.ReadFile("testdata/locked.pub")))}
	for name, files := range map[string]tree{"no password": nil, "a password": locked} {
		t.Run(name, func(t *testing.T) {
			bundle := must(onDefault.open(t, "t").Bundle(nil))
			dir := files.with(tree{"b": string(bundle)}).write(t)
			stock := func(args ...string) {
				cmd := exec.CommandContext(t.Context(), "minisign", args...)
				cmd.Dir, cmd.Stdin = dir, strings.NewReader("signalbox\n")
				if out, err := cmd.CombinedOutput(); err != nil {
					t.Fatalf("minisign %v: %v\n%s", args, err, out)
				}
			}
			key, password := filepath.Join(dir, "key"), func() (string, error) { return "signalbox", nil }
			if files == nil {
				stock("-G", "-W", "-s", "key", "-p", "pub")
				password = noPassword
			} else {
				_, err := rules.ReadSigner(key, func() (string, error) { return "wrong", nil })
				wantError(t, err, "the password is wrong")
			}
			must(0, os.WriteFile(filepath.Join(dir, "b.minisig"), must(rules.ReadSigner(key, password)).Sign(bundle, "b", time.Now()), 0o644))
			stock("-V", "-H", "-p", "pub", "-m", "b")

			signedAt := func(args ...string) time.Time {
				stock(append([]string{"-S", "-s", "key", "-m", "b"}, args...)...)
				return must(rules.Open(filepath.Join(dir, "b"), rules.Demands{Trusted: must(rules.ReadKeys([]string{filepath.Join(dir, "pub")}))})).SignedAt
			}
			if start := time.Now().Add(-2 * time.Second); signedAt().Before(start) || signedAt("-l").Before(start) || !signedAt("-t", "no time").IsZero() {
				t.Error("the signing time is not that of the signed comment")
			}
		})
	}
}
