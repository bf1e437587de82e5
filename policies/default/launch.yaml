# Why a subagent's launch is denied under a reviewed policy. Every rule that fires adds its reason.
# Each condition starts with hasPolicy, so none of these applies unless the hook is given --policy.
point: routing.launch
let:
  # The model's exact id: the one that the pack gives for an alias, or else the model as it was asked for.
  exactModel: 'launch.model in params.modelAliases ? params.modelAliases[launch.model] : launch.model'
  policyRoutes: '[policy.routes.support, policy.routes.workhorse, policy.routes.diagnosis, policy.routes.deepRefactor]'
  # Routes may share a model. It can run if the runtime of any of them is on and unexpired.
  modelCannotRun: >-
    launch.model != null && !policyRoutes.exists(r,
    r.model == exactModel && policy.runtimes[r.runtime].enabled && policy.runtimes[r.runtime].expiresAt > now)
rules:
  - id: launch-policy-disabled
    description: The policy is switched off, so no subagent may start.
    when: hasPolicy && !policy.enabled
    then: POLICY_DISABLED

  - id: launch-model-unknown
    description: The subagent's model is not known, so it can't be taken for one of the policy's. Name the model.
    when: hasPolicy && launch.model == null
    then: MODEL_MISMATCH

  - id: launch-model-mismatch
    description: The model must be exactly that of one of the policy's routes. An alias counts only if the pack maps it.
    when: hasPolicy && launch.model != null && !policyRoutes.exists(r, r.model == exactModel)
    then: MODEL_MISMATCH

  - id: launch-model-denied
    description: The model's name has a term that the policy denies.
    when: hasPolicy && launch.model != null && policy.deniedModelTerms.exists(term, launch.model.lowerAscii().contains(term.lowerAscii()))
    then: MODEL_MISMATCH

  - id: launch-runtime-disabled
    description: The runtime of this model is switched off.
    when: hasPolicy && modelCannotRun && policyRoutes.exists(r, r.model == exactModel && !policy.runtimes[r.runtime].enabled)
    then: RUNTIME_DISABLED

  - id: launch-runtime-expired
    description: The registration of this model's runtime has run out, and must be reviewed again.
    when: hasPolicy && modelCannotRun && policyRoutes.exists(r, r.model == exactModel && policy.runtimes[r.runtime].expiresAt <= now)
    then: RUNTIME_EXPIRED

  - id: launch-depth-unknown
    description: A depth that is unknown can't be taken to be allowed.
    when: hasPolicy && launch.depth == null
    then: DELEGATION_LIMIT

  - id: launch-too-deep
    description: Work is handed down no deeper than the policy allows. Do this task yourself.
    when: hasPolicy && launch.depth != null && launch.depth > policy.limits.maxDepth
    then: DELEGATION_LIMIT

  - id: launch-short-quota-unknown
    description: The short window's quota is unknown, and can't be taken to suffice.
    when: hasPolicy && (quota.short == null || quota.observedAt == null)
    then: QUOTA_UNKNOWN

  - id: launch-weekly-quota-unknown
    description: The week's quota is unknown, and can't be taken to suffice.
    when: hasPolicy && (quota.weekly == null || quota.observedAt == null)
    then: QUOTA_UNKNOWN

  - id: launch-quota-from-future
    description: A reading of the quota from the future comes from a clock that can't be trusted.
    when: hasPolicy && quota.observedAt != null && quota.observedAt > now
    then: SNAPSHOT_STALE

  - id: launch-quota-too-old
    description: The quota may have changed since its last reading.
    when: hasPolicy && quota.observedAt != null && now - quota.observedAt > policy.limits.snapshotMaxAgeSeconds
    then: SNAPSHOT_STALE

  - id: launch-short-quota-reserve
    description: A subagent would eat into the short window's reserve.
    when: hasPolicy && quota.short != null && quota.short <= policy.limits.reservePercent.short
    then: QUOTA_RESERVE

  - id: launch-weekly-quota-reserve
    description: A subagent would eat into the week's reserve.
    when: hasPolicy && quota.weekly != null && quota.weekly <= policy.limits.reservePercent.weekly
    then: QUOTA_RESERVE
