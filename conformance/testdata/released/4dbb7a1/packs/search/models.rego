package models

heron_for_ranking if {
	input.context.repository == "ranking"
	glob.match("heron*", [], input.route.model)
}
