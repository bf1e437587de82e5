point: routing.holds
rules:
  - id: protected-refactor
    owner: security-team
    final: true
    when: class == "deepRefactor" && context.repository != null && context.repository in tables.protected
    then: PROTECTED_REPOSITORY
  - id: over-budget
    final: true
    enforceFrom: 2027-03-01
    when: context.spend != null && context.spend >= tables.budgets[context.team].Monthly_limit
    then: OVER_BUDGET
  - id: long-task
    when: task.activeMinutes > params.maxMinutes
    then: NEEDS_A_PERSON
