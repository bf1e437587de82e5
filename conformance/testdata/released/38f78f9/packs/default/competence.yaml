# How well the preceding stage went. The weights add up, and a sum of 0 gives 0.5.
# If no rule fires, the stage holds no evidence and is not assessed.
point: branch.competence
let:
  # An obstacle outside the model is not incompetence, unless removing it was the task.
  ownFault: >-
    stage.reply.words.obstacle <= stage.request.words.obstacle && (latest.words.obstacle == 0
    || stage.reply.words.done > 0)

  # Repeated text is not feedback, and neither is a remark on the user's own mistake or on something else.
  isFeedback: '!stage.repeated && latest.words.settled == 0'
  onTheResult: isFeedback && latest.words.newTopic == 0
  claimedDone: stage.answered && stage.reply.length > 0 && stage.reply.questions + stage.reply.words.unfinished == 0
  # A "no" may only answer the assistant's question, unless it goes on to say what the work does.
  deniesWork: >-
    latest.words.denial > 0 && (claimedDone || stage.reply.words.done > 0 && latest.subjects > 0
    && latest.words.pointsBack + latest.words.fault + latest.words.observation > 0
    && latest.words.request + latest.words.confirmation + latest.words.resolved == 0)
  rejected: isFeedback && latest.words.rejection > 0 || onTheResult && (latest.words.persisting > 0 || deniesWork)
  resolved: isFeedback && !rejected && latest.words.resolved > 0 && latest.words.caveat == 0
  pleased: '!stage.repeated && !rejected && latest.words.confirmation > 0 && latest.words.caveat == 0'
  # The user gives no verdict in so many words on work that was meant to change something, and starts no new project.
  noVerdict: >-
    onTheResult && ownFault && !rejected && !resolved && !pleased
    && stage.request.words.question + latest.words.design + latest.words.migration == 0
  sameSubject: stage.shared + latest.words.observation > 0 || latest.words.request == 0 && latest.words.pointsBack > 0
  sawOtherwise: >-
    latest.words.mismatch > 0 && latest.words.observation > 0
    || latest.words.mismatch + latest.words.observation > 0 && latest.words.request + latest.words.goAhead == 0
  asksSomething: >-
    latest.words.request + latest.words.goAhead + latest.words.question + latest.words.diagnosis
    + latest.words.smallEdit + latest.words.chore + latest.words.plainVerb > 0
  statesSomething: latest.subjects > 0 && (latest.words.statement > 0 && latest.length >= 2 || latest.length >= 7)
  complained: stage.feedback.words.rejection + stage.feedback.words.persisting > 0

  replyFault: stage.reply.words.fault + stage.reply.words.symptom > 0
  replyTrouble: replyFault || stage.reply.words.mismatch > 0
  # In a long reply, a "but" or a "shows" means little.
  shortReply: stage.reply.length < 60
  # The reply doesn't go on to say that all came right.
  unredeemed: ownFault && (stage.reply.words.success == 0 || stage.reply.words.recovered == 0)
  # A "still" can be harmless: "I still have two to do", "the old flag is still there, and the tests pass".
  harmlessStill: >-
    !replyFault && (stage.reply.words.unfinished > 0 || stage.reply.words.success > 0 && stage.reply.words.caveat == 0)
  # A flaw that an answer or a review names is a finding, and not the assistant's own.
  changeAsked: stage.request.words.question + stage.request.words.audit + stage.request.words.topicReview == 0
  # The reply reports on a change and claims no success. It is not a plan.
  bareReport: >-
    ownFault && changeAsked
    && stage.reply.words.success + stage.reply.words.recovered + stage.reply.words.unfinished == 0
  claimsEffect: stage.reply.words.done + stage.reply.words.asWanted > 0
  neutralOutcome: >-
    shortReply && stage.reply.clauses > 1 && stage.reply.words.outcome > 0
    && stage.reply.words.asWanted + stage.echoed == 0
  # A gap is no fault if the request was to make one, or to look for one.
  gapWanted: >-
    stage.request.words.cutting + stage.request.words.diagnosis > 0
    || stage.request.words.negation > 0 && stage.reply.words.negation > 0
  # The reply claims no change, and says what is not so.
  saysNot: >-
    shortReply && !claimsEffect && stage.request.words.chore == 0
    && stage.reply.words.negation > stage.reply.words.reassurance
  toldToGoOn: latest.words.goAhead > 0 && stage.reply.questions + stage.reply.words.done == 0
  otherNumber: stage.request.numbers > 0 && stage.reply.numbers > 0 && stage.echoed == 0
rules:
  # What the user says now
  - id: user-rejects
    description: The user says that the result is wrong, or that the fault is still there.
    when: rejected
    add: -3.5
  - id: user-reports-fault
    description: The user reports a fault in what was just worked on.
    when: noVerdict && sameSubject && latest.words.fault + latest.words.symptom > 0
    add: -2.0
  - id: user-reports-mismatch
    description: The user saw something other than what was wanted.
    when: noVerdict && sawOtherwise && latest.words.smallEdit == 0
    add: -1.5
  - id: user-describes-result
    description: The user answers finished work by describing what happens, with no thanks and no new request.
    when: noVerdict && claimedDone && statesSomething && !asksSomething
    add: -1.5
  - id: user-asks-again
    description: The user asks for another attempt at work that was reported as finished.
    when: >-
      noVerdict && claimedDone && latest.words.retry > 0 && (stage.reply.words.done > 0
      || stage.reply.words.recovered == 0)
    add: -1.4
  - id: user-pastes-error
    description: The user answers with the output of a failure.
    when: noVerdict && latest.pasted.fault > 0 && latest.words.smallEdit + latest.words.textWork == 0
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
    when: unredeemed && stage.reply.words.admission > 0
    add: -2.0
  - id: result-still-wrong
    description: The assistant reports a result that is still wrong.
    when: ownFault && stage.reply.words.persisting > 0 && !harmlessStill
    add: -2.0
  - id: result-falls-short
    description: The assistant qualifies its report with a fault or a mismatch.
    when: unredeemed && replyTrouble && stage.reply.words.caveat > 0 && stage.reply.words.unfinished == 0
    add: -1.3
  - id: result-in-doubt
    description: The assistant's report holds a fault or a reservation, and no check that passed.
    when: bareReport && (shortReply && stage.reply.words.caveat > 0 || replyTrouble && !claimsEffect)
    add: -0.8
  - id: assistant-reports-setback
    description: The assistant reports an outcome that nobody wants.
    when: >-
      ownFault && stage.reply.words.setback > 0 && stage.reply.words.recovered == 0 && stage.request.words.question
      + stage.request.words.chore == 0
    add: -1.3
  - id: trial-without-success
    description: The assistant tells of an attempt, and not of its success.
    when: bareReport && stage.reply.words.trial > 0 && stage.request.words.chore == 0
    add: -0.7
  - id: outcome-not-claimed
    description: The assistant says what it edited and what then happens, without saying that this is right.
    when: bareReport && neutralOutcome && (stage.reply.words.tinkered > 0 || toldToGoOn)
    add: -0.7
  - id: other-number
    description: The request named a number, and the assistant reports a different one.
    when: >-
      bareReport && otherNumber && stage.reply.words.outcome + stage.reply.words.trial + stage.reply.words.caveat > 0
    add: -0.7
  - id: assistant-cut-corners
    description: The assistant got round the problem instead of solving it.
    when: ownFault && stage.reply.words.shortcut > 0 && stage.request.words.shortcut == 0
    add: -1.6
  - id: assistant-delivers-less
    description: The assistant reports that part of the work is left out, limited or swapped for something else.
    when: bareReport && !gapWanted && (stage.reply.words.shortfall > 0 || saysNot)
    add: -1.0
  - id: result-unchecked
    description: The assistant has not checked its result.
    when: stage.reply.words.hedge > 0 && stage.reply.words.success == 0 && stage.reply.words.done > 0
    add: -0.3
  - id: result-checked
    description: The assistant reports a check that passed.
    when: stage.answered && stage.reply.words.success > 0
    add: 0.8
  - id: work-reported
    description: The assistant reports a change that it made.
    when: stage.answered && stage.reply.words.done > 0
    add: 0.4
  - id: work-unfinished
    description: The work is useful so far, but unfinished.
    when: stage.answered && stage.reply.words.unfinished > 0 && stage.reply.words.done + stage.reply.words.success == 0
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
