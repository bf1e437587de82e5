# What the Try view offers, written as pack tests. The expectations are the default pack's.
tests:
  - name: A fix that did not work
    conversation:
      - user: Make the upload test pass.
      - tools: [completed, failed, failed]
        assistant: I raised the timeout, so the test should pass now.
      - user: |-
          <system-reminder>The user opened upload_test.go.</system-reminder>
          That didn't work, it still fails. Find the root cause of the race condition between the workers.
    expect: {group: primary}

  - name: A small edit
    conversation:
      - user: Fix the typo in the README.
    expect: {group: regular}

  - name: A hard task, in Chinese
    conversation:
      - user: 服务偶尔会死锁，请排查根本原因。
    expect: {group: primary}

  - name: A choice between categories
    categories:
      - {id: review, condition: Review code or a pull request.}
      - {id: general, condition: Anything else.}
    conversation:
      - user: Review this pull request before I merge it.
    expect: {category: review}

  - name: Everyday work
    expect: {decision: RECOMMEND}

  - name: Low quota and an old snapshot
    with: {snapshot.buckets.short.remainingPercent: 12, snapshot.observedAt: 1799999000}
    expect: {decision: HOLD}

  - name: Repeated failures escalate
    with: {task.distinctFailedHypotheses: 3, task.failureKind: reasoning, snapshot.model: owl-5.2}
    expect: {decision: RECOMMEND, taskClass: diagnosis}

  - name: A subagent on a model that the policy doesn't list
    launch: {model: sparrow-1.0}
    with: {policy.enabled: true}
    expect: {reasons: [MODEL_MISMATCH]}
