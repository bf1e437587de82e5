# Each test starts from the built-in request, which is recommended.
tests:
  - {name: everyday work takes its own route, expect: {decision: RECOMMEND, taskClass: workhorse, model: heron-4.0}}

  - {name: an unclear contract escalates and stops a write, with: {task.contractClear: false, snapshot.model: owl-5.2}, expect: {taskClass: diagnosis, reasons: [CONTRACT_UNCLEAR]}}
  - {name: so do undefined checks, with: {task.checksDefined: false, snapshot.model: owl-5.2}, expect: {taskClass: diagnosis, reasons: [CHECKS_UNDEFINED]}}
  - {name: so does irreversible work, with: {task.reversible: false, snapshot.model: owl-5.2}, expect: {taskClass: diagnosis, reasons: [IRREVERSIBLE_WRITE]}}
  - {name: sensitive invariants escalate, with: {task.sensitiveInvariants: true}, expect: {taskClass: diagnosis}}
  - {name: the limit of hypotheses escalates, with: {task.distinctFailedHypotheses: 3}, expect: {taskClass: diagnosis}}
  - {name: the limit of minutes escalates, with: {task.activeMinutes: 30}, expect: {taskClass: diagnosis}}
  - {name: a deep refactor stays one, with: {task.class: deepRefactor, task.activeMinutes: 30}, expect: {taskClass: deepRefactor}}

  - {name: the policy is off, with: {policy.enabled: false}, expect: {reasons: [POLICY_DISABLED]}}
  - {name: the last attempt ran out of quota, with: {task.failureKind: quota}, expect: {reasons: [NON_REASONING_FAILURE]}}
  - {name: the runtime is off, with: {policy.runtimes.desk.enabled: false}, expect: {reasons: [RUNTIME_DISABLED]}}
  - {name: the runtime expires this second, with: {policy.runtimes.desk.expiresAt: 1800000000}, expect: {reasons: [RUNTIME_EXPIRED]}}
  - {name: an observer is asked to write, with: {policy.runtimes.desk.role: observer}, expect: {reasons: [OBSERVER_WRITE]}}
  - {name: delegation is too deep, with: {task.depth: 2}, expect: {reasons: [DELEGATION_LIMIT]}}
  - {name: delegation is too wide, with: {task.children: 2}, expect: {reasons: [DELEGATION_LIMIT]}}
  - {name: the snapshot is of another runtime, with: {snapshot.runtime: lab.eu/1}, expect: {reasons: [RUNTIME_MISMATCH]}}
  - {name: the model is unknown, with: {snapshot.model: null}, expect: {reasons: [MODEL_MISMATCH]}}
  - {name: the snapshot is from the future, with: {snapshot.observedAt: 1800000001}, expect: {reasons: [SNAPSHOT_STALE]}}
  - {name: the snapshot is a second too old, with: {snapshot.observedAt: 1799999879}, expect: {reasons: [SNAPSHOT_STALE]}}
  - {name: billing is unknown, with: {snapshot.billing: unknown}, expect: {reasons: [BILLING_UNPROVEN]}}
  - {name: controls are unverified, with: {snapshot.controls: unverified}, expect: {reasons: [CONTROLS_UNVERIFIED]}}
  - {name: the evidence is invisible, with: {snapshot.evidenceRef: "\u200b"}, expect: {reasons: [CONTROLS_UNVERIFIED]}}

  - {name: the short bucket is unknown, with: {snapshot.buckets.short: null}, expect: {reasons: [QUOTA_UNKNOWN]}}
  - {name: a weekly value is unknown, with: {snapshot.buckets.weekly.reservedPercent: null}, expect: {reasons: [QUOTA_UNKNOWN]}}
  - {name: an exact cover is enough, with: {snapshot.buckets.short.remainingPercent: 26}, expect: {decision: RECOMMEND}}
  - {name: the short bucket falls short, with: {snapshot.buckets.short.remainingPercent: 25.9}, expect: {reasons: [QUOTA_RESERVE]}}
  - {name: the weekly bucket falls short, with: {snapshot.buckets.weekly.remainingPercent: 30}, expect: {reasons: [QUOTA_RESERVE]}}
