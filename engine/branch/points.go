package branch

import (
	"slices"

	"signalbox/engine/contract"
)

var (
	said = []string{"latest", "stage", "history", "offer"}
	pair = &contract.Point{
		Name: "branch.pair", Combine: contract.First, Check: contract.OneOf(asGroups, asTopics), Occasional: true, Reads: []string{"pair"},
		Doc: "Gives groups if two offered branches are the cheap and the strong one, and topics if they are kinds of work; topics if no rule fires. " +
			"It is asked only of the branches shape, when some branch says that it is cheap or strong.",
	}
	competence = &contract.Point{
		Name: "branch.competence", Combine: contract.Sum, Optional: true, Occasional: true, Reads: said,
		Doc: "Gives the preceding stage's score. If no rule fires, the stage holds no evidence and is not assessed.",
	}
	difficulty = &contract.Point{
		Name: "branch.difficulty", Combine: contract.Sum, Reads: said,
		Doc: "Gives how likely the task is to need the primary group.",
	}
	category = &contract.Point{
		Name: "branch.category", Combine: contract.First, Filtered: true, Reads: slices.Concat(said, []string{"competence", "difficulty"}),
		Doc: "Gives a category. A rule that names one not on offer is passed over; if none fires, it is offer.default.",
	}
	group = &contract.Point{
		Name: "branch.group", Combine: contract.First, Check: contract.OneOf(Regular, Primary), Reads: slices.Concat(category.Reads, []string{"category"}),
		Doc: "Gives regular or primary; primary if no rule fires. A category with one group takes regular, and no rule is asked.",
	}
	judge = &contract.Point{
		Name: "branch.judge", Combine: contract.First, Check: contract.OneOf(Ask, Keep), Occasional: true,
		Reads: slices.Concat(group.Reads, []string{"group", "groupRule"}),
		Doc: "Gives ask to put the turn to a judge, or keep to hold it back even from a sample; keep if no rule fires, though it may then be sampled. " +
			"It is asked only when there is a judge, and only about a choice that an advisory rule made, or that none did.",
	}
)
