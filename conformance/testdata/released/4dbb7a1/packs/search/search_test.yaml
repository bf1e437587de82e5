context: {team: search, repository: indexer}
tests:
  - name: a task of three hours goes on
    with: {task.activeMinutes: 180, snapshot.model: owl-5.2}
    expect: {decision: RECOMMEND}
