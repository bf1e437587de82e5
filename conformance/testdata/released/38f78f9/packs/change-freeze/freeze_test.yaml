tests:
  - name: a write before the freeze is recommended
    expect: {decision: RECOMMEND}

  - name: a write in the freeze is held
    now: 1805803200   # 23 March 2027
    with: &inFreeze
      snapshot.observedAt: 1805803200
      policy.runtimes.desk.expiresAt: 1900000000
    expect: {reasons: [CHANGE_FREEZE]}

  - name: reading goes on in the freeze
    now: 1805803200
    with: {<<: *inFreeze, task.writeRequired: false}
    expect: {decision: RECOMMEND}

  - name: the on-call runtime may write in the freeze
    now: 1805803200
    with:
      <<: *inFreeze
      policy.runtimes.on-call: {enabled: true, role: owner, expiresAt: 1900000000}
      policy.routes.workhorse.runtime: on-call
      snapshot.runtime: on-call
    expect: {decision: RECOMMEND}

  - name: the freeze ends on the second
    now: 1806883200   # 5 April 2027
    expect: {notFired: [change-freeze]}

  - name: a sensitive write waits for Monday
    now: 1800100800   # Saturday 16 January 2027
    with: {task.sensitiveInvariants: true}
    expect: {fired: [weekend-sensitive-write]}
