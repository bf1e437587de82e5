# Which group takes the turn. The first rule that fires decides.
point: branch.group
let:
  said: latest.words
  poor: competence != null && competence < params.poorBelow && (stage.category == null || stage.category == category)
  hard: difficulty >= params.primaryFrom
  # Only a harness spoke, or HiRoute sent the same words again.
  nothingNew: latest.length + latest.pastedLines + latest.attachments + latest.paths + latest.names + latest.quotes == 0 || stage.repeated
  complains: said.settled + said.newTopic == 0 && said.rejection + said.persisting > 0
  smallRequest: said.smallEdit + said.chore + said.question + said.textWork + said.snippet > 0
  leansBack: said.goAhead + said.retry + said.pointsBack > 0
  movedOn: >-
    !complains && (said.newTopic > 0 && latest.subjects > 0 || said.settled > 0 || said.resolved > 0 && said.caveat == 0
    || smallRequest && !leansBack && (stage.shared == 0 || said.confirmation > 0) && latest.subjects > 0 && said.fault + said.observation == 0)
  followUp: >-
    !movedOn && !(said.confirmation > 0 && said.smallEdit > 0)
    && (leansBack || stage.shared >= 2 && said.smallEdit == 0 || !smallRequest && history.rounds > 0)
  sameCategory: stage.category == null || stage.category == category
rules:
  - id: poor-stage
    description: The last stage went badly, and the same problem is in hand.
    when: poor && !movedOn
    then: primary
  - id: nothing-new
    description: The user said nothing new, so the work stays where it was.
    when: nothingNew && stage.group != null
    pick: stage.group
  - id: hard-task
    description: The task looks hard, or can't be judged.
    when: hard
    then: primary
  - id: follow-up
    description: A follow-up stays where it was.
    when: followUp && sameCategory && stage.group != null
    pick: stage.group
  - id: follow-up-of-unknown-work
    description: The message follows up on work that can't be seen.
    when: 'stage.group == null && said.goAhead + said.retry + said.rejection + said.persisting > 0 && latest.subjects <= (smallRequest ? 1 : 4)'
    then: primary
  - id: easy-task
    description: The task looks easy.
    then: regular
