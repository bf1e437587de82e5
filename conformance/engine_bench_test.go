package conformance_test

import (
	"fmt"
	"testing"

	"signalbox/engine"
	"signalbox/engine/packtest"
)

// BenchmarkAnswer times decoding, deciding and encoding, without HTTP.
func BenchmarkAnswer(b *testing.B) {
	run := func(name string, e *engine.Engine, contract engine.Contract, generate func(generator) []byte) {
		b.Run(name, func(b *testing.B) {
			g, bodies := newGenerator(1), make([][]byte, 64)
			for i := range bodies {
				bodies[i] = generate(g)
			}
			b.SetBytes(int64(len(bodies[0])))
			b.ReportAllocs()
			var answer []byte
			for i := 0; b.Loop(); i++ {
				answer = e.Answer(engine.Parse(contract, bodies[i%len(bodies)], packtest.BaseNow, "")).AppendJSON(answer[:0])
			}
		})
	}
	routing := func(g generator) []byte { return g.routing(packtest.BaseNow) }
	run("routing", defaultEngine(b), engine.Routing, routing)
	run("routing-rego", regoTwin(b), engine.Routing, routing)
	for _, rounds := range []int{0, 5, 128} {
		run(fmt.Sprint("rounds-", rounds), defaultEngine(b), engine.Branch, func(g generator) []byte { return g.conversation(rounds) })
	}
	for _, rounds := range []int{5, 128} {
		run(fmt.Sprint("mixed-", rounds), defaultEngine(b), engine.Branch, func(g generator) []byte { return g.mixed().conversation(rounds) })
	}
}
