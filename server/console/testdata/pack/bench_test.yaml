tests:
  - name: short work goes ahead
    expect: {decision: RECOMMEND}
  - name: long work is held
    with: {task.activeMinutes: 90}
    expect: {reasons: [TOO_LONG]}
  - name: a deadlock is hard
    conversation: [{user: Find the deadlock.}]
    expect: {group: primary}
