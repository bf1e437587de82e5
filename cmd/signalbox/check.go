package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"signalbox/engine"
	"signalbox/engine/packtest"
	"signalbox/rules"
)

func newCheck() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check PACK",
		Short: "Compile a pack, and show every error in it",
		Long: `Compiles a pack and reads its tests, and exits with 1 if there is any problem. A rule
that can never be reached is one.

It also lists, without failing, what the pack loosens of the layers under it, the retired
names that it uses, and the rules that have ended, or start or end within two weeks.`,
		Example: `  signalbox check my-rules
  signalbox check --baseline org --format github teams/payments`,
		Args: arguments(1, 1),
	}
	format := formatFlag(cmd, "the form of the report; github annotates a pull request", "text", "json", "github")
	baseline := cmd.Flags().String("baseline", "", "refuse a pack that doesn't inherit this `PACK`")
	clock := dateFlag(cmd, "judge the rules' dates as at this")
	trust := trustFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		demands, err := trust()
		if err != nil {
			return err
		}
		if *baseline != "" {
			e, err := engine.Open(*baseline, rules.Demands{})
			if err != nil {
				return fmt.Errorf("--baseline: %w", err)
			}
			demands.Baseline = e.Pack()
		}
		review, err := reviewPack(args[0], demands, time.Unix(clock.now(), 0))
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
	}
	return cmd
}

// A review is what check finds.
type review struct {
	packtest.Review
	Notes []rules.Note `json:"notes"`
}

// reviewPack reports a missing baseline among the pack's other problems. Its error is for a pack that can't be read.
func reviewPack(name string, demands rules.Demands, now time.Time) (*review, error) {
	opened, err := rules.Open(name, rules.Demands{Trusted: demands.Trusted})
	if problems, ok := errors.AsType[rules.Problems](err); ok {
		return &review{Review: packtest.Review{Problems: problemsFromHere(problems)}}, nil
	} else if err != nil {
		return nil, err
	}
	pack := opened.Pack
	_, checked := packtest.Check(pack)
	r := &review{*checked, pack.Notes(now)}
	manifests := pack.Files.OfKind(rules.ManifestFile)
	if err := demands.Check(pack); err != nil && len(manifests) > 0 {
		r.OK, r.Problems = false, append(r.Problems, manifests[0].At(0, 0).Problem(err.Error()))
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
