tests:
  - name: a reviewed policy is used by its name
    policy: standard
    expect: {decision: RECOMMEND, model: heron-4.0}

  - name: an exact copy of a reviewed policy is as good
    expect: {decision: RECOMMEND}

  - name: a policy that differs in any way is held
    with: {policy.limits.activeMinutes: 31}
    expect: {reasons: [POLICY_NOT_REVIEWED]}

  - name: a name that the pack lacks is held
    policy: draft
    expect: {reasons: [POLICY_UNRESOLVED]}

  - name: a builder may not spend xhigh effort
    policy: standard
    with: {task.class: deepRefactor, snapshot.runtime: lab.eu/1, snapshot.model: condor-3}
    expect: {reasons: [EFFORT_NOT_OWNED]}
