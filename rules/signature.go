package rules

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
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

// ReadKeys reads public keys from files as `minisign -G` writes them. An empty file
// is a key that has been withdrawn. It fails if all are, since having no keys would demand no signature.
func ReadKeys(paths []string) (Keys, error) {
	var keys Keys
	for _, path := range paths {
		text, err := readKeyFile(path)
		if err != nil {
			return nil, err
		}
		if len(text) == 0 {
			continue
		}
		var key minisign.PublicKey
		if err := key.UnmarshalText(text); err != nil {
			return nil, fmt.Errorf("%s is no minisign public key, such as the minisign.pub that `minisign -G` writes", path)
		}
		keys = append(keys, key)
	}
	if len(paths) > 0 && len(keys) == 0 {
		return nil, fmt.Errorf("there is no minisign public key in %s", strings.Join(paths, ", "))
	}
	return keys, nil
}

// readKeyFile undoes what an editor or a store of secrets does to a key: line ends, a byte-order mark and spaces.
func readKeyFile(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("reading a key: %w", err)
	}
	return []byte(strings.TrimSpace(NewFile("", data).Text)), nil
}

// MaxClockSkew is how far the signer's clock may be ahead of ours.
const MaxClockSkew = 5 * time.Minute

// verify checks that one of the keys signed a bundle, and returns the signed comment.
// It refuses a time in the future, since every honest signature would then count as older.
func (keys Keys) verify(bundle, signature []byte) (comment string, err error) {
	signature = []byte(NewFile("", signature).Text)
	var parsed minisign.Signature
	if err := parsed.UnmarshalText(signature); err != nil {
		return "", errors.New("the signature is not in minisign's format")
	}
	switch signedAt := signingTime(parsed.TrustedComment); {
	case !slices.ContainsFunc(keys, func(key minisign.PublicKey) bool { return key.ID() == parsed.KeyID }):
		return "", fmt.Errorf("the bundle is signed by the key %X, which is not trusted", parsed.KeyID)
	case !slices.ContainsFunc(keys, func(key minisign.PublicKey) bool { return minisign.Verify(key, bundle, signature) }):
		return "", errors.New("the signature doesn't match the bundle")
	case time.Until(signedAt) > MaxClockSkew:
		return "", fmt.Errorf("the signature is dated %s, which is in the future; check both clocks, and sign it again", signedAt.Format(time.RFC3339))
	}
	return parsed.TrustedComment, nil
}

// signingTime reads minisign's "timestamp:SECONDS", and the "nanoseconds:N" that Sign adds to it.
func signingTime(comment string) time.Time {
	seconds, _ := strconv.ParseUint(commentField(comment, "timestamp"), 10, 40)
	nanoseconds, _ := strconv.ParseUint(commentField(comment, "nanoseconds"), 10, 40)
	if seconds == 0 {
		return time.Time{}
	}
	return time.Unix(int64(seconds), int64(nanoseconds)%int64(time.Second)).UTC()
}

func commentField(comment, name string) string {
	for field := range strings.FieldsSeq(comment) {
		if value, ok := strings.CutPrefix(field, name+":"); ok {
			return value
		}
	}
	return ""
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

// Sign returns the signature of a bundle, with the time and its file's name in the signed comment, as minisign has them.
func (s *Signer) Sign(bundle []byte, file string, now time.Time) []byte {
	hashed := minisign.NewReader(bytes.NewReader(bundle))
	_, _ = io.Copy(io.Discard, hashed) // reading bytes can't fail
	comment := fmt.Sprintf("timestamp:%d\tnanoseconds:%d\tfile:%s\thashed", now.Unix(), now.Nanosecond(), Printable(file))
	return hashed.SignWithComments(s.key, comment, "signature of a Signalbox bundle")
}
