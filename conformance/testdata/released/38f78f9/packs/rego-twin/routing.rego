package routing

import input.policy.limits
import input.snapshot
import input.task

everyday if task.class in {"support", "workhorse"}

escalate_unclear_contract if {
	everyday
	not task.contractClear
}

escalate_undefined_checks if {
	everyday
	not task.checksDefined
}

escalate_irreversible if {
	everyday
	not task.reversible
}

escalate_sensitive_invariants if {
	everyday
	task.sensitiveInvariants
}

escalate_failed_hypotheses if {
	everyday
	task.distinctFailedHypotheses >= limits.repairHypotheses
}

escalate_active_minutes if {
	everyday
	task.activeMinutes >= limits.activeMinutes
}

policy_disabled if not input.policy.enabled

non_reasoning_failure if task.failureKind in {"environment", "quota", "authority"}

contract_unclear if {
	task.writeRequired
	not task.contractClear
}

checks_undefined if {
	task.writeRequired
	not task.checksDefined
}

irreversible_write if {
	task.writeRequired
	not task.reversible
}

runtime_disabled if not input.runtime.enabled

runtime_expired if input.runtime.expiresAt <= input.now

observer_write if {
	task.writeRequired
	input.runtime.role == "observer"
}

delegation_depth if task.depth > limits.maxDepth

delegation_children if task.children > limits.maxChildren

runtime_mismatch if snapshot.runtime != input.route.runtime

model_mismatch if snapshot.model != input.route.model

snapshot_from_future if snapshot.observedAt > input.now

snapshot_too_old if input.now - snapshot.observedAt > limits.snapshotMaxAgeSeconds

billing_unproven if snapshot.billing != "included"

controls_unverified if snapshot.controls != "verified"

evidence_missing if not snapshot.evidenceVisible

short_quota_unknown if null in snapshot.buckets.short

weekly_quota_unknown if null in snapshot.buckets.weekly

short_quota_reserve if {
	not short_quota_unknown
	falls_short(snapshot.buckets.short, limits.reservePercent.short)
}

weekly_quota_reserve if {
	not weekly_quota_unknown
	falls_short(snapshot.buckets.weekly, limits.reservePercent.weekly)
}

# It is short if the gap rounds to more than nothing at nine places.
falls_short(bucket, reserve) if {
	needed := sum([bucket.estimatedChainPercent, bucket.reservedPercent, bucket.unsettledPercent, reserve])
	needed - bucket.remainingPercent >= 0.0000000005
}
