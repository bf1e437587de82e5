package source

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"aead.dev/minisign"

	"signalbox/rules"
)

// A publisher signs bundles, and serves the latest as /pack.tgz.
type publisher struct {
	*httptest.Server
	key     minisign.PrivateKey
	options Options

	mu                sync.Mutex
	bundle, signature []byte
	instead           http.HandlerFunc // answers the next request for the bundle
	down              bool
	downloads         int
	header            http.Header
}

func newPublisher(t *testing.T) *publisher {
	public, private, err := minisign.GenerateKey(rand.Reader)
	check(t, err)
	dir := t.TempDir()
	check(t, write(dir, "key.pub", string(must(public.MarshalText()))))
	p := &publisher{key: private, options: Options{Trust: must(ReadTrust([]string{filepath.Join(dir, "key.pub")}))}}
	p.Server = httptest.NewServer(p)
	t.Cleanup(p.Close)
	return p
}

func (p *publisher) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.header = r.Header
	const etag = `"same size, same second"`
	switch instead := p.instead; {
	case p.down:
		w.WriteHeader(http.StatusBadGateway)
	case r.URL.Path == "/pack.tgz.minisig" && p.signature != nil:
		_, _ = w.Write(p.signature)
	case r.URL.Path != "/pack.tgz":
		w.WriteHeader(http.StatusNotFound)
	case instead != nil:
		p.instead = nil
		instead(w, r)
	case r.Header.Get("If-None-Match") == etag:
		w.WriteHeader(http.StatusNotModified)
	default:
		p.downloads++
		w.Header().Set("Etag", etag)
		_, _ = w.Write(p.bundle)
	}
}

func (p *publisher) locked(do func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	do()
}

func (p *publisher) location() string { return p.URL + "/pack.tgz" }

func bundleOf(t *testing.T, reasons ...string) []byte {
	return must(must(rules.Open(writePack(t, t.TempDir(), reasons...), rules.Demands{})).Pack.Bundle(map[string]string{"commit": reasons[0]}))
}

func (p *publisher) sign(bundle []byte, second int) []byte {
	return minisign.SignWithComments(p.key, bundle, fmt.Sprint("timestamp:", second), "")
}

func (p *publisher) publish(bundle []byte, second int) {
	p.locked(func() { p.bundle, p.signature = bundle, p.sign(bundle, second) })
}

func TestAURLIsPolledAndTheLastGoodPackStays(t *testing.T) {
	t.Parallel()
	p, v1, v2 := newPublisher(t), bundleOf(t, "A", "B"), bundleOf(t, "A")
	p.publish(v1, 100)
	s := load(t, p.location()+"?token=private", p.options)
	serves(t, s, "A B")
	p.locked(func() {
		if p.downloads != 1 || s.Status().Notes["commit"] != "A" || s.Status().SignedAt.Unix() != 100 {
			t.Errorf("%d downloads; %+v", p.downloads, s.Status())
		}
	})

	stranger := newPublisher(t)
	for why, spoil := range map[string]func(){
		"502":            func() { p.down = true },
		"404":            func() { p.signature = nil },
		"doesn't match":  func() { p.bundle, p.signature = v2, p.sign(v1, 200) },
		"not trusted":    func() { p.bundle, p.signature = v2, stranger.sign(v2, 200) },
		"older":          func() { p.bundle, p.signature = v2, p.sign(v2, 99) },
		"no timestamp":   func() { p.bundle, p.signature = v2, minisign.SignWithComments(p.key, v2, "mine", "") },
		"in the future":  func() { p.bundle, p.signature = v2, p.sign(v2, int(time.Now().AddDate(1, 0, 0).Unix())) },
		"format":         func() { p.signature = []byte("<html>Sign in</html>") },
		"over the limit": func() { p.signature = bytes.Repeat([]byte("x"), 1<<20) },
	} {
		p.locked(spoil)
		refuses(t, s, why)
		if strings.Contains(errorOf(s), "private") {
			t.Error(errorOf(s))
		}
		p.locked(func() { p.down = false })
		p.publish(v1, 100)
		serves(t, s, "A B")
	}

	p.publish(v2, 200) // a bundle is whole, so its drop needs no wait
	serves(t, s, "A")
	p.publish(v1, 100)
	refuses(t, s, "sign it afresh")
	p.publish(v1, 300)
	serves(t, s, "A B")

	// Signing the pack in service afresh also shuts out all that was signed before.
	p.publish(v1, 500)
	serves(t, s, "A B")
	p.publish(v2, 400)
	refuses(t, s, "older")
}

func TestADownloadThatGoesWrongIsMadeAgain(t *testing.T) {
	t.Parallel()
	p, v1, v2, v3 := newPublisher(t), bundleOf(t, "V1"), bundleOf(t, "V2"), bundleOf(t, "V3")
	p.publish(v1, 1)
	s := load(t, p.location(), p.options)

	p.publish(v2, 2)
	p.locked(func() {
		p.instead = func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", fmt.Sprint(len(v2)))
			_, _ = w.Write(v2[:len(v2)/2])
		}
	})
	s.poll(t.Context())
	if reasons(s) != "V1" || !strings.Contains(errorOf(s), "unexpected EOF") {
		t.Errorf("a cut download: %s, %s", reasons(s), errorOf(s))
	}

	p.locked(func() {
		p.instead = func(w http.ResponseWriter, _ *http.Request) {
			p.bundle, p.signature = v3, p.sign(v3, 3)
			_, _ = w.Write(v3)
		}
	})
	s.poll(t.Context())
	if reasons(s) != "V3" || s.Status().LastReloadError != nil {
		t.Errorf("a bundle that changed between the fetches: %s, %s", reasons(s), errorOf(s))
	}
}

func TestAURLNeedsAKeyOrAPin(t *testing.T) {
	t.Parallel()
	p := newPublisher(t)
	if _, err := New(p.location(), Options{}); err == nil {
		t.Error("a URL was taken on trust")
	}
	p.locked(func() { p.bundle = bundleOf(t, "V1") })
	s := load(t, p.location(), Options{Digest: digestOf(writePack(t, t.TempDir(), "V1"))})
	p.locked(func() {
		p.bundle = bundleOf(t, "V2")
		p.instead = func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(p.bundle) }
	})
	refuses(t, s, "pinned")
}

func TestTheCacheOutlastsAnOutage(t *testing.T) {
	t.Parallel()
	p, v1, v2 := newPublisher(t), bundleOf(t, "V1"), bundleOf(t, "V2")
	p.options.Cache = filepath.Join(t.TempDir(), "cache")
	p.publish(v2, 2)
	load(t, p.location(), p.options)

	p.publish(v1, 1)
	if s := load(t, p.location(), p.options); reasons(s) != "V2" || !strings.Contains(errorOf(s), "older") {
		t.Errorf("a restart let an old bundle in: %s, %s", reasons(s), errorOf(s))
	}
	p.locked(func() { p.down = true })
	s := load(t, p.location(), p.options)
	if reasons(s) != "V2" || !strings.Contains(errorOf(s), "from the cache") {
		t.Errorf("%s, %s", reasons(s), errorOf(s))
	}
	otherKey := Options{Trust: newPublisher(t).options.Trust, Cache: p.options.Cache}
	if must(New(p.location(), otherKey)).Load(t.Context()) == nil || must(New(p.location()+"?ref=other", p.options)).Load(t.Context()) == nil {
		t.Error("the cache served a bundle of another key, or of another URL")
	}
	p.locked(func() { p.down = false })
	p.publish(v2, 2)
	serves(t, s, "V2")
	p.publish(v2, 3)
	serves(t, s, "V2")
	if files := must(os.ReadDir(string(s.cache))); len(files) != 3 { // whose it is, the bundle and one mark
		t.Error(files)
	}
}

func TestADamagedCacheLetsNoOlderBundleIn(t *testing.T) {
	t.Parallel()
	p, v1, v2 := newPublisher(t), bundleOf(t, "V1"), bundleOf(t, "V2")
	p.options.Cache = t.TempDir()
	p.publish(v2, 2)
	load(t, p.location()+"?ref=main&private_token=old", p.options)
	for _, file := range must(filepath.Glob(filepath.Join(p.options.Cache, "*", "*"))) {
		check(t, os.WriteFile(file, []byte("{damaged"), 0o600))
	}
	p.publish(v1, 1)
	s := must(New(p.location()+"?private_token=new&ref=main", p.options))
	if err := s.Load(t.Context()); err == nil || !strings.Contains(err.Error(), "older") {
		t.Fatal(err)
	}
	p.publish(v2, 2)
	serves(t, s, "V2")
}

func TestABundleStaysInItsOwnPlace(t *testing.T) {
	t.Parallel()
	p, ours, dir := newPublisher(t), bundleOf(t, "OURS"), writePack(t, t.TempDir(), "THEIRS")
	check(t, write(dir, "pack.yaml", strings.Replace(manifest, "name: t", "name: other", 1)))
	theirs := must(must(rules.Open(dir, rules.Demands{})).Pack.Bundle(nil))
	p.options.Cache = t.TempDir()
	p.publish(ours, 1)
	s := load(t, p.location(), p.options)
	p.publish(theirs, 2)
	refuses(t, s, "had another name")
	if s = load(t, p.location(), p.options); reasons(s) != "OURS" {
		t.Errorf("after a restart: %s", reasons(s))
	}
	if must(New(p.location(), Options{Trust: p.options.Trust, Name: "t"})).Load(t.Context()) == nil {
		t.Error("a first start took another pack than the one that was named")
	}
	p.options.Name = "other"
	serves(t, load(t, p.location(), p.options), "THEIRS")
}

func TestARemovedKeyStopsPublishing(t *testing.T) {
	t.Parallel()
	p, other, v1, v2 := newPublisher(t), newPublisher(t), bundleOf(t, "V1"), bundleOf(t, "V2")
	p.publish(v1, 1)
	s := load(t, p.location(), Options{Trust: must(ReadTrust(append(p.options.Trust.files, other.options.Trust.files...)))})
	check(t, os.Remove(p.options.Trust.files[0]))
	p.publish(v2, 2)
	refuses(t, s, "not trusted")
	p.locked(func() { p.signature = other.sign(v2, 2) })
	serves(t, s, "V2")

	check(t, os.WriteFile(other.options.Trust.files[0], nil, 0o600))
	p.locked(func() { p.bundle, p.signature = v1, other.sign(v1, 3) })
	refuses(t, s, "no key is trusted")
}

func TestTheHeaderGoesToNoOtherServer(t *testing.T) {
	t.Parallel()
	p := newPublisher(t)
	p.publish(bundleOf(t, "V1"), 1)
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Private-Token") != "private" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		http.Redirect(w, r, p.URL+r.URL.Path, http.StatusFound)
	}))
	defer front.Close()
	p.options.Credential = &Credential{must(url.Parse(front.URL)), func() (http.Header, error) { return http.Header{"Private-Token": {"private"}}, nil }}
	load(t, front.URL+"/pack.tgz?key=private", p.options)
	p.locked(func() {
		if strings.Contains(fmt.Sprint(p.header), "private") {
			t.Error(p.header)
		}
	})
}

func TestASignedBundleOnDisk(t *testing.T) {
	t.Parallel()
	p, dir, v1, v2 := newPublisher(t), t.TempDir(), bundleOf(t, "A", "B"), bundleOf(t, "A")
	put := func(bundle []byte, second int) {
		check(t, write(dir, "pack.tgz", string(bundle)), write(dir, "pack.tgz.minisig", string(p.sign(bundle, second))))
	}
	put(v1, 2)
	p.options.Cache = t.TempDir()
	s := load(t, filepath.Join(dir, "pack.tgz"), p.options)
	put(v2, 1)
	refuses(t, s, "older")
	if must(New(filepath.Join(dir, "pack.tgz"), p.options)).Load(t.Context()) == nil {
		t.Error("a restart let an old bundle in")
	}
	put(v2, 3)
	serves(t, s, "A")
	if must(New(writePack(t, t.TempDir(), "A"), p.options)).Load(t.Context()) == nil {
		t.Error("a folder passed for signed")
	}
}

func TestPollsAreSpreadOut(t *testing.T) {
	r, pauses := &remote{}, map[time.Duration]bool{}
	for range 100 {
		interval := r.interval()
		if interval < DefaultPoll*4/5 || interval > DefaultPoll*6/5 {
			t.Fatal(interval)
		}
		pauses[interval] = true
	}
	if len(pauses) < 50 {
		t.Error(pauses)
	}
}

func TestAFirstStartRefusesABundleFromAnotherPlace(t *testing.T) {
	t.Parallel()
	p, bundle := newPublisher(t), bundleOf(t, "THEIRS") // its pack is named t
	for _, c := range []struct {
		signedAs, query, expectName string
		taken                       bool
	}{
		{"t.tar.gz", "", "", false},
		{"t.tar.gz", "?token=t", "", false},
		{"t.tar.gz", "?path=teams%2Fthat.tar.gz", "", false},
		{"t.tar.gz", "?path=teams%2Ft.tar.gz", "", true},
		{"t.tar.gz", "", "t", true},
		{"pack.tgz", "", "", true},
		{"build-12.tgz", "", "", true},
	} {
		p.locked(func() {
			p.bundle, p.signature = bundle, minisign.SignWithComments(p.key, bundle, "timestamp:1\tfile:"+c.signedAs, "")
		})
		err := must(New(p.location()+c.query, Options{Trust: p.options.Trust, Name: c.expectName})).Load(t.Context())
		if c.taken != (err == nil) || err != nil && !strings.Contains(err.Error(), "not in its URL") {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestAStartPassesOverAWithdrawnKey(t *testing.T) {
	t.Parallel()
	p, dir := newPublisher(t), t.TempDir()
	check(t, write(dir, "old.pub", "\n"))
	withdrawn := filepath.Join(dir, "old.pub")
	p.publish(bundleOf(t, "NEW"), 1)
	serves(t, load(t, p.location(), Options{Trust: must(ReadTrust(append(p.options.Trust.files, withdrawn)))}), "NEW")
	for _, files := range [][]string{{withdrawn}, append(p.options.Trust.files, "misspelt.pub")} {
		if _, err := ReadTrust(files); err == nil {
			t.Error("taken:", files)
		}
	}
}

func TestABorrowedNameTakesNoOtherPacksPlace(t *testing.T) {
	t.Parallel()
	p := newPublisher(t)
	p.options.Cache, p.options.Name = t.TempDir(), "t"
	publish := func(reason, file string, second int) {
		bundle := bundleOf(t, reason) // each pack is named t
		p.locked(func() {
			p.bundle, p.signature = bundle, minisign.SignWithComments(p.key, bundle, fmt.Sprintf("timestamp:%d\tfile:%s", second, file), "")
		})
	}
	publish("OURS", "pack.tgz", 1)
	s := load(t, p.location(), p.options)
	publish("THEIRS", "theirs.tgz", 2)
	refuses(t, s, `signed as "theirs.tgz"`)
	if s = load(t, p.location(), p.options); reasons(s) != "OURS" {
		t.Errorf("after a restart: %s", reasons(s))
	}
	publish("NEXT", "pack.tgz", 3)
	serves(t, s, "NEXT")
}

// A workflow uploads the baseline and the teams together, and a replica may see a team's bundle first.
func TestARefusedBundleIsTriedAgainWhenTheBaselineChanges(t *testing.T) {
	o, p := newOrganisation(t, quiet), newPublisher(t)
	team := filepath.Join(o.top, "team")
	publish := func(second int) { p.publish(must(must(rules.Open(team, rules.Demands{})).Pack.Bundle(nil)), second) }
	publish(100)
	p.options.Baseline = o.baseline
	o.bundled = load(t, p.location(), p.options)
	check(t, write(team, "team_test.yaml", "tests: [{name: held, expect: {reasons: [FROZEN]}}]"))
	publish(200)
	refuses(t, o.bundled, "own tests fail")

	o.setRules(quiet, freeze)
	serves(t, o.baseline, "FROZEN")
	o.settle()
	if o.bundled.Status().SignedAt.Unix() != 200 {
		t.Error(errorOf(o.bundled))
	}
}

func TestATeamsBundleInTheBaselinesPlaceIsNotTakenForARename(t *testing.T) {
	t.Parallel()
	p := newPublisher(t)
	p.publish(bundleOf(t, "A"), 100)
	baseline := load(t, p.location(), p.options)
	must(New(rules.DefaultName, Options{Baseline: baseline}))
	p.publish(must(must(rules.Open(extend(t, t.TempDir(), "default"), rules.Demands{})).Pack.Bundle(nil)), 200)
	refuses(t, baseline, `holds the pack "team"`)
}
