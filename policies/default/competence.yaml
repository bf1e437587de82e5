# How well the preceding stage went. The weights add up, and a sum of 0 gives 0.5.
# If no rule fires, the stage holds no evidence and is not assessed.
point: branch.competence
let:
  # Repeated text is not feedback, and neither is a remark on the user's own mistake.
  isFeedback: '!stage.repeated && latest.words.settled == 0'
  # A few plain words: "same error", "the export crashes", or "try again" of work that was reported as done.
  terseComplaint: >-
    latest.length <= 10 && (latest.words.rejection + latest.words.persisting > 0
    || latest.words.fault > 0 && stage.shared > 0 && latest.words.newTopic == 0
    || latest.words.retry > 0 && stage.reply.words.done > 0)
  # Only a pasted error, or a "nope" that answers no question.
  bareComplaint: latest.length <= 2 && (latest.pasted.fault > 0 || latest.words.denial > 0 && stage.reply.questions == 0)
  # The signal hears a complaint in "no errors any more", in a "no" that answers a question, and in a fault elsewhere.
  misheard: >-
    latest.words.newTopic > 0
    || latest.words.rejection + latest.words.persisting + latest.words.fault + latest.words.contrast == 0
    && (latest.words.resolved + latest.words.confirmation + latest.negated.fault > 0
    || latest.words.denial > 0 && stage.reply.questions > 0 && latest.subjects <= 1)
  # Words of rejection lower the bar for the signal.
  complains: >-
    isFeedback && (terseComplaint || bareComplaint
    || latest.signals.failed + (latest.words.rejection > 0 ? 1.0 : 0.0) > params.complaintFrom && !misheard)
  # The reply claims no check that passed, and names no obstacle outside the model.
  unexcused: stage.reply.words.success + stage.reply.words.obstacle == 0
rules:
  - id: user-rejects
    description: The user says that the result is wrong, or that the fault is still there.
    when: complains
    add: -0.5 - math.greatest(latest.signals.failed, 0.0)
  - id: user-confirms
    description: The user says that it works, or is pleased with it.
    when: isFeedback && !complains && latest.words.resolved + latest.words.confirmation > 0
    add: 1.5
  - id: complaint-unanswered
    description: The user's last complaint went unanswered.
    when: '!stage.answered && stage.feedback.signals.failed > params.complaintFrom'
    add: -2.0

  # A long reply names the fault that it fixed, so only a short one counts against a stage.
  - id: assistant-admits
    description: The assistant says that it did not do the job.
    when: unexcused && stage.reply.length < 60 && stage.reply.words.admission > 0
    add: -2.0
  - id: result-still-wrong
    description: The assistant reports a result that is still wrong.
    when: unexcused && stage.reply.length < 30 && stage.reply.words.persisting + stage.reply.words.setback > 0
    add: -1.2
  - id: result-checked
    description: The assistant reports a check that passed.
    when: stage.answered && !complains && stage.reply.words.success > 0
    add: 0.8
  - id: work-reported
    description: The assistant reports a change that it made.
    when: stage.answered && !complains && stage.reply.words.done > 0
    add: 0.4

  - id: tools-unrecovered
    description: Tools failed again and again without recovery.
    when: unexcused && stage.tools.unrecovered >= 2
    add: -0.8 * math.sqrt(stage.tools.unrecovered)
