point: routing.launch
rules:
  - id: model-unknown
    description: Name the subagent's model, so that it can be checked.
    owner: platform@example.com
    when: launch.model == null
    then: MODEL_UNKNOWN

  - id: model-not-the-teams
    description: Use a model that is listed for your team. Every team has wren-2.1 and heron-4.0.
    owner: platform@example.com
    when: launch.model != null && !(launch.model in tables.models[context.team])
    then: MODEL_NOT_ALLOWED

  - id: large-model-for-reading
    description: An agent that only reads needs no more than wren-2.1.
    owner: platform@example.com
    when: launch.agent != null && launch.model != null && launch.agent in params.cheapAgents && !(launch.model in params.smallModels)
    then: MODEL_TOO_LARGE

  - id: private-code-stays-in-the-eu
    description: In this repository, use a model whose id starts with "eu.".
    owner: security@example.com
    when: context.repository in params.privateRepositories && launch.model != null && !launch.model.startsWith("eu.")
    then: MODEL_OUTSIDE_EU

  # Teams that pay by API have no quota, so this rule lets an unknown one pass.
  - id: week-nearly-spent
    description: Little is left of the week's quota. Do the task yourself.
    owner: platform@example.com
    enforceFrom: 2027-03-01
    when: quota.weekly != null && quota.weekly < params.lowWeeklyQuota
    then: QUOTA_LOW
