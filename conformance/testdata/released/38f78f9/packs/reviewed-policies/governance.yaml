point: routing.holds
rules:
  - id: unreviewed-policy
    description: A caller may not bring a policy that nobody reviewed.
    rego: data.governance.unreviewed
    then: POLICY_NOT_REVIEWED

  - id: effort-beyond-role
    description: Only an owner runtime may spend any effort that it likes.
    rego: data.governance.effort_beyond_role
    then: EFFORT_NOT_OWNED
