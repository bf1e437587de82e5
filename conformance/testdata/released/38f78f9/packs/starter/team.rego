package team

sensitive_write_unowned if {
	input.task.sensitiveInvariants
	input.task.writeRequired
	input.runtime.role != "owner"
}
