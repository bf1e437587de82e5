package rules

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"aead.dev/minisign"
)

// SignatureSuffix follows a bundle's name or URL to give that of its signature.
const SignatureSuffix = ".minisig"

// Keys are the minisign public keys whose signatures are trusted.
type Keys []minisign.PublicKey

// ReadKeys reads public keys from files as `minisign -G` writes them.
func ReadKeys(paths []string) (Keys, error) {
	var keys Keys
	for _, path := range paths {
		text, err := readKeyFile(path)
		if err != nil {
			return nil, err
		}
		var key minisign.PublicKey
		if err := key.UnmarshalText(text); err != nil {
			return nil, fmt.Errorf("%s is no minisign public key, such as the minisign.pub that `minisign -G` writes", path)
		}
		keys = append(keys, key)
	}
	return keys, nil
}

func readKeyFile(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("reading a key: %w", err)
	}
	return cleanText(data), nil
}

// cleanText undoes what an editor or a store of secrets does to a key or a signature.
func cleanText(data []byte) []byte { return []byte(strings.TrimSpace(NewFile("", data).Text)) }

// A Signature is what a signature that has been checked says of its bundle.
type Signature struct {
	SignedAt   time.Time // zero if the signer's comment gives no time
	SignedFile string    // the file's name when it was signed, if the comment gives it
	KeyID      uint64
}

// maxClockSkew is how far the signer's clock may be ahead of ours.
const maxClockSkew = 5 * time.Minute

// Has reports whether the key with an id is among the keys.
func (keys Keys) Has(id uint64) bool {
	return slices.ContainsFunc(keys, func(key minisign.PublicKey) bool { return key.ID() == id })
}

// Verify is [Keys.Check], for a caller that wants only the time.
func (keys Keys) Verify(bundle, signature []byte) (signedAt time.Time, err error) {
	s, err := keys.Check(bundle, signature)
	return s.SignedAt, err
}

// Check checks that one of the keys signed a bundle. It refuses a signature that is
// dated in the future, since every honest one would then count as older.
func (keys Keys) Check(bundle, signature []byte) (Signature, error) {
	signature = []byte(NewFile("", signature).Text)
	var parsed minisign.Signature
	if err := parsed.UnmarshalText(signature); err != nil {
		return Signature{}, errors.New("the signature is not in minisign's format")
	}
	s := readComment(parsed.TrustedComment)
	s.KeyID = parsed.KeyID
	switch {
	case !keys.Has(s.KeyID):
		return Signature{}, fmt.Errorf("the bundle is signed by the key %X, which is not trusted", s.KeyID)
	case !slices.ContainsFunc(keys, func(key minisign.PublicKey) bool { return minisign.Verify(key, bundle, signature) }):
		return Signature{}, errors.New("the signature doesn't match the bundle")
	case time.Until(s.SignedAt) > maxClockSkew:
		return Signature{}, fmt.Errorf("the signature is dated %s, which is in the future; check both clocks, and sign it again", s.SignedAt.Format(time.RFC3339))
	}
	return s, nil
}

// readComment reads minisign's "timestamp:SECONDS" and "file:NAME", and the "nanoseconds:N" that Sign adds.
func readComment(comment string) (s Signature) {
	fields := map[string]string{}
	for field := range strings.FieldsSeq(comment) {
		name, value, _ := strings.Cut(field, ":")
		fields[name] = value
	}
	seconds, _ := strconv.ParseUint(fields["timestamp"], 10, 40)
	nanoseconds, _ := strconv.ParseUint(fields["nanoseconds"], 10, 40)
	if seconds > 0 {
		s.SignedAt = time.Unix(int64(seconds), int64(nanoseconds)%int64(time.Second)).UTC()
	}
	s.SignedFile = fields["file"]
	return s
}

// A Signer signs bundles with a minisign secret key.
type Signer struct{ key minisign.PrivateKey }

// ReadSigner reads a secret key as `minisign -G` writes it. It calls password only if the key has one.
func ReadSigner(path string, password func() (string, error)) (*Signer, error) {
	text, err := readKeyFile(path)
	if err != nil {
		return nil, err
	}
	s := new(Signer)
	if !minisign.IsEncrypted(text) {
		if err := s.key.UnmarshalText(text); err != nil {
			return nil, fmt.Errorf("%s is no minisign secret key, such as the minisign.key that `minisign -G` writes", path)
		}
		return s, nil
	}
	secret, err := password()
	if err != nil {
		return nil, fmt.Errorf("%s needs its password: %w", path, err)
	}
	s.key, err = minisign.DecryptKey(secret, text)
	if err != nil {
		return nil, fmt.Errorf("the password is wrong, or %s is damaged", path)
	}
	return s, nil
}

// Sign is [Signer.SignAs] for a bundle that has no file.
func (s *Signer) Sign(bundle []byte, now time.Time) []byte { return s.SignAs("", bundle, now) }

// SignAs returns the signature of a bundle, with its file's name and the time in the signed comment.
func (s *Signer) SignAs(path string, bundle []byte, now time.Time) []byte {
	hashed := minisign.NewReader(bytes.NewReader(bundle))
	_, _ = io.Copy(io.Discard, hashed) // reading bytes can't fail
	_, file := filepath.Split(path)
	comment := fmt.Sprintf("timestamp:%d\tnanoseconds:%d\tfile:%s\thashed", now.Unix(), now.Nanosecond(), url.PathEscape(file))
	return hashed.SignWithComments(s.key, comment, "signature of a Signalbox bundle")
}
