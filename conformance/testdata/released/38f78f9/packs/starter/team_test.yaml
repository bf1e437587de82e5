# yaml-language-server: $schema=signalbox.schema.json#/definitions/tests
# Each test starts from a built-in request that is recommended, and gives only what differs.
tests:
  - name: everyday work is recommended
    expect: {decision: RECOMMEND}

  - name: a task of five hours is held
    with: {task.activeMinutes: 300, snapshot.model: owl-5.2}
    expect: {reasons: [NEEDS_A_PERSON]}

  - name: a builder may not write near sensitive invariants
    with:
      task.sensitiveInvariants: true
      policy.runtimes.desk.role: builder
      snapshot.model: owl-5.2
    expect: {reasons: [OWNER_REQUIRED], fired: [builder-on-sensitive-write]}

  - name: a typo goes to the regular group
    conversation:
      - user: Fix the typo in the README.
    expect: {group: regular}
