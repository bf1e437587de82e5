point: routing.holds
rules:
  - id: protected-repository
    description: Only a runtime that our own policy calls an owner writes to a protected repository.
    owner: security-team
    final: true
    # A caller or a team can write a policy that calls any runtime an owner. In a final
    # rule, `reviewed` is true only for this pack's own: standard.policy.json.
    when: task.writeRequired && context.repository in tables.protected && !(reviewed && runtime.role == "owner")
    then: PROTECTED_REPOSITORY

  - id: over-budget
    description: A team that has spent its month's budget asks for more first.
    owner: finance-team
    final: true
    enforceFrom: 2027-03-01   # until then it only warns
    when: context.spend != null && context.spend >= tables.budgets[context.team].monthly
    then: OVER_BUDGET

  - id: long-task   # not final: a team may change the limit, or the rule
    description: A task that has run for hours needs a person to look at it.
    owner: governance-team
    when: task.activeMinutes > params.maxMinutes
    then: NEEDS_A_PERSON
