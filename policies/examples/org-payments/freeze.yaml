point: routing.holds
rules:
  - id: audit-freeze
    description: The ledger is not changed while last year's books are audited.
    owner: payments-leads
    until: 2027-03-31
    when: task.writeRequired && context.repository == "ledger"
    then: AUDIT_FREEZE
