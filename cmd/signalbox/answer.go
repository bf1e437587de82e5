package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"signalbox/engine"
	"signalbox/engine/lines"
	"signalbox/engine/routing"
	"signalbox/server"
	"signalbox/server/judge"
)

// An answerer is what evaluate and decide share: requests in, answers out.
type answerer struct {
	contract       engine.Contract
	explain, lines bool
	format         *choice
	clock          *clock
	policy         string
	readContext    func() (engine.Context, error)

	context   engine.Context
	engine    *engine.Engine
	judge     *judge.Judge // nil if there is none
	limit     int64
	forPeople bool
}

func newAnswerer(cmd *cobra.Command, contract engine.Contract) *answerer {
	a := &answerer{contract: contract, clock: nowFlag(cmd)}
	cmd.RunE = a.run
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			return fmt.Errorf("%s takes no arguments, and reads standard input: %s < FILE", cmd.Name(), cmd.CommandPath())
		}
		return nil
	}
	packFlags(cmd)
	limitFlag(cmd, contract)
	a.readContext = contextFlag(cmd, "the request, unless its line has a value for it")
	cmd.Flags().BoolVar(&a.explain, "explain", false, "show the rules that fired, and the values that they read")
	cmd.Flags().BoolVar(&a.lines, "lines", false, "read and answer JSON Lines, in order; the exit code is the worst one")
	a.format = formatFlag(cmd, "the form of --explain; auto is text on a terminal", "auto", "text", "json")
	return a
}

// output is the answers to some requests.
type output struct {
	stdout, stderr []byte
	worst          exit
}

func (a *answerer) run(cmd *cobra.Command, _ []string) error {
	if a.lines {
		collectLess()
	} else {
		collectLate()
	}
	if err := a.prepare(cmd); err != nil {
		return err
	}
	var worst exit
	answered := false
	emit := func(out *output) error {
		worst, answered = max(worst, out.worst), answered || len(out.stdout) > 0
		cmd.PrintErr(string(out.stderr))
		_, err := cmd.OutOrStdout().Write(out.stdout)
		return err
	}
	var err error
	if a.lines {
		err = lines.Map(cmd.InOrStdin(), int(a.limit), a.answerLine, emit)
	} else {
		err = a.answerOne(cmd.InOrStdin(), emit)
	}
	if err != nil {
		return err
	}
	if !answered {
		cmd.PrintErrln("signalbox: the input is empty")
		return exitTrouble
	}
	return worst.err()
}

func (a *answerer) prepare(cmd *cobra.Command) error {
	s, err := loadSettings(cmd)
	if err != nil {
		return err
	}
	if err := s.refuseLog(cmd); err != nil {
		return err
	}
	a.limit, err = s.limit(a.contract)
	if err != nil {
		return err
	}
	a.context, err = a.readContext()
	if err != nil {
		return err
	}
	if cmd.Flag("judge") != nil {
		a.judge, err = s.judge(nil)
		if err != nil {
			return err
		}
	}
	a.forPeople = a.format.value == "text" || a.format.value == "auto" && isTerminal(cmd.OutOrStdout())
	a.engine, err = s.load()
	return err
}

func (a *answerer) tooLarge() engine.Request {
	return engine.Invalid(a.contract, fmt.Sprintf("expected a request of at most %d bytes", a.limit))
}

func (a *answerer) answerOne(in io.Reader, emit func(*output) error) error {
	body, err := io.ReadAll(io.LimitReader(in, a.limit+1))
	if err != nil {
		return err
	}
	var out output
	if int64(len(body)) > a.limit {
		a.answer(&out, a.tooLarge(), nil, 0)
	} else {
		a.answer(&out, engine.ParseAny(a.contract, body, a.clock.now(), a.policy), body, 0)
	}
	return emit(&out)
}

func (a *answerer) answerLine(out *output, line lines.Line) {
	if line.TooLong {
		a.answer(out, a.tooLarge(), nil, line.Number)
	} else {
		a.answer(out, engine.ParseLine(a.contract, line.Data, a.clock.now(), a.policy), line.Data, line.Number)
	}
}

func (a *answerer) answer(out *output, request engine.Request, input []byte, line int) {
	d := a.engine.Answer(request.WithContext(engine.FillContext(request.Context(), a.context)))
	complain := func(code exit, cause string) {
		out.worst, out.stderr = max(out.worst, code), append(out.stderr, "signalbox: "...)
		if line > 0 {
			out.stderr = fmt.Appendf(out.stderr, "line %d: ", line)
		}
		out.stderr = fmt.Appendln(out.stderr, printable(cause))
	}
	if a.judge != nil && d.Answered() {
		var trouble error
		d, trouble = askJudge(a.judge, d, input)
		if trouble != nil {
			complain(0, trouble.Error()+"; the rules' answer stands")
		}
	}
	switch {
	case d.Problems != nil:
		complain(exitTrouble, d.Problems.Error())
	case d.Err != nil:
		complain(exitNo, d.Err.Error())
	case d.Outcome() == routing.Hold:
		out.worst = max(out.worst, exitNo)
	}
	switch {
	case a.explain && a.forPeople:
		out.stdout = appendExplanation(out.stdout, d)
	case !d.Answered():
		out.stdout = append(out.stdout, lines.Encode(server.ProblemOf(d))...)
	case a.explain:
		out.stdout = append(out.stdout, lines.Encode(d.Explain())...)
	default:
		out.stdout = d.AppendJSON(out.stdout)
	}
	out.stdout = append(out.stdout, '\n')
}
