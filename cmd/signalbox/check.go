package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"signalbox/engine"
	"signalbox/engine/inspect"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

func newCheck() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check PACK...",
		Short: "Compile packs, and show every error in them",
		Long: `Compiles each pack and reads its tests, and exits with 1 if there is any problem. A rule
that can never be reached is one. With --prove, so is each of the pack's own routing rules
that no valid request can fire, and each that errs on some request.

It also notes, without failing, what a pack loosens of the layers under it, final rules
that trust a policy which anyone can write, and rules that start or end within two weeks.`,
		Example: `  signalbox check my-rules
  signalbox check --baseline org --format github teams/*`,
		Args: arguments(1, -1),
	}
	format := formatFlag(cmd, "the form of the report; github annotates a pull request", "text", "json", "github")
	clock := dateFlag(cmd, "judge the rules' dates as at this")
	guardFlags(cmd)
	prover := proveFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		g, err := loadGuard(cmd)
		if err != nil {
			return err
		}
		return eachPack(cmd, args, format, func(name string) error {
			review, err := reviewPack(name, g, time.Unix(clock.now(), 0), prover)
			if err != nil {
				return err
			}
			switch format.value {
			case "json":
				printJSON(cmd, review)
			case "github":
				annotateReview(cmd, review)
			default:
				printReview(cmd, review)
			}
			if !review.OK {
				return exitNo
			}
			return nil
		})
	}
	return cmd
}

// eachPack runs a command on each pack, whatever came of those before, and gives the worst of their
// exit codes. Several packs each get a heading or, in JSON, a line.
func eachPack(cmd *cobra.Command, names []string, format *choice, run func(name string) error) error {
	if len(names) == 1 {
		return run(names[0])
	}
	var worst exit
	var failed []string
	for _, name := range names {
		if format.value != "json" {
			printLine(cmd, "== %s", name)
		}
		err := run(name)
		code, said := errors.AsType[exit](err)
		if err != nil && !said {
			code = exitTrouble
			cmd.PrintErrf("signalbox: %s: %s\n", printable(name), explainError(err))
		}
		if err != nil {
			worst, failed = max(worst, code), append(failed, name)
		}
	}
	switch {
	case format.value == "json":
	case failed == nil:
		cmd.Printf("All %d packs pass.\n", len(names))
	default:
		printLine(cmd, "Failed: %s (%d of %d packs)", strings.Join(failed, ", "), len(failed), len(names))
	}
	return worst.err()
}

// A review is what check finds.
type review struct {
	packtest.Review
	Notes []rules.Note `json:"notes"`
	Pack  string       `json:"pack"` // as it was named
	Proof *packProof   `json:"proof,omitzero"`
}

// reviewPack's error is for a pack that can't be read, or that misses its pin or its signature.
func reviewPack(name string, g *guard, now time.Time, prover func(*engine.Engine) (*packProof, error)) (*review, error) {
	opened, err := rules.Open(name, g.demands)
	if problems, ok := errors.AsType[rules.Problems](err); ok {
		return &review{Review: packtest.Review{Problems: problemsFromHere(problems)}, Pack: name}, nil
	} else if err != nil {
		return nil, err
	}
	e, checked := packtest.Check(opened.Pack, g.baseline)
	r := &review{Review: *checked, Notes: opened.Pack.Notes(now), Pack: name}
	if e != nil {
		r.Notes = inspect.Notes(e, now)
	}
	if r.Proof, err = prover(e); err != nil {
		return nil, err
	} else if r.Proof != nil {
		r.Problems, r.Notes = append(r.Problems, r.Proof.problems...), append(r.Notes, r.Proof.notes...)
		r.OK = len(r.Problems) == 0
	}
	r.Problems = problemsFromHere(r.Problems)
	for i := range r.Notes {
		r.Notes[i].Path = fromHere(r.Notes[i].Path)
	}
	return r, nil
}

func (r *review) verdict() string {
	if !r.OK {
		return plural(len(r.Problems), "problem")
	}
	return fmt.Sprintf("is sound: %s, %s.", plural(r.Rules, "rule"), plural(r.Tests, "test"))
}

func printReview(cmd *cobra.Command, r *review) {
	if !r.OK {
		cmd.Printf("%v\n%s\n", r.Problems, r.verdict())
		return
	}
	printLine(cmd, "%s %s %s", r.Name, r.Revision, r.verdict())
	if r.Proof != nil {
		cmd.Println(r.Proof.summary())
	}
	list := func(title string, items []string) {
		if len(items) > 0 {
			printLine(cmd, "%s: %s", title, strings.Join(items, ", "))
		}
	}
	list("Extends", r.Extends)
	list("Disables", r.Disabled)
	list("Replaces", r.Replaced)
	list("Hides behind its own rules", r.Hidden)
	list("Reviewed policies", r.Policies)
	for _, note := range r.Notes {
		printLine(cmd, "note: %s:%d: %s", note.File, note.Line, note.Message)
	}
	cmd.Println(r.Digest)
}

func annotateReview(cmd *cobra.Command, r *review) {
	annotateProblems(cmd, r.Problems)
	if !r.OK {
		cmd.Println(r.verdict())
		return
	}
	for _, note := range r.Notes {
		level := "notice"
		if note.Kind == rules.Loosened {
			level = "warning"
		}
		annotate(cmd, level, note.Problem)
	}
	cmd.Println("The pack", r.verdict())
}
