package prove

import (
	"reflect"

	"github.com/google/cel-go/common/ast"

	"signalbox/engine/internal/run"
	"signalbox/engine/prove/internal/smt"
	"signalbox/engine/routing"
	"signalbox/rules"
)

// A translator turns the rules of one pack, or of two, into terms. What the packs share becomes the same terms.
type translator struct {
	*smt.Terms
	functions map[string]*smt.Func
	funcInfos map[*smt.Func]*funcInfo
	constants map[reflect.Value]value // params and tables
	columns   []*column
	longOrs   []*longOr
	parsed    map[string]*ast.AST
	policies  map[*rules.Pack]routing.Policies
	generated map[string]bool // the texts that were made up for examples, and that no rule has

	// steps counts the work of the point in hand, much as the Engine does.
	steps int
}

func newTranslator() *translator {
	return &translator{
		Terms: smt.New(), functions: map[string]*smt.Func{}, funcInfos: map[*smt.Func]*funcInfo{},
		constants: map[reflect.Value]value{}, parsed: map[string]*ast.AST{},
	}
}

// maxSteps is the work that the loops of one point may do and be translated. It is far
// below the Engine's limit, so a loop that may run into that is opaque, and so is whether it errs.
const maxSteps = run.MaxSteps / 10

// spend counts work, and reports whether loops may still be translated.
func (t *translator) spend(steps int) bool {
	t.steps += steps
	return t.steps <= maxSteps
}

// A language is a translator for the values of CEL or of Rego, which differ in a few ways.
type language struct {
	*translator
	name string
}

func (t *translator) cel() language  { return language{t, "CEL"} }
func (t *translator) rego() language { return language{t, "Rego"} }

func (l language) isRego() bool { return l.name == "Rego" }
