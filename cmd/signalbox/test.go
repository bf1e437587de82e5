package main

import (
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"signalbox/engine/packtest"
)

func newTest() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "test DIR",
		Short: "Run a pack's own tests",
		Long: `Runs the *_test.yaml files of a pack, shows each difference, and lists the pack's
own rules that no test fired. Exits with 1 if a test fails or coverage is too low.`,
		Example: "  signalbox test my-rules\n  signalbox test --min-coverage 100 --junit report.xml my-rules",
		Args:    arguments(1, 1),
	}
	least := cmd.Flags().Float64("min-coverage", 0, "fail unless the tests fire this `PERCENT` of the pack's own rules")
	writeJUnit := junitFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !(*least >= 0 && *least <= 100) {
			return errors.New("--min-coverage: expected a percent from 0 to 100")
		}
		e, err := loadPack(args[0])
		if err != nil {
			return err
		}
		report, err := packtest.Run(e)
		if err != nil {
			return err
		}
		cmd.Print(report.Results.Failures())
		for _, rule := range report.Unfired {
			cmd.Println(printable(fmt.Sprintf("no test fires %s (%s)", rule.ID, rule.At)))
		}
		cmd.Printf("coverage: %.0f%%, %d of %s\n", math.Floor(report.Coverage()), len(report.Rules)-len(report.Unfired), plural(len(report.Rules), "rule"))
		cmd.Println(report.Results.Summary())
		if err := writeJUnit(report.Results); err != nil {
			return err
		}
		if report.Coverage() < *least {
			cmd.Printf("coverage is below the minimum of %g%%\n", *least)
			return exitNo
		}
		return failIfAny(report.Results)
	}
	return cmd
}

func failIfAny(results packtest.Results) error {
	if _, failed, _ := results.Count(); failed > 0 {
		return exitNo
	}
	return nil
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
