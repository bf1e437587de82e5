package quality

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"signalbox/engine"
	"signalbox/engine/lines"
	"signalbox/engine/text"
	"signalbox/rules"
)

// The params of the default pack that this package varies.
const (
	thresholdParam = "primaryFrom"
	bandParam      = "judgeWithin"
)

// A layer is what fitting lays over a pack.
type layer struct {
	name    string
	signals []text.Signal
	params  map[string]float64
}

// files returns the layer as a pack that extends another. Its revision is made
// of its content, so the same data always gives the same bytes.
func (l layer) files(extends string) (files rules.Files) {
	var names []string
	for _, s := range l.signals {
		f := rules.NewFile(s.Name+signalSuffix, s.Text())
		files, names = files.With(f), append(names, f.Name)
	}
	var params []byte
	for _, name := range slices.Sorted(maps.Keys(l.params)) {
		params = fmt.Appendf(params, "  %s: %s\n", name, strconv.FormatFloat(l.params[name], 'f', 3, 64))
	}
	const digits = len("sha256:") + 8
	revision := "fit-" + files.With(rules.NewFile("params", params)).Digest()[len("sha256:"):digits]
	manifest := fmt.Appendf(nil, "%sformat: %d\nname: %s\nrevision: %s\nextends: %s\nfiles: %s\n",
		writtenByFit, rules.Format, lines.Encode(l.name), revision, lines.Encode(extends), lines.Encode(names))
	if params != nil {
		manifest = fmt.Appendf(manifest, "params:\n%s", params)
	}
	return files.With(rules.NewFile(manifestName, manifest))
}

const (
	signalSuffix = ".signal.txt"
	manifestName = "pack.yaml"
	writtenByFit = "# Written by signalbox fit, which writes over it. Put rules in a pack that extends this one.\n"
)

// over compiles the layer on top of a pack, under that pack's baseline.
func (l layer) over(e *engine.Engine) (*engine.Engine, error) {
	top, err := engine.Compile(rules.Parse(e.Pack().AllFiles().Under(l.files("parent"))))
	if err != nil {
		return nil, err
	}
	return top.Under(e.Baseline())
}

// withParams returns a pack with other values for some params, if there are any.
func withParams(e *engine.Engine, params map[string]float64) (*engine.Engine, error) {
	if params == nil {
		return e, nil
	}
	return layer{name: "trial", params: params}.over(e)
}

// param returns the value of a param that is a fraction, and whether a later layer may change it.
func param(pack *rules.Pack, name string) (value float64, mayVary bool) {
	i := slices.IndexFunc(pack.Params, func(p *rules.Param) bool { return p.Name.Value == name })
	if i < 0 || !pack.Params[i].Value.CanFloat() {
		return 0, false
	}
	return pack.Params[i].Value.Float(), !pack.IsFinal(rules.ParamPart, name)
}

// PrimaryFrom returns a pack's threshold of difficulty, and whether [WithPrimaryFrom] can change it.
func PrimaryFrom(pack *rules.Pack) (value float64, mayVary bool) { return param(pack, thresholdParam) }

// WithPrimaryFrom returns a pack with another threshold of difficulty, to three decimals. The two share their words.
func WithPrimaryFrom(e *engine.Engine, value float64) (*engine.Engine, error) {
	return withParams(e, map[string]float64{thresholdParam: value})
}
