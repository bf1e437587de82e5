package engine_test

import (
	"fmt"
	"log"

	"signalbox/engine"
	"signalbox/engine/codec/hiroute"
	"signalbox/engine/packtest"
	"signalbox/engine/routing"
	"signalbox/rules"
)

func ExampleEngine_Route() {
	e, err := engine.Default()
	if err != nil {
		log.Fatal(err)
	}
	request, problems := routing.Decode(packtest.BaseRequest)
	if problems != nil {
		log.Fatal(problems)
	}
	for _, request.Now = range []int64{1800000000, 1800000600} {
		result := e.Route(*request, "").Answer
		fmt.Println(result.Decision, result.Route.Model, result.Reasons)
	}
	// Output:
	// RECOMMEND heron-4.0 []
	// HOLD heron-4.0 [SNAPSHOT_STALE]
}

func ExampleEngine_Decide() {
	e, err := engine.Default()
	if err != nil {
		log.Fatal(err)
	}
	conversation, problems := hiroute.Decode([]byte(`{
		"route": {"kind": "smart_saving", "groups": ["regular", "primary"]},
		"latest_user": [{"kind": "text", "text": "Why does the importer hang now and then?"}],
		"visible_conversation": [], "history_partial": false, "preceding_stage": null}`))
	if problems != nil {
		log.Fatal(problems)
	}
	fmt.Println(e.Decide(conversation).Answer.Group)
	// Output: primary
}

func ExampleCompile() {
	_, err := engine.Compile(rules.Parse(rules.Files{
		rules.NewFile("freeze.yaml", []byte("point: routing.holds\nrules:\n- {id: freeze, when: task.writeRequierd, then: FREEZE}")),
		rules.NewFile("pack.yaml", []byte("{format: 1, name: team, revision: r1, extends: default, files: [freeze.yaml]}")),
	}))
	fmt.Println(err)
	// Output:
	// freeze.yaml:3:27: unknown field "writeRequierd"; did you mean "writeRequired"?
	//   | - {id: freeze, when: task.writeRequierd, then: FREEZE}
	//   |                           ^
}

func ExampleDecision_Explain() {
	e, err := engine.Default()
	if err != nil {
		log.Fatal(err)
	}
	d := e.Answer(engine.Parse(engine.Routing, packtest.BaseRequest, 1800000600, ""))
	for _, point := range d.Explain().Points {
		for _, rule := range point.Fired {
			fmt.Println(point.Name, rule.ID, rule.Then, rule.Read[0].Name, rule.Read[0].Value)
		}
	}
	// Output: routing.holds snapshot-too-old SNAPSHOT_STALE now 1800000600
}

func ExampleRequest_WithContext() {
	e, err := engine.Compile(rules.Parse(rules.Files{
		rules.NewFile("pack.yaml", []byte(`{format: 1, name: org, revision: r1, extends: default, files: [teams.yaml],
  context: {team: {type: string, required: true}}}`)),
		rules.NewFile("teams.yaml", []byte(`{point: routing.holds, rules: [{id: frozen, when: context.team == "payments", then: FREEZE}]}`)),
	}))
	if err != nil {
		log.Fatal(err)
	}
	request := engine.Parse(engine.Routing, packtest.BaseRequest, 1800000000, "")
	fmt.Println(e.Answer(request.WithContext(engine.Context{{Name: "team", Value: "payments"}})).Summary())
	fmt.Println(e.Answer(request).Problems)
	// Output:
	// HOLD workhorse heron-4.0 FREEZE
	// context.team: missing; expected text of 1 to 256 characters
}
