point: branch.group
rules:
  - id: poor-stage
    description: The last stage went badly.
    when: competence != null && competence < params.poorBelow && stage.category == category
    then: primary
  - id: follow-up
    description: A follow-up stays where it was.
    when: latest.words.goAhead > 0 && stage.group != null
    pick: stage.group
  - id: easy-task
    description: The task looks easy.
    when: difficulty < params.primaryFrom
    then: regular
