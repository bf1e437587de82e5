package rules_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"signalbox/rules"
)

var onDefault = tree{
	"org/pack.yaml": manifestOf("org", "default", "tables: {t: 数据/t.json}"), "org/数据/t.json": "[1]", "org/stray.json": "",
	"t/pack.yaml": manifestOf("t", "../org"), "t/a_test.yaml": "\ufeff\ufefftests: []",
}

func TestABundleHoldsEveryLayer(t *testing.T) {
	p, stamp := sound(t, onDefault.open(t, "t")), map[string]string{"by": "ci", "commit": "abc"}
	bundle := must(p.Bundle(stamp))
	windows := tree{}
	for name, text := range onDefault {
		windows[name] = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if !bytes.Equal(bundle, must(windows.open(t, "t").Bundle(stamp))) {
		t.Error("the same content gave other bytes")
	}
	dir := tree{"t.tar.gz": string(bundle), "child/pack.yaml": manifestOf("child", "../t.tar.gz")}.write(t)
	opened := must(rules.Open(filepath.Join(dir, "t.tar.gz"), rules.Demands{Digest: p.Digest}))
	same(t, sound(t, opened.Pack).Parent, p.Parent)
	if !maps.Equal(opened.Notes, stamp) || !bytes.Equal(bundle, must(opened.Pack.Bundle(stamp))) {
		t.Errorf("the bundle changed on its way through; its notes are %v", opened.Notes)
	}
	child := must(rules.Open(filepath.Join(dir, "child"), rules.Demands{}))
	equal(t, child.Pack.Inherits(p), true)
	equal(t, len(child.Roots), 2)
	equal(t, sound(t, child.Pack).Digest, onDefault.with(tree{"child/pack.yaml": manifestOf("child", "../t")}).open(t, "child").Digest)
}

func TestABundleKeepsTheDefaultOfItsDay(t *testing.T) {
	earlier := rules.Files{rules.NewFile("pack.yaml", []byte(manifestOf("default", "none", "params: {old: 1}")))}
	p := rules.Parse(earlier.Under(rules.Files{rules.NewFile("pack.yaml", []byte(manifestOf("t", "default")))}))
	again := sound(t, must(rules.OpenBundle(must(p.Bundle(nil)), nil, rules.Demands{Digest: p.Digest})).Pack)
	equal(t, fmt.Sprint(again.Parent.Embedded(), len(again.Rules), again.Params[0].Name.At), "false 0 default/pack.yaml:5")
}

func TestAPinIsEnforced(t *testing.T) {
	_, err := rules.Open(filepath.Join(onDefault.write(t), "t"), rules.Demands{Digest: "sha256:0"})
	wantError(t, err, "not the one that is pinned")
}

// An entry is one member of an archive. Without a body, it is filled with zeros.
type entry struct {
	tar.Header
	body string
}

func archive(entries ...entry) []byte {
	var b bytes.Buffer
	zip := must(gzip.NewWriterLevel(&b, gzip.BestSpeed))
	w := tar.NewWriter(zip)
	for _, e := range entries {
		e.Size = max(e.Size, int64(len(e.body)))
		must(0, w.WriteHeader(&e.Header))
		must(io.WriteString(w, e.body))
	}
	_ = w.Close() // it fails for an entry that claims more than it holds
	must(0, zip.Close())
	return b.Bytes()
}

func TestBadBundles(t *testing.T) {
	file := func(name, body string) entry { return entry{tar.Header{Name: name}, body} }
	p := tree{"pack.yaml": manifestOf("t", "none")}.open(t, ".")
	good := []entry{file("bundle.json", `{"format": 1, "digest": "`+p.Digest+`"}`), file("layers/0/pack.yaml", p.Files[0].Text)}
	with := func(e entry) []byte { return archive(append(slices.Clone(good), e)...) }
	whole := with(entry{Header: tar.Header{Name: "layers/", Typeflag: tar.TypeDir}})
	equal(t, must(rules.OpenBundle(whole, nil, rules.Demands{})).Pack.Digest, p.Digest)
	dotted := archive(entry{Header: tar.Header{Name: "./", Typeflag: tar.TypeDir}}, file("./"+good[0].Name, good[0].body), file("./"+good[1].Name, good[1].body))
	equal(t, must(rules.OpenBundle(dotted, nil, rules.Demands{})).Pack.Digest, p.Digest)
	for _, c := range []struct {
		bundle []byte
		want   string
	}{
		{[]byte("<html>"), "this is no bundle"},
		{archive(file("pack.yaml", "")), "make a bundle with `signalbox bundle`"},
		{archive(file("bundle.json", `{"format": 2}`)), "format 1, not 2"},
		{with(file("layers/0/../../../a.yaml", "")), "may lead out of it"},
		{with(file("./../a.yaml", "")), "may lead out of it"},
		{with(file("./"+good[1].Name, "")), "twice"},
		{with(file("/a.yaml", "")), "may lead out of it"},
		{with(file(`layers/0/..\a.yaml`, "")), "may lead out of it"},
		{with(entry{Header: tar.Header{Name: "layers/0/a.yaml", Typeflag: tar.TypeSymlink, Linkname: "pack.yaml"}}), "is a link"},
		{with(entry{Header: tar.Header{Name: "layers/0/a.yaml", Typeflag: tar.TypeLink, Linkname: "bundle.json"}}), "is a link"},
		{with(good[1]), "twice"},
		{with(file("layers/0/.a.yaml", "")), "no file of a pack"},
		{with(file("layers/00/a.yaml", "")), "no file of a pack"},
		{with(file("layers/99/a.yaml", "")), "no file of a pack"},
		{with(file("layers/1/a.yaml", "")), "don't form a chain"},
		{archive(good[0], file("layers/0/pack.yaml", manifestOf("t", "default"))), "don't form a chain"},
		{with(file("layers/0/a.rego", "")), "not those that it was made of"},
		{with(entry{Header: tar.Header{Name: "layers/0/a.yaml", Size: 1 << 32}}), "80 MiB at most"},
		{append(slices.Clone(whole), bytes.Repeat(archive(file("a", strings.Repeat("0", 1<<20))), 81)...), "80 MiB at most"},
	} {
		_, err := rules.OpenBundle(c.bundle, nil, rules.Demands{})
		wantError(t, err, c.want)
	}
	for n := range whole {
		if _, err := rules.OpenBundle(whole[:n], nil, rules.Demands{}); err == nil {
			t.Errorf("%d bytes of %d were taken for a bundle", n, len(whole))
		}
	}
}
