now: 2027-02-01
tests:
  - name: everyday work is recommended
    context: {team: payments, repository: checkout}
    expect: {decision: RECOMMEND}

  - name: an owner may write to a protected repository
    context: {team: payments, repository: ledger}
    policy: standard
    expect: {decision: RECOMMEND}

  - name: a builder may not
    context: {team: payments, repository: ledger}
    policy: standard
    with: {task.class: deepRefactor, snapshot.runtime: lab.eu/1, snapshot.model: condor-3}
    expect: {reasons: [PROTECTED_REPOSITORY]}

  - name: nor may an owner in a policy that the caller wrote
    context: {team: payments, repository: ledger}
    expect: {reasons: [PROTECTED_REPOSITORY]}

  - name: a team over its budget is warned in February
    context: {team: search, repository: indexer, spend: 1500}
    expect: {decision: RECOMMEND, warnings: [OVER_BUDGET]}

  - name: and held from March
    now: 2027-03-01
    context: {team: search, repository: indexer, spend: 1500}
    expect: {reasons: [OVER_BUDGET]}

  - name: a task of three hours is held
    context: {team: search, repository: indexer}
    with: {task.activeMinutes: 180, snapshot.model: owl-5.2}
    expect: {reasons: [NEEDS_A_PERSON]}

  - name: the caller must say which team asks
    context: {repository: indexer}
    expect: {decision: INVALID}
