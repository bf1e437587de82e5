# Why a route is held. Every rule that fires adds its reason.
point: routing.holds
let:
  shortKnown: >-
    snapshot.buckets.short.remainingPercent != null && snapshot.buckets.short.estimatedChainPercent != null
    && snapshot.buckets.short.reservedPercent != null && snapshot.buckets.short.unsettledPercent != null
  weeklyKnown: >-
    snapshot.buckets.weekly.remainingPercent != null && snapshot.buckets.weekly.estimatedChainPercent != null
    && snapshot.buckets.weekly.reservedPercent != null && snapshot.buckets.weekly.unsettledPercent != null
  # The percent that a bucket must still have. The rules allow 0.0000000005 less,
  # which compares to nine places, so that a cover that is exact in decimal is enough.
  shortNeeded: >-
    snapshot.buckets.short.estimatedChainPercent + snapshot.buckets.short.reservedPercent
    + snapshot.buckets.short.unsettledPercent + policy.limits.reservePercent.short
  weeklyNeeded: >-
    snapshot.buckets.weekly.estimatedChainPercent + snapshot.buckets.weekly.reservedPercent
    + snapshot.buckets.weekly.unsettledPercent + policy.limits.reservePercent.weekly
rules:
  - id: policy-disabled
    description: A policy that is switched off recommends nothing.
    when: '!policy.enabled'
    then: POLICY_DISABLED

  - id: non-reasoning-failure
    description: No model can think its way past the environment, a quota or missing authority.
    when: task.failureKind in ["environment", "quota", "authority"]
    then: NON_REASONING_FAILURE

  - id: contract-unclear
    description: Nothing is written until it is clear what is wanted.
    when: task.writeRequired && !task.contractClear
    then: CONTRACT_UNCLEAR

  - id: checks-undefined
    description: Nothing is written until there is a way to check it.
    when: task.writeRequired && !task.checksDefined
    then: CHECKS_UNDEFINED

  - id: irreversible-write
    description: A write that can't be undone needs a person's decision.
    when: task.writeRequired && !task.reversible
    then: IRREVERSIBLE_WRITE

  - id: runtime-disabled
    description: The route's runtime is switched off.
    when: '!runtime.enabled'
    then: RUNTIME_DISABLED

  - id: runtime-expired
    description: The runtime's registration has run out, and must be reviewed again.
    when: runtime.expiresAt <= now
    then: RUNTIME_EXPIRED

  - id: observer-write
    description: An observer may read, but not write.
    when: task.writeRequired && runtime.role == "observer"
    then: OBSERVER_WRITE

  - id: delegation-depth
    description: Work is handed down no deeper than the policy allows.
    when: task.depth > policy.limits.maxDepth
    then: DELEGATION_LIMIT

  - id: delegation-children
    description: Work is split among no more children than the policy allows.
    when: task.children > policy.limits.maxChildren
    then: DELEGATION_LIMIT

  - id: runtime-mismatch
    description: A snapshot of another runtime says nothing of this one.
    when: snapshot.runtime != route.runtime
    then: RUNTIME_MISMATCH

  - id: model-mismatch
    description: The runtime must report exactly the model that was reviewed.
    when: snapshot.model != route.model
    then: MODEL_MISMATCH

  - id: snapshot-from-future
    description: A snapshot from the future comes from a clock that can't be trusted.
    when: snapshot.observedAt > now
    then: SNAPSHOT_STALE

  - id: snapshot-too-old
    description: Quota and controls may have changed since an old snapshot.
    when: now - snapshot.observedAt > policy.limits.snapshotMaxAgeSeconds
    then: SNAPSHOT_STALE

  - id: billing-unproven
    description: Only inference that the subscription includes is allowed.
    when: snapshot.billing != "included"
    then: BILLING_UNPROVEN

  - id: controls-unverified
    description: The runtime's controls must have been verified.
    when: snapshot.controls != "verified"
    then: CONTROLS_UNVERIFIED

  - id: evidence-missing
    description: A verification counts only with a reference that someone can follow.
    when: '!snapshot.evidenceVisible'
    then: CONTROLS_UNVERIFIED

  - id: short-quota-unknown
    description: A short-window quota that is unknown can't be taken to suffice.
    when: '!shortKnown'
    then: QUOTA_UNKNOWN

  - id: weekly-quota-unknown
    description: A weekly quota that is unknown can't be taken to suffice.
    when: '!weeklyKnown'
    then: QUOTA_UNKNOWN

  - id: short-quota-reserve
    description: The task would eat into the short window's reserve.
    when: shortKnown && shortNeeded - snapshot.buckets.short.remainingPercent >= 0.0000000005
    then: QUOTA_RESERVE

  - id: weekly-quota-reserve
    description: The task would eat into the week's reserve.
    when: weeklyKnown && weeklyNeeded - snapshot.buckets.weekly.remainingPercent >= 0.0000000005
    then: QUOTA_RESERVE
