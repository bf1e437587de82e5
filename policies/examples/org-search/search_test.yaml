tests:
  - name: a task of three hours goes on
    context: {team: search, repository: indexer}
    with: {task.activeMinutes: 180, snapshot.model: owl-5.2}
    expect: {decision: RECOMMEND}

  - name: the protected repositories are still protected
    context: {team: search, repository: identity}
    with: {policy.runtimes.desk.role: builder}
    expect: {reasons: [PROTECTED_REPOSITORY]}

  - name: work on ranking is escalated
    context: {team: search, repository: ranking}
    with: {snapshot.model: owl-5.2}
    expect: {decision: RECOMMEND, taskClass: diagnosis}
