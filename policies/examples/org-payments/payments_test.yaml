tests:
  - name: the ledger is frozen to the end of March
    now: 2027-03-31T23:59:59Z
    context: {team: payments, repository: ledger}
    policy: standard
    expect: {reasons: [AUDIT_FREEZE]}

  - name: and open in April
    now: 2027-04-01
    context: {team: payments, repository: ledger}
    policy: standard
    expect: {decision: RECOMMEND}
