package engine_test

import (
	"fmt"
	"log"

	"signalbox/engine"
	"signalbox/engine/branch"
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
		result := e.Route(*request, "").Routing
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
	conversation, problems := branch.Decode([]byte(`{
		"route": {"kind": "smart_saving", "groups": ["regular", "primary"]},
		"latest_user": [{"kind": "text", "text": "Why does the importer hang now and then?"}],
		"visible_conversation": [], "history_partial": false, "preceding_stage": null}`))
	if problems != nil {
		log.Fatal(problems)
	}
	fmt.Println(e.Decide(conversation).Branch.Group)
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
