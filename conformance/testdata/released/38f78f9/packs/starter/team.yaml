# yaml-language-server: $schema=signalbox.schema.json#/definitions/rules
point: routing.holds
rules:
  - id: long-running-task
    description: A task that has run for hours needs a person to look at it.
    when: task.activeMinutes > params.maxActiveMinutes
    then: NEEDS_A_PERSON

  - id: builder-on-sensitive-write
    description: Only an owner runtime may write near sensitive invariants.
    rego: data.team.sensitive_write_unowned
    then: OWNER_REQUIRED
