point: routing.holds
rules:
  - {id: protected, when: context.repository in tables.bare, then: PROTECTED}
  - {id: archived, when: context.repository in tables.headed, then: ARCHIVED}
  - {id: twin, when: context.repository in tables.twins, then: TWIN}
  - id: over-budget
    when: context.team in tables.budgets && context.spend >= tables.budgets[context.team].monthly
    then: OVER_BUDGET
  - id: frozen
    when: context.repository in tables.states && tables.states[context.repository].State == "frozen"
    then: FROZEN
