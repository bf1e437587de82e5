context: {team: payments}
tests:
  - name: a task of three hours goes on in January
    with: {task.activeMinutes: 180, snapshot.model: owl-5.2}
    expect: {decision: RECOMMEND}
