point: routing.escalation
rules:
  - id: ranking-is-subtle
    description: A mistake in ranking breaks no test, so it gets the stronger model.
    owner: search-leads
    when: context.repository == "ranking" && task.class == "workhorse"
    then: diagnosis
