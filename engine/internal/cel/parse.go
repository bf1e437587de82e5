package cel

import (
	"runtime"
	"sync"

	"github.com/google/cel-go/cel"

	"signalbox/rules"
)

// Trees holds the syntax tree of each of some expressions.
type Trees map[rules.Text]func() (*cel.Ast, *cel.Issues)

// Parse starts to parse expressions on every core, in order. That is most of the
// work of compiling them, and needs nothing that the pack declares.
func Parse(sources []rules.Text) Trees {
	trees, waiting := make(Trees, len(sources)), make(chan func() (*cel.Ast, *cel.Issues), len(sources))
	for _, source := range sources {
		trees[source] = sync.OnceValues(parsing(source))
		waiting <- trees[source]
	}
	close(waiting)
	for range min(runtime.GOMAXPROCS(0), len(sources)) {
		go func() {
			for parse := range waiting {
				_, _ = parse()
			}
		}()
	}
	return trees
}

func parsing(source rules.Text) func() (*cel.Ast, *cel.Issues) {
	return func() (*cel.Ast, *cel.Issues) { return parseText(source.Value) }
}

// parse returns nil if it has reported a problem.
func (s *Scope) parse(source rules.Text) *cel.Ast {
	parse, started := s.trees[source]
	if !started {
		parse = parsing(source)
	}
	delete(s.trees, source) // the checker changes a tree, and a YAML alias can give a source twice
	parsed, issues := parse()
	if issues.Err() != nil {
		s.reportSyntax(source, issues.Errors()[0]) // the rest follow from the first
		return nil
	}
	return parsed
}
