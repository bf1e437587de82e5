context: {team: payments, repository: website}
tests:
  - name: a listed model is not denied
    launch: {agent: worker, model: heron-4.0}
    expect: {decision: SILENT}

  - name: a model that is not known is denied
    launch: {agent: worker, model: null}
    expect: {reasons: [MODEL_UNKNOWN]}

  - name: payments may not use the largest model
    launch: {agent: worker, model: owl-5.2}
    expect: {reasons: [MODEL_NOT_ALLOWED]}

  - name: search may
    context: {team: search}
    launch: {agent: worker, model: owl-5.2}
    expect: {decision: SILENT}

  - name: an explorer takes a small model
    launch: {agent: explorer, model: heron-4.0}
    expect: {reasons: [MODEL_TOO_LARGE]}

  - name: the ledger's code stays in the EU
    context: {repository: ledger}
    launch: {agent: worker, model: heron-4.0}
    expect: {reasons: [MODEL_OUTSIDE_EU]}

  - name: a regional model may read it
    context: {repository: ledger}
    launch: {agent: explorer, model: "eu.example.wren-2-1-v1:0"}
    expect: {decision: SILENT}

  - name: a low quota only warns at first
    now: 2027-02-28
    launch: {agent: worker, model: heron-4.0}
    quota: {weekly: 10}
    expect: {decision: SILENT, warnings: [QUOTA_LOW]}

  - name: and denies from March
    now: 2027-03-01
    launch: {agent: worker, model: heron-4.0}
    quota: {weekly: 10}
    expect: {reasons: [QUOTA_LOW]}
