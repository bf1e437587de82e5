package smt

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"
)

// ErrGaveUp says that the solver found no answer to one question. It may still answer others.
var ErrGaveUp = errors.New("the solver gave up")

// A Solver is a z3 process. After any error but ErrGaveUp the process is gone, and every question fails alike.
type Solver struct {
	terms   *Terms
	timeout time.Duration
	ctx     context.Context //nolint:containedctx // it is the life of the process
	cancel  context.CancelCauseFunc
	process *exec.Cmd
	stdin   io.Writer
	stdout  io.Reader
	pushed  bool // the last question was put after a push
}

// Start runs a solver for questions about some terms. It is killed when ctx
// ends, or if it takes longer than timeout over one question. Close it after use.
func Start(ctx context.Context, program string, timeout time.Duration, terms *Terms) (*Solver, error) {
	s := &Solver{terms: terms, timeout: timeout}
	s.ctx, s.cancel = context.WithCancelCause(ctx)
	s.process = exec.CommandContext(s.ctx, program, "-in", "-smt2", "-memory:4096")
	killWithChildren(s.process)
	stdin, inErr := s.process.StdinPipe()
	stdout, outErr := s.process.StdoutPipe()
	if err := errors.Join(inErr, outErr, s.process.Start()); err != nil {
		s.cancel(err)
		return nil, err
	}
	s.stdin, s.stdout = stdin, stdout
	context.AfterFunc(s.ctx, func() { _ = stdout.Close() }) // a child of the solver's may hold it open
	if err := s.selfTest(); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// selfTest asks two questions whose answers are known, so that a program which says the same to everything proves nothing.
func (s *Solver) selfTest() error {
	if _, err := s.exchange("(set-option :pp.decimal true)(set-option :pp.decimal_precision 30)"); err != nil {
		return err
	}
	ts := s.terms
	x := ts.Variable(Int)
	doubleIs := func(n int64) Question { return Question{Assert: []*Term{ts.Equal(ts.Add(x, x), ts.Int(n))}} }
	even, evenErr := s.Solve(doubleIs(14))
	odd, oddErr := s.Solve(doubleIs(15))
	switch {
	case evenErr != nil:
		return evenErr
	case oddErr != nil:
		return oddErr
	case even == nil || even.Value(x) != ts.Int(7) || odd != nil:
		return errors.New("the solver gave a wrong answer to a simple question")
	}
	return nil
}

// Close ends the process, and waits for it.
func (s *Solver) Close() {
	s.cancel(errors.New("the solver was closed"))
	_ = s.process.Cancel() // Wait may skip that if the solver has ended, and its children may not have
	_ = s.process.Wait()   // it was killed
}

// Solve returns a model of a question, or nil if it has none.
func (s *Solver) Solve(q Question) (*Model, error) {
	softTimeout := s.timeout / 2 // z3 needs time to notice, and is killed if it doesn't
	if q.Prefer != nil {
		softTimeout /= 2
	}
	script := newScript(q)
	reply, err := s.exchange(fmt.Sprintf("%s(set-option :timeout %d)\n%s(check-sat)", s.forget(script.simple), max(softTimeout.Milliseconds(), 1), script))
	switch {
	case err != nil:
		return nil, err
	case reply == "unsat":
		return nil, nil
	case reply == "unknown" || strings.HasPrefix(reply, "(error") && strings.Contains(reply, "canceled"):
		return nil, ErrGaveUp
	case reply != "sat":
		return nil, s.refuse(reply)
	case len(script.shown) == 0:
		return &Model{}, nil
	}
	if reply, err = s.exchange(script.valuesCommand()); err != nil {
		return nil, err
	}
	if m := script.readModel(s.terms, reply); m != nil {
		return m, nil
	}
	return nil, s.refuse(reply)
}

// forget returns the commands that drop the last question. A reset takes longer than a simple
// question does. The others need one, since z3 doesn't use its best tactics after a push.
func (s *Solver) forget(simple bool) string {
	commands := "(reset)"
	if simple && s.pushed {
		commands = "(pop 1)"
	}
	if s.pushed = simple; simple {
		commands += "(push 1)"
	}
	return commands
}

func (s *Solver) refuse(reply string) error {
	s.cancel(fmt.Errorf("the solver printed %.80q, which is no answer", reply))
	return context.Cause(s.ctx)
}

const (
	endOfReply = "end-of-reply"
	maxReply   = 64 << 20
)

// exchange sends commands, and returns all that they print.
func (s *Solver) exchange(commands string) (string, error) {
	timer := time.AfterFunc(s.timeout, func() { s.cancel(fmt.Errorf("the solver gave no answer within %v", s.timeout)) })
	defer timer.Stop()
	go func() { _, _ = io.WriteString(s.stdin, commands+`(echo "`+endOfReply+"\")\n") }() // a failure shows in the reply
	var reply strings.Builder
	for lines := bufio.NewReader(io.LimitReader(s.stdout, maxReply)); s.ctx.Err() == nil; {
		line, err := lines.ReadString('\n')
		if strings.Trim(line, "\"\r\n") == endOfReply {
			return strings.TrimSpace(reply.String()), nil
		}
		reply.WriteString(line)
		if err != nil && reply.Len() > 0 {
			return "", s.refuse(strings.TrimSpace(reply.String()))
		} else if err != nil {
			s.cancel(errors.New("the solver ended without an answer"))
		}
	}
	return "", context.Cause(s.ctx)
}
