point: routing.holds
rules:
  - id: long-task
    replaces: true
    until: 2027-01-31
    when: task.activeMinutes > 600
    then: NEEDS_A_PERSON
  - id: policy-disabled
    replaces: true
    until: 2027-01-31
    when: '!policy.enabled && task.writeRequired'
    then: POLICY_DISABLED
  - id: irreversible-write
    replaces: true
    enforceFrom: 2027-03-01
    when: '!task.reversible'
    then: IRREVERSIBLE
