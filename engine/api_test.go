package engine_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"signalbox/engine"
	"signalbox/engine/branch"
	"signalbox/engine/packtest"
	"signalbox/engine/routing"
)

func TestRouteRefusesWhatJSONWould(t *testing.T) {
	e := must(engine.Default())
	for want, spoil := range map[string]func(*routing.Facts){
		"task.class":                     func(f *routing.Facts) { f.Task.Class = "suport" },
		"task.depth":                     func(f *routing.Facts) { f.Task.Depth = -1 },
		"policy.paidFallback":            func(f *routing.Facts) { f.Policy.PaidFallback = true },
		"policy.routes.support.model":    func(f *routing.Facts) { f.Policy.Routes.Support.Model = "wren-preview" },
		"policy.routes.support.runtime":  func(f *routing.Facts) { f.Policy.Routes.Support.Runtime = "gone" },
		"policy.runtimes":                func(f *routing.Facts) { f.Policy.Runtimes = nil },
		"policy.version":                 func(f *routing.Facts) { *f = routing.Facts{} },
		"snapshot.buckets.short":         func(f *routing.Facts) { f.Snapshot.Buckets.Short.RemainingPercent = new(math.NaN()) },
		"snapshot.buckets.weekly.remain": func(f *routing.Facts) { f.Snapshot.Buckets.Weekly.RemainingPercent = new(101.0) },
		"now":                            func(f *routing.Facts) { f.Now = -1 },
	} {
		request := baseRequest(t)
		spoil(request)
		if d := e.Route(*request, ""); d.Answer.Decision != routing.Invalid || !strings.HasPrefix(d.Problems.Error(), want) {
			t.Errorf("%s: %s (%v)", want, d.Summary(), d.Problems)
		}
	}
}

func baseRequest(t *testing.T) *routing.Facts {
	t.Helper()
	request, problems := routing.Decode(packtest.BaseRequest)
	if problems != nil {
		t.Fatal(problems)
	}
	request.Now = packtest.BaseNow
	return request
}

func TestRouteWorksOutDerivedFactsItself(t *testing.T) {
	request := baseRequest(t)
	request.Snapshot.EvidenceRef, request.Snapshot.EvidenceVisible, request.Class = nil, true, "support"
	if got := must(engine.Default()).Route(*request, "").Summary(); got != "HOLD workhorse heron-4.0 CONTROLS_UNVERIFIED" {
		t.Error(got)
	}
}

func TestARequestThatWasNotParsedIsRefused(t *testing.T) {
	e := must(engine.Default())
	cleared, crossed := engine.Parse(engine.Routing, []byte("{}"), 0, ""), engine.Parse(engine.Routing, packtest.BaseRequest, packtest.BaseNow, "")
	cleared.Problems, crossed.Contract = nil, engine.Branch
	for i, d := range []*engine.Decision{
		e.Answer(engine.Request{}), e.Answer(engine.Request{Contract: engine.Routing}), e.Answer(cleared), e.Answer(crossed),
		e.Answer(engine.Parse("other", packtest.BaseRequest, 0, "")), e.Decide(nil).Decision, e.Decide(new(branch.Conversation)).Decision,
	} {
		if d.Problems == nil || d.Outcome() != routing.Invalid && d.Outcome() != engine.Refused {
			t.Errorf("%d: %s", i, d.Summary())
		}
	}
}

// eachSource parses the product's Go files, less its tests.
func eachSource(t *testing.T, visit func(name string, file *ast.File)) {
	t.Helper()
	count := 0
	err := filepath.WalkDir("..", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			visit(filepath.ToSlash(name)[len("../"):], must(parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)))
			count++
		}
		return err
	})
	if err != nil || count < 50 {
		t.Fatal(count, err)
	}
}

func TestImportsRunOneWay(t *testing.T) {
	order := []string{"cmd", "conformance", "server", "engine", "rules", "policies"}
	rank := func(name string) int { return slices.Index(order, strings.Split(name, "/")[0]) }
	eachSource(t, func(name string, file *ast.File) {
		for _, spec := range file.Imports {
			imported, ours := strings.CutPrefix(must(strconv.Unquote(spec.Path.Value)), "signalbox/")
			if imported == "unsafe" || ours && rank(imported) < rank(name) || rank(name) < 0 {
				t.Errorf("%s imports %s", name, imported)
			}
		}
	})
}

func TestNothingExportedNamesAnInternalPackage(t *testing.T) {
	eachSource(t, func(name string, file *ast.File) {
		internal := map[string]bool{}
		for _, spec := range file.Imports {
			if imported := must(strconv.Unquote(spec.Path.Value)); strings.Contains(imported, "/internal/") {
				internal[path.Base(imported)] = true
			}
		}
		if strings.Contains(name, "/internal/") || !ast.FileExports(file) {
			return
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch n := node.(type) {
			case *ast.BlockStmt:
				return false
			case *ast.FuncDecl:
				return n.Recv == nil || receiverIsExported(n.Recv.List[0].Type)
			case *ast.SelectorExpr:
				if from, ok := n.X.(*ast.Ident); ok && internal[from.Name] {
					t.Errorf("%s exports something that names %s.%s", name, from.Name, n.Sel.Name)
				}
			}
			return true
		})
	})
}

func receiverIsExported(receiver ast.Expr) bool {
	if pointer, ok := receiver.(*ast.StarExpr); ok {
		receiver = pointer.X
	}
	name, ok := receiver.(*ast.Ident)
	return !ok || name.IsExported()
}
