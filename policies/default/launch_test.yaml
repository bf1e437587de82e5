# Each test starts from the built-in launch. `policy` under `with` puts it under the built-in policy.
tests:
  - {name: with no policy there is no rule to apply, launch: {}, expect: {decision: DENY, reasons: [NO_RULE]}}
  - {name: a policy that the pack lacks is unresolved, launch: {}, policy: standard, expect: {reasons: [POLICY_UNRESOLVED]}}
  - {name: a route's model with quota to spare, launch: {model: condor-3}, with: {policy: {}}, expect: {decision: SILENT}}
  - {name: no launch under a policy that is off, launch: {}, with: {policy.enabled: false}, expect: {reasons: [POLICY_DISABLED]}}

  - {name: the parent's model doesn't stand for an unknown one, launch: {model: null}, with: {policy: {}}, expect: {reasons: [MODEL_MISMATCH], fired: [launch-model-unknown]}}
  - {name: an alias is no exact id, launch: {model: heron}, with: {policy: {}}, expect: {reasons: [MODEL_MISMATCH], fired: [launch-model-mismatch]}}
  - {name: nor is an id in other capitals, launch: {model: Heron-4.0}, with: {policy: {}}, expect: {reasons: [MODEL_MISMATCH]}}
  - {name: a denied term in any case, launch: {model: heron-4.0-PREVIEW}, with: {policy: {}}, expect: {reasons: [MODEL_MISMATCH], fired: [launch-model-denied]}}

  - {name: the model's runtime is off, launch: {}, with: {policy.runtimes.desk.enabled: false}, expect: {reasons: [RUNTIME_DISABLED]}}
  - {name: the model's runtime expires this second, launch: {}, with: {policy.runtimes.desk.expiresAt: 1800000000}, expect: {reasons: [RUNTIME_EXPIRED]}}
  - {name: another model's runtime is off, launch: {model: condor-3}, with: {policy.runtimes.desk.enabled: false}, expect: {decision: SILENT}}
  - {name: a second route can still run the model, launch: {}, with: {policy.runtimes.desk.enabled: false, policy.routes.deepRefactor.model: heron-4.0}, expect: {decision: SILENT}}

  - {name: a subagent launches another, launch: {depth: 2}, with: {policy: {}}, expect: {reasons: [DELEGATION_LIMIT]}}
  - {name: the policy allows no subagent, launch: {}, with: {policy.limits.maxDepth: 0}, expect: {reasons: [DELEGATION_LIMIT]}}
  - {name: the depth is unknown, launch: {depth: null}, with: {policy: {}}, expect: {reasons: [DELEGATION_LIMIT]}}

  - {name: the short window is unknown, launch: {}, quota: {short: null}, with: {policy: {}}, expect: {reasons: [QUOTA_UNKNOWN]}}
  - {name: the week is unknown, launch: {}, quota: {weekly: null}, with: {policy: {}}, expect: {reasons: [QUOTA_UNKNOWN]}}
  - {name: a reading has no time, launch: {}, quota: {observedAt: null}, with: {policy: {}}, expect: {reasons: [QUOTA_UNKNOWN]}}
  - {name: a reading is from the future, launch: {}, quota: {observedAt: 1800000001}, with: {policy: {}}, expect: {reasons: [SNAPSHOT_STALE]}}
  - {name: a reading is as old as it may be, launch: {}, quota: {observedAt: 1799999880}, with: {policy: {}}, expect: {decision: SILENT}}
  - {name: a reading is a second too old, launch: {}, quota: {observedAt: 1799999879}, with: {policy: {}}, expect: {reasons: [SNAPSHOT_STALE]}}
  - {name: both windows are just above their reserves, launch: {}, quota: {short: 10.1, weekly: 25.1}, with: {policy: {}}, expect: {decision: SILENT}}
  - {name: the short window is at its reserve, launch: {}, quota: {short: 10}, with: {policy: {}}, expect: {reasons: [QUOTA_RESERVE]}}
  - {name: the week is at its reserve, launch: {}, quota: {weekly: 25}, with: {policy: {}}, expect: {reasons: [QUOTA_RESERVE]}}
