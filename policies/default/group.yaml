# Which group takes the turn. The first rule that fires decides.
point: branch.group
let:
  sameCategory: stage.category == null || stage.category == category
  knownWork: stage.group != null && sameCategory
  unknownShare: >-
    latest.unknown > 1 && latest.words.filler == 0 ? params.unknownShareBare
    : latest.language == "en" ? params.unknownShare : params.unknownShareElsewhere
  understood: latest.unknown == 0 || latest.unknown <= unknownShare * double(latest.length + 1)
  looksEasy: difficulty < params.primaryFrom
  namesSmallTask: latest.words.smallEdit + latest.words.question + latest.words.textWork > 0

  # Ways in which the problem of a poor stage is no longer in hand.
  wentBadly: competence != null && competence < params.poorBelow && sameCategory
  insists: latest.words.persisting + latest.words.rejection + latest.words.retry > 0
  onlyASmallEdit: latest.words.smallEdit > 0 && latest.length <= params.briefWords && latest.words.diagnosis + latest.words.retry == 0
  solvedOrPutAside: >-
    latest.words.settled + latest.words.newTopic + latest.words.resolved > 0 && latest.words.persisting == 0
    || latest.words.newTopic > 0 && onlyASmallEdit
  unrelatedSmallTask: namesSmallTask && stage.shared == 0 && latest.signals.failed < 0.0 && !insists
  saysWhatToChange: namesSmallTask || latest.words.request > 0 && latest.signals.failed > 0.0
  smallCorrection: saysWhatToChange && difficulty < params.smallStepBelow && latest.words.fault == 0 && !insists
  evidentError: latest.words.evidentFix + latest.pasted.evidentFix > 0 && looksEasy && !insists
  movedOn: solvedOrPutAside || unrelatedSmallTask || smallCorrection || evidentError

  # Only a harness spoke, or HiRoute sent the same words again.
  nothingNew: >-
    stage.repeated
    || latest.length == 0 && latest.pastedLines + latest.attachments + latest.paths + latest.names + latest.quotes == 0

  # Ways to go on with the work in hand. After a question, a message is more likely an answer.
  soundsLikeGoingOn: 'latest.signals.goesOn > (stage.reply.questions > 0 ? params.answerFrom : params.goesOnFrom)'
  fewWordsOfConsent: latest.words.goAhead > 0 && latest.length <= params.fewWords && latest.subjects <= 2
  newHardTask: difficulty >= params.newTaskFrom && latest.length > params.fewWords
  goesOn: (soundsLikeGoingOn || fewWordsOfConsent) && !newHardTask
  fragment: latest.words.followsOn > 0 && latest.length <= params.terseWords && latest.words.smallEdit + latest.words.chore + latest.words.smallThing == 0
rules:
  - id: housekeeping
    description: A title or a heartbeat is easy, whatever it quotes.
    when: latest.words.housekeeping > 0
    then: regular
    advisory: true
  - id: compaction
    description: The conversation is to be summarised, so the work stays where it was.
    when: stage.group != null && latest.words.compaction > 0
    pick: stage.group
    advisory: true
  - id: poor-stage
    description: The last stage went badly, and the same problem is in hand.
    when: wentBadly && !movedOn
    then: primary
    advisory: true
  - id: nothing-new
    description: The user said nothing new, so the work stays where it was.
    when: stage.group != null && nothingNew
    pick: stage.group
    advisory: true
  - id: unknown-words
    description: The message couldn't be read, since the pack doesn't know its words.
    when: '!understood'
    then: primary
    advisory: true
  - id: follow-up
    description: The message only approves, answers or goes on, so the work stays where it was.
    when: knownWork && goesOn
    pick: stage.group
    advisory: true
  - id: follow-up-of-hard-work
    description: A short follow-up is a part of the hard work in hand.
    when: knownWork && stage.group == "primary" && fragment
    then: primary
    advisory: true
  - id: follow-up-of-unknown-work
    description: The message follows up on work that can't be seen.
    when: stage.group == null && latest.subjects <= 1 && (latest.words.goAhead > 0 || insists)
    then: primary
    advisory: true
  - id: hard-task
    description: The task looks hard, or can't be judged.
    when: '!looksEasy'
    then: primary
    advisory: true
  - id: easy-task
    description: The task looks easy.
    then: regular
    advisory: true
