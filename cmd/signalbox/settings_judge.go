package main

import (
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"signalbox/server/judge"
)

func judgeFlags(cmd *cobra.Command) {
	f := cmd.Flags()
	f.String("judge", "", "when the rules say ask, send the conversation to the decision service at this `URL`")
	f.String("judge-header-file", "", "send the headers in this `FILE`, as \"Name: value\", to the judge")
	f.String("judge-timeout", judge.DefaultTimeout.String(), "let the rules' answer stand after this `DURATION`")
	f.String("judge-sample", "0", "also ask about this `SHARE`, from 0 to 1, of the turns that the rules are sure of")
	f.Int("judge-max-in-flight", judge.DefaultMaxInFlight, "have at most `N` calls to the judge at once")
	f.Int("judge-per-minute", judge.DefaultPerMinute, "make at most `N` calls to the judge in a minute")
}

// judge returns the judge that the settings name, or nil. The logger may be nil.
func (s *settings) judge(logger *slog.Logger) (*judge.Judge, error) {
	c := judge.Config{URL: s.Judge, MaxInFlight: s.JudgeMaxInFlight, PerMinute: s.JudgePerMinute, Logger: logger}
	var err error
	c.Timeout, err = parseDuration("judge-timeout", s.JudgeTimeout, time.Millisecond)
	if err != nil {
		return nil, err
	}
	c.Sample, err = strconv.ParseFloat(s.JudgeSample, 64)
	tuned := s.JudgeHeaderFile != "" || c.Sample != 0 || c.Timeout != judge.DefaultTimeout ||
		c.MaxInFlight != judge.DefaultMaxInFlight || c.PerMinute != judge.DefaultPerMinute
	switch {
	case err != nil:
		return nil, errors.New("judge-sample: expected a share from 0 to 1, such as 0.02")
	case c.MaxInFlight < 1 || c.PerMinute < 1:
		return nil, errors.New("judge-max-in-flight and judge-per-minute: expected 1 or more")
	case c.URL == "" && tuned:
		return nil, errors.New("the --judge-… settings need --judge")
	case c.URL == "":
		return nil, nil
	case s.JudgeHeaderFile != "":
		c.Header, err = readHeaderFile(s.JudgeHeaderFile)
		if err != nil {
			return nil, err
		}
	}
	j, err := judge.New(c)
	if err != nil {
		return nil, fmt.Errorf("judge: %w", err)
	}
	return j, nil
}
