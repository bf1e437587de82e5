# When everyday work needs the diagnosis route. Nothing escalates to deepRefactor.
point: routing.escalation
let:
  everyday: task.class in ["support", "workhorse"]
rules:
  - id: escalate-unclear-contract
    description: Work that is not clearly specified must be understood first.
    when: everyday && !task.contractClear
    then: diagnosis

  - id: escalate-undefined-checks
    description: Without checks, nothing tells a weaker model that it went wrong.
    when: everyday && !task.checksDefined
    then: diagnosis

  - id: escalate-irreversible
    description: Work that can't be undone gets no second attempt.
    when: everyday && !task.reversible
    then: diagnosis

  - id: escalate-sensitive-invariants
    description: A subtle mistake in sensitive invariants costs more than the stronger model.
    when: everyday && task.sensitiveInvariants
    then: diagnosis

  - id: escalate-failed-hypotheses
    description: After this many wrong guesses, the fault is not a simple one.
    when: everyday && task.distinctFailedHypotheses >= policy.limits.repairHypotheses
    then: diagnosis

  - id: escalate-active-minutes
    description: A task that has taken this long is not a simple one.
    when: everyday && task.activeMinutes >= policy.limits.activeMinutes
    then: diagnosis
