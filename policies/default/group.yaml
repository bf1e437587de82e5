# Which group takes the turn. The first rule that fires decides.
# A judge may overrule a rule that is advisory, and no other.
point: branch.group
let:
  sameCategory: stage.category == null || stage.category == category
  # The user has solved the problem, put it aside, or asks for a small thing that has nothing to do with it.
  movedOn: >-
    latest.words.settled + latest.words.newTopic + latest.words.resolved > 0 && latest.words.persisting == 0
    || latest.words.smallEdit + latest.words.question + latest.words.textWork > 0 && stage.shared == 0
    && latest.signals.failed < 0.0 && latest.words.rejection == 0
  # Only a harness spoke, or HiRoute sent the same words again.
  nothingNew: >-
    latest.length + latest.pastedLines + latest.attachments + latest.paths + latest.names + latest.quotes == 0
    || stage.repeated
  # After a question, a message is more likely an answer. A few words such as "push it" are a step of the work in hand.
  goesOn: >-
    latest.signals.goesOn > (stage.reply.questions > 0 ? 0.3 : 1.2)
    || latest.length <= 4 && latest.subjects <= 2 && latest.words.goAhead > 0
rules:
  - id: poor-stage
    description: The last stage went badly, and the same problem is in hand.
    when: competence != null && competence < params.poorBelow && sameCategory && !movedOn
    then: primary
    advisory: true
  - id: nothing-new
    description: The user said nothing new, so the work stays where it was.
    when: stage.group != null && nothingNew
    pick: stage.group
    advisory: true
  - id: follow-up
    description: The message only approves, answers or goes on, so the work stays where it was.
    when: stage.group != null && sameCategory && goesOn && (difficulty < 0.7 || latest.length <= 6)
    pick: stage.group
    advisory: true
  - id: follow-up-of-unknown-work
    description: The message follows up on work that can't be seen.
    when: >-
      stage.group == null && latest.subjects <= 1
      && latest.words.goAhead + latest.words.retry + latest.words.rejection + latest.words.persisting > 0
    then: primary
    advisory: true
  - id: hard-task
    description: The task looks hard, or can't be judged.
    when: difficulty >= params.primaryFrom
    then: primary
    advisory: true
  - id: easy-task
    description: The task looks easy.
    then: regular
    advisory: true
