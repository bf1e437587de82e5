package judge

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"

	"signalbox/engine"
	"signalbox/engine/branch"

	"github.com/sony/gobreaker/v2"
	"golang.org/x/time/rate"
)

// The defaults of a Config.
const (
	// DefaultTimeout is HiRoute's shortest deadline, less the time to log an answer and send it.
	DefaultTimeout     = 3*time.Second - 100*time.Millisecond
	DefaultMaxInFlight = 32
	DefaultPerMinute   = 600
)

const (
	maxFailures  = 5 // in a row, before the judge is left alone
	defaultPause = 15 * time.Second
)

// A Config says where the judge is, and how much may be asked of it. A zero stands for the default.
type Config struct {
	URL         string
	Header      http.Header // the judge's own credential
	Timeout     time.Duration
	Sample      float64 // the share to ask about of the turns for which no rule of branch.judge fires
	MaxInFlight int
	PerMinute   int
	Pause       time.Duration // after it has kept failing, until one call is tried
	Logger      *slog.Logger  // is told when it starts and stops failing
}

// A Judge puts turns to another service. It is safe for concurrent use.
type Judge struct {
	config   Config
	client   *client
	limits   limits
	breaker  *gobreaker.CircuitBreaker[*engine.Decision]
	warnings rate.Sometimes
}

// New checks a Config, and opens no connection.
func New(c Config) (*Judge, error) {
	switch {
	case !(c.Sample >= 0 && c.Sample <= 1):
		return nil, errors.New("the sample is not a share from 0 to 1")
	case c.Timeout < 0 || c.MaxInFlight < 0 || c.PerMinute < 0:
		return nil, errors.New("a timeout or a limit is negative")
	}
	c.Timeout, c.Pause = cmp.Or(c.Timeout, DefaultTimeout), cmp.Or(c.Pause, defaultPause)
	c.MaxInFlight, c.PerMinute = cmp.Or(c.MaxInFlight, DefaultMaxInFlight), cmp.Or(c.PerMinute, DefaultPerMinute)
	c.Logger = cmp.Or(c.Logger, slog.New(slog.DiscardHandler))
	client, err := newClient(c)
	if err != nil {
		return nil, err
	}
	j := &Judge{config: c, client: client, limits: limits{maxInFlight: c.MaxInFlight, perMinute: c.PerMinute}}
	j.warnings.Interval = 10 * time.Second
	j.breaker = gobreaker.NewCircuitBreaker[*engine.Decision](gobreaker.Settings{
		Timeout:     c.Pause,
		ReadyToTrip: func(counts gobreaker.Counts) bool { return counts.ConsecutiveFailures >= maxFailures },
		IsExcluded: func(err error) bool { // these say nothing of the judge's health
			return err != nil && slices.Contains([]string{Busy, Limited, Abandoned}, resultOf(err))
		},
		OnStateChange: func(_ string, from, to gobreaker.State) {
			if from == gobreaker.StateClosed {
				c.Logger.Error("the judge keeps failing, so the rules decide alone", "retry", c.Pause.String())
			} else if to == gobreaker.StateClosed {
				c.Logger.Info("the judge answers again")
			}
		},
	})
	return j, nil
}

// Timeout is how long a caller waits for the judge.
func (j *Judge) Timeout() time.Duration { return j.config.Timeout }

// Ask puts a turn to the judge if the rules say so, and returns the decision to
// give: the judge's if it is valid and in time, and else d. The Opinion is nil
// if the turn was not put to it, as with a nil Judge.
//
// Body is the request as it came, and header the caller's, none of which is
// passed on. Ask sets d's Referral, so call it before d is shared.
func (j *Judge) Ask(ctx context.Context, d *engine.Decision, body []byte, header http.Header) (*engine.Decision, *Opinion) {
	if j == nil || d.Contract != engine.Branch || !d.Answered() || header.Get(AskedHeader) != "" {
		return d, nil
	}
	o := &Opinion{Asked: ByRule, Result: Answered, Rules: ChoiceOf(d.Answer.(*branch.Answer))}
	switch verdict := d.Refer().Verdict; {
	case verdict == branch.Sure && rand.Float64() < j.config.Sample:
		o.Asked, o.Rate = BySample, j.config.Sample
	case verdict != branch.Ask:
		return d, nil
	}
	start := time.Now()
	judged, err := j.breaker.Execute(func() (*engine.Decision, error) { return j.call(ctx, d, body) })
	o.Millis = float64(time.Since(start).Microseconds()) / 1000
	if err != nil {
		o.Result, o.Why = resultOf(err), err.Error()
		if o.Result == Suspended {
			o.Why = "it has kept failing"
		}
		if o.Called() {
			j.warnings.Do(func() { j.config.Logger.Warn("the judge gave no answer", "result", o.Result, "why", o.Why) })
		}
		return d, o
	}
	o.Theirs, o.Answer = new(ChoiceOf(judged.Answer.(*branch.Answer))), judged.AppendLogged(nil)
	return judged, o
}

func (j *Judge) call(ctx context.Context, d *engine.Decision, body []byte) (*engine.Decision, error) {
	if err := j.limits.enter(len(body), time.Now()); err != nil {
		return nil, err
	}
	defer j.limits.leave(len(body))
	ctx, cancel := context.WithTimeout(ctx, j.config.Timeout)
	defer cancel()
	answer, err := j.client.post(ctx, body)
	if err != nil {
		return nil, err
	}
	judged, err := d.Adopt(answer)
	if err != nil {
		return nil, &failure{Invalid, err.Error()}
	}
	return judged, nil
}

func resultOf(err error) string {
	if f, ok := errors.AsType[*failure](err); ok {
		return f.result
	}
	return Suspended // any other error is the breaker's
}
