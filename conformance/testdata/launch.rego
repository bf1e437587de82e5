# The default pack's launch rules for stock OPA, as the hook's speed baseline.
package launch

policy := input.policy

runtimes := [policy.runtimes[route.runtime] | some route in policy.routes; route.model == input.launch.model]

can_run if {
	some runtime in runtimes
	runtime.enabled
	runtime.expiresAt > input.now
}

reasons contains "POLICY_DISABLED" if not policy.enabled

reasons contains "MODEL_MISMATCH" if count(runtimes) == 0

reasons contains "MODEL_MISMATCH" if {
	some term in policy.deniedModelTerms
	contains(lower(input.launch.model), lower(term))
}

reasons contains "RUNTIME_DISABLED" if {
	not can_run
	some runtime in runtimes
	not runtime.enabled
}

reasons contains "RUNTIME_EXPIRED" if {
	not can_run
	some runtime in runtimes
	runtime.expiresAt <= input.now
}

reasons contains "DELEGATION_LIMIT" if input.launch.depth == null

reasons contains "DELEGATION_LIMIT" if input.launch.depth > policy.limits.maxDepth

reasons contains "QUOTA_UNKNOWN" if null in input.quota

reasons contains "SNAPSHOT_STALE" if input.quota.observedAt > input.now

reasons contains "SNAPSHOT_STALE" if input.now - input.quota.observedAt > policy.limits.snapshotMaxAgeSeconds

reasons contains "QUOTA_RESERVE" if {
	some window, reserve in policy.limits.reservePercent
	input.quota[window] != null
	input.quota[window] <= reserve
}
