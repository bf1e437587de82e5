package quality

import (
	"signalbox/engine/lines"
)

// A Metric is one way to measure a pack. Its values lie from 0 to 1.
type Metric struct {
	Key   string // in JSON
	Title string

	classes []func(*outcome) bool  // the turns that count; each class has an equal say
	hit     func(*outcome) bool    // for a share
	rank    func(*outcome) float64 // for an AUC, of the first class over the second
}

// The metrics.
var (
	BalancedAccuracy = share("balancedAccuracy", "balanced accuracy", rightGroup, isSimple, isComplex)
	ComplexRecall    = share("complexRecall", "complex turns to primary", rightGroup, isComplex)
	SimpleRecall     = share("simpleRecall", "simple turns to regular", rightGroup, isSimple)
	SameStays        = share("sameStays", "same turns that stay", rightGroup, func(o *outcome) bool { return o.label == labelSame && o.couldStay })
	Accuracy         = share("accuracy", "accuracy", rightGroup, func(o *outcome) bool { return isSimple(o) || isComplex(o) })
	RegularShare     = share("regularShare", "all turns to regular", func(o *outcome) bool { return !o.primary() }, anyTurn)
	DifficultyAUC    = ranking("auc", "AUC of difficulty", func(o *outcome) float64 { return o.difficulty }, isComplex, isSimple)
	FailedLow        = share("failedLow", "failed stages scored low", (*outcome).scoredLow, afterFailure)
	GoodLow          = share("goodLow", "good stages scored low", (*outcome).scoredLow, afterSuccess)
	CompetenceAUC    = ranking("stageAuc", "AUC of competence", func(o *outcome) float64 { return o.competence }, afterSuccess, afterFailure)
	Assessments      = share("assessments", "assessments as labelled", func(o *outcome) bool { return o.agreed }, func(o *outcome) bool { return o.assessment != "" })

	stageAccuracy = share("stageAccuracy", "balanced accuracy on stages", func(o *outcome) bool { return o.scoredLow() == afterFailure(o) }, afterFailure, afterSuccess)
	askedShare    = share("asked", "turns asked", func(o *outcome) bool { return o.asked }, anyTurn)

	metrics = []*Metric{BalancedAccuracy, ComplexRecall, SimpleRecall, SameStays, Accuracy, RegularShare, DifficultyAUC, FailedLow, GoodLow, CompetenceAUC, Assessments}
)

func share(key, title string, hit func(*outcome) bool, classes ...func(*outcome) bool) *Metric {
	return &Metric{Key: key, Title: title, classes: classes, hit: hit}
}

func ranking(key, title string, rank func(*outcome) float64, positive, negative func(*outcome) bool) *Metric {
	return &Metric{Key: key, Title: title, classes: []func(*outcome) bool{positive, negative}, rank: rank}
}

func anyTurn(*outcome) bool        { return true }
func isSimple(o *outcome) bool     { return o.label == labelSimple }
func isComplex(o *outcome) bool    { return o.label == labelComplex }
func afterFailure(o *outcome) bool { return o.lastStage == stageFailure }
func afterSuccess(o *outcome) bool { return o.lastStage == stageSuccess }

func rightGroup(o *outcome) bool {
	right, _ := o.groupRight()
	return right
}

// sample returns what the metric observes of some outcomes.
func (m *Metric) sample(outcomes []*outcome, cluster func(*conversation) string) sample {
	s := make(sample, len(m.classes))
	for i, inClass := range m.classes {
		for _, o := range outcomes {
			if inClass(o) {
				s[i] = append(s[i], observation{m.value(o), o.weight, cluster(o.of)})
			}
		}
	}
	return s
}

func (m *Metric) value(o *outcome) float64 {
	switch {
	case m.rank != nil:
		return m.rank(o)
	case m.hit(o):
		return 1
	}
	return 0
}

// A Figure is the value of a metric. An AUC has no Interval.
type Figure struct {
	Value    float64
	Interval *Interval
}

// Figures holds each metric that the labels define.
type Figures map[*Metric]Figure

func measure(outcomes []*outcome, metrics ...*Metric) Figures {
	figures, cluster := Figures{}, clustersOf(outcomes)
	for _, m := range metrics {
		switch s := m.sample(outcomes, cluster); {
		case s.empty():
		case m.rank != nil:
			figures[m] = Figure{Value: auc(s[0], s[1])}
		default:
			value, interval := s.share()
			figures[m] = Figure{value, &interval}
		}
	}
	return figures
}

// clustersOf returns the key under which turns count as one draw. A few sources
// can't show how sources differ, so then it is the conversation.
func clustersOf(outcomes []*outcome) func(*conversation) string {
	const fewSources = 5
	sources := map[string]bool{}
	for _, o := range outcomes {
		sources[o.of.source] = true
	}
	if len(sources) < fewSources {
		return byOpening
	}
	return bySource
}

// MarshalJSON gives each metric's value under its key, or null, and the intervals under "intervals".
func (f Figures) MarshalJSON() ([]byte, error) {
	flat := struct {
		Values    map[string]*float64  `json:",embed"`
		Intervals map[string]*Interval `json:"intervals"`
	}{map[string]*float64{}, map[string]*Interval{}}
	for _, m := range metrics {
		flat.Values[m.Key] = nil
	}
	for m, figure := range f {
		flat.Values[m.Key] = &figure.Value
		if figure.Interval != nil {
			flat.Intervals[m.Key] = figure.Interval
		}
	}
	return lines.Encode(flat), nil
}
