# Which group takes the turn. The first rule that fires decides.
point: branch.group
let:
  sameCategory: stage.category == null || stage.category == category
  poor: competence != null && competence < params.poorBelow && sameCategory
  # Only a harness spoke, or HiRoute sent the same words again.
  nothingNew: >-
    latest.length + latest.pastedLines + latest.attachments + latest.paths + latest.names + latest.quotes == 0
    || stage.repeated

  complains: latest.words.rejection + latest.words.persisting > 0 && latest.words.settled + latest.words.newTopic == 0
  # A routine step that names nothing of its own, such as running the tests, is a step of the work in hand.
  bareChore: >-
    latest.words.chore > 0 && latest.subjects <= 2 && latest.length <= 4
    && latest.words.smallEdit + latest.words.question + latest.paths + latest.names + latest.quotes == 0
  leansBack: latest.words.goAhead + latest.words.retry + latest.words.pointsBack > 0 || bareChore
  smallRequest: >-
    latest.words.smallEdit + latest.words.chore + latest.words.question + latest.words.textWork
    + latest.words.snippet > 0

  # The ways to leave a problem behind.
  changesTopic: latest.words.newTopic > 0 && latest.subjects > 0
  saysFixed: latest.words.settled > 0 || latest.words.resolved > 0 && latest.words.caveat == 0
  unrelatedRequest: >-
    smallRequest && !leansBack && latest.subjects > 0 && (stage.shared == 0 || latest.words.confirmation > 0)
    && latest.words.fault + latest.words.observation == 0
  movedOn: '!complains && (changesTopic || saysFixed || unrelatedRequest)'

  thanksAndEdits: latest.words.confirmation > 0 && latest.words.smallEdit > 0
  sameSubject: stage.shared >= 2 && latest.words.smallEdit == 0
  followUp: '!movedOn && !thanksAndEdits && (leansBack || sameSubject || !smallRequest && history.rounds > 0)'
  namesNoTask: 'latest.subjects <= (smallRequest ? 1 : 4)'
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
    when: difficulty >= params.primaryFrom
    then: primary
  - id: follow-up
    description: A follow-up stays where it was.
    when: followUp && sameCategory && stage.group != null
    pick: stage.group
  - id: follow-up-of-unknown-work
    description: The message follows up on work that can't be seen.
    when: stage.group == null && namesNoTask && (complains || latest.words.goAhead + latest.words.retry > 0)
    then: primary
  - id: easy-task
    description: The task looks easy.
    then: regular
