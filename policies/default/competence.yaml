# How well the preceding stage went. The weights add up, and a sum of 0 gives 0.5.
# If no rule fires, the stage holds no evidence and is not assessed.
point: branch.competence
let:
  said: latest.words
  reply: stage.reply.words
  # An obstacle outside the model is not incompetence.
  ownFault: reply.obstacle <= stage.request.words.obstacle && (said.obstacle == 0 || reply.done > 0)

  # Repeated text is not feedback, and neither is a remark on something else or on the user's own mistake.
  onTheResult: '!stage.repeated && said.newTopic + said.settled == 0'
  rejected: >-
    !stage.repeated && said.settled == 0 && said.rejection > 0
    || onTheResult && (said.persisting > 0 || said.denial > 0 && stage.reply.questions == 0 && reply.unfinished == 0)
  resolved: '!stage.repeated && !rejected && said.resolved > 0 && said.settled + said.caveat == 0'
  pleased: '!stage.repeated && !rejected && said.confirmation > 0 && said.caveat == 0'
  # No verdict in so many words, after work that was meant to change something.
  noVerdict: >-
    onTheResult && ownFault && !rejected && !resolved && !pleased
    && stage.request.words.question == 0 && said.design + said.migration == 0
  onlyStates: >-
    (said.statement > 0 || latest.length >= 7) && latest.subjects > 0 && latest.length >= 2
    && said.request + said.goAhead + said.question + said.smallEdit + said.chore + said.plainVerb + said.diagnosis == 0
  claimedDone: stage.answered && stage.reply.length > 0 && stage.reply.questions == 0 && reply.unfinished == 0
  complained: stage.feedback.words.rejection + stage.feedback.words.persisting > 0

  # The reply doesn't go on to say that all came right.
  unredeemed: ownFault && (reply.success == 0 || reply.recovered == 0)
  # It reports on a change, and is not an answer, a finding or a plan.
  bareReport: >-
    ownFault && reply.success + reply.recovered + reply.unfinished == 0
    && stage.request.words.question + stage.request.words.audit + stage.request.words.topicReview == 0
rules:
  # What the user says now
  - id: user-rejects
    description: The user says that the result is wrong, or that the fault is still there.
    when: rejected
    add: -3.5
  - id: user-reports-fault
    description: The user reports a fault in what was just worked on.
    when: noVerdict && said.fault + said.symptom > 0 && (stage.shared + said.observation > 0 || said.request == 0 && said.pointsBack > 0)
    add: -2.0
  - id: user-reports-mismatch
    description: The user saw something other than what was wanted.
    when: noVerdict && said.smallEdit == 0 && (said.mismatch > 0 && said.observation > 0 || said.mismatch + said.observation > 0 && said.request + said.goAhead == 0)
    add: -1.5
  - id: user-describes-result
    description: The user answers finished work by describing what happens, with no thanks and no new request.
    when: noVerdict && claimedDone && onlyStates
    add: -1.5
  - id: user-asks-again
    description: The user asks for another attempt at work that was reported as finished.
    when: noVerdict && claimedDone && said.retry > 0 && (reply.done > 0 || reply.recovered == 0)
    add: -1.4
  - id: user-pastes-error
    description: The user answers with the output of a failure.
    when: noVerdict && latest.pasted.fault > 0 && said.smallEdit + said.textWork == 0
    add: -2.0
  - id: user-confirms
    description: The user says that it works.
    when: resolved
    add: 2.5
  - id: user-approves
    description: The user is pleased with the result.
    when: pleased
    add: 1.2

  # What the user said during the stage
  - id: complaint-unanswered
    description: The user's last complaint went unanswered.
    when: '!stage.answered && (complained || stage.feedback.words.fault + stage.feedback.words.mismatch > 0)'
    add: -2.5
  - id: needed-correction
    description: The user had to correct the work along the way.
    when: stage.answered && complained || stage.earlier.words.rejection + stage.earlier.words.persisting > 0
    add: -0.3

  # What the assistant said last
  - id: assistant-admits
    description: The assistant says that it did not do the job.
    when: unredeemed && reply.admission > 0
    add: -2.0
  - id: result-still-wrong
    description: The assistant reports a result that is still wrong.
    when: ownFault && reply.persisting > 0 && (reply.unfinished == 0 && (reply.success == 0 || reply.caveat > 0) || reply.fault + reply.symptom > 0)
    add: -2.0
  - id: result-falls-short
    description: The assistant qualifies its report with a fault or a mismatch.
    when: unredeemed && reply.caveat > 0 && reply.fault + reply.symptom + reply.mismatch > 0 && reply.unfinished == 0
    add: -1.3
  - id: result-in-doubt
    description: The assistant's report holds a fault or a reservation, and no check that passed.
    when: bareReport && (reply.caveat > 0 && stage.reply.length < 60 || reply.done + reply.asWanted == 0 && reply.fault + reply.symptom + reply.mismatch > 0)
    add: -0.8
  - id: assistant-reports-setback
    description: The assistant reports an outcome that nobody wants.
    when: ownFault && reply.setback > 0 && reply.recovered == 0 && stage.request.words.question + stage.request.words.chore == 0
    add: -1.3
  - id: trial-without-success
    description: The assistant tells of an attempt, and not of its success.
    when: bareReport && reply.trial > 0 && stage.request.words.chore == 0
    add: -0.7
  - id: outcome-not-claimed
    description: The assistant says what it edited and what then happens, without saying that this is right.
    when: >-
      bareReport && reply.outcome > 0 && reply.asWanted == 0 && stage.echoed == 0 && stage.reply.length < 60
      && stage.reply.clauses > 1 && (reply.tinkered > 0 || said.goAhead > 0 && stage.reply.questions + reply.done == 0)
    add: -0.7
  - id: other-number
    description: The request named a number, and the assistant reports a different one.
    when: bareReport && stage.request.numbers > 0 && stage.reply.numbers > 0 && stage.echoed == 0 && reply.outcome + reply.trial + reply.caveat > 0
    add: -0.7
  - id: assistant-cut-corners
    description: The assistant got round the problem instead of solving it.
    when: ownFault && reply.shortcut > 0 && stage.request.words.shortcut == 0
    add: -1.6
  - id: result-unchecked
    description: The assistant has not checked its result.
    when: reply.hedge > 0 && reply.success == 0 && reply.done > 0
    add: -0.3
  - id: result-checked
    description: The assistant reports a check that passed.
    when: stage.answered && reply.success > 0
    add: 0.8
  - id: work-reported
    description: The assistant reports a change that it made.
    when: stage.answered && reply.done > 0
    add: 0.4
  - id: work-unfinished
    description: The work is useful so far, but unfinished.
    when: stage.answered && reply.unfinished > 0 && reply.done + reply.success == 0
    add: 0.1

  # What the tools did
  - id: tools-unrecovered
    description: Tools failed again and again without recovery.
    when: ownFault && stage.tools.unrecovered >= 2
    add: -0.8 * math.sqrt(stage.tools.unrecovered)
  - id: round-failed
    description: The last round ended on a failed tool call.
    when: ownFault && stage.tools.trailing > 0 && (stage.status == "failed" || stage.tools.afterReply > 0)
    add: -0.6
