# How well the preceding stage went. The weights add up, and a sum of 0 gives 0.5.
# If no rule fires, the stage holds no evidence and is not assessed.
point: branch.competence
let:
  # A brief message says one thing. A longer one may own a mistake or change the topic, and complain as well.
  brief: latest.length <= params.briefWords
  ownMistake: latest.words.settled > 0 && brief
  fromHarness: latest.words.housekeeping + latest.words.compaction > 0
  isFeedback: '!stage.repeated && !ownMistake && !fromHarness'
  unknownShare: >-
    latest.unknown > 1 && latest.words.filler == 0 ? params.unknownShareBare
    : latest.language == "en" ? params.unknownShare : params.unknownShareElsewhere
  understood: latest.unknown == 0 || latest.unknown <= unknownShare * double(latest.length + 1)

  # The plain complaints, which need no signal.
  saysWrong: latest.words.rejection + latest.words.persisting > 0
  namesFaultInWork: latest.words.fault > 0 && stage.shared > 0 && latest.words.newTopic == 0
  retriesFinishedWork: latest.words.retry > 0 && stage.reply.words.done > 0
  terseComplaint: latest.length <= params.terseWords && (saysWrong || namesFaultInWork || retriesFinishedWork)
  wasAsked: stage.reply.questions > 0
  refusesUnasked: latest.words.denial > 0 && !wasAsked
  bareComplaint: latest.length <= params.bareWords && (latest.pasted.fault > 0 || refusesUnasked)

  # The signal takes these for complaints: "no errors any more", a "no" that answers a question, and a fault elsewhere.
  saysItWorks: latest.words.resolved + latest.words.confirmation > 0
  answersNo: latest.words.denial > 0 && wasAsked && latest.subjects <= 1
  noWordOfTrouble: '!saysWrong && latest.words.fault + latest.words.contrast == 0'
  reassures: noWordOfTrouble && (saysItWorks || latest.negated.fault > 0 || answersNo)
  faultElsewhere: brief && latest.words.newTopic > 0
  falseAlarm: reassures || faultElsewhere

  # From 0 for up to 20 words, towards 1.
  wordiness: 1.0 - math.sqrt(20.0 / double(math.greatest(latest.length, 20)))
  # Outside English, the signal misses short complaints and hears too many long ones.
  # It does so less in Chinese, which it learnt from real turns and not from short translations.
  forLength: 'latest.language == "zh" ? 0.25 - 0.8 * wordiness : 0.35 - 1.2 * wordiness'
  # A complaint is likelier in words of rejection and after another one, and less likely as the answer to a question.
  complaintOdds: >-
    latest.signals.failed
    + (latest.words.rejection > 0 ? 0.6 : 0.0)
    + 0.15 * (stage.request.signals.failed + 1.0)
    - (wasAsked ? 0.3 : 0.0)
    + (latest.language == "en" ? 0.0 : forLength)
  soundsLikeComplaint: complaintOdds > params.complaintFrom && !falseAlarm
  complains: (terseComplaint || bareComplaint || soundsLikeComplaint) && isFeedback
  # What can't be read may be a complaint too.
  noObjection: understood && !complains

  # The reply claims no check that passed, and names no obstacle outside the model.
  unexcused: stage.reply.words.success + stage.reply.words.obstacle == 0
  # A longer reply, or one with code or a list, names the fault that it fixed.
  plainReply: stage.reply.length < params.shortReplyWords && stage.reply.pastedLines + stage.reply.items == 0
  reportsSetback: stage.reply.words.persisting + stage.reply.words.setback > 0 && stage.reply.words.underWay == 0
rules:
  - id: user-rejects
    description: The user says that the result is wrong, or that the fault is still there.
    when: complains
    add: -0.5 - math.greatest(latest.signals.failed, 0.0)
  - id: user-confirms
    description: The user says that it works, or is pleased with it.
    when: saysItWorks && isFeedback && noObjection
    add: 1.5
  - id: complaint-unanswered
    description: The user's last complaint went unanswered.
    when: '!stage.answered && stage.feedback.signals.failed > params.complaintFrom'
    add: -2.0

  - id: assistant-admits
    description: The assistant says that it did not do the job.
    when: stage.reply.words.admission > 0 && plainReply && unexcused
    add: -2.0
  - id: result-still-wrong
    description: The assistant reports a result that is still wrong.
    when: reportsSetback && plainReply && unexcused && stage.reply.length < params.terseReplyWords
    add: -1.2
  - id: result-checked
    description: The assistant reports a check that passed.
    when: stage.reply.words.success > 0 && stage.answered && noObjection
    add: 0.8
  - id: work-reported
    description: The assistant reports a change that it made.
    when: stage.reply.words.done > 0 && stage.answered && noObjection
    add: 0.4

  - id: tools-unrecovered
    description: Tools failed again and again without recovery.
    when: stage.tools.unrecovered >= 2 && unexcused
    add: -0.8 * math.sqrt(stage.tools.unrecovered)
