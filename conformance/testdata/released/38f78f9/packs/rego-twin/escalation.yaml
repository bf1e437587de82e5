point: routing.escalation
rules:
  - {id: escalate-unclear-contract, rego: data.routing.escalate_unclear_contract, then: diagnosis}
  - {id: escalate-undefined-checks, rego: data.routing.escalate_undefined_checks, then: diagnosis}
  - {id: escalate-irreversible, rego: data.routing.escalate_irreversible, then: diagnosis}
  - {id: escalate-sensitive-invariants, rego: data.routing.escalate_sensitive_invariants, then: diagnosis}
  - {id: escalate-failed-hypotheses, rego: data.routing.escalate_failed_hypotheses, then: diagnosis}
  - {id: escalate-active-minutes, rego: data.routing.escalate_active_minutes, then: diagnosis}
