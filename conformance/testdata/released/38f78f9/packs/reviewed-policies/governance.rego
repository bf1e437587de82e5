package governance

unreviewed if not input.reviewed

efforts := {
	"builder": input.params.builderEfforts,
	"observer": input.params.observerEfforts,
}

effort_beyond_role if {
	allowed := efforts[input.runtime.role]
	not input.route.effort in allowed
}
