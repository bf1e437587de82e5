point: routing.holds
rules:
  - id: no-heron-for-ranking
    rego: data.models.heron_for_ranking
    then: MODEL_NOT_ALLOWED
