format: 1
name: default
revision: 2027-01.r2
extends: none
files:
  - escalation.yaml
  - holds.yaml
  - launch.yaml
  - harness.words.yaml
  - language.words.yaml
  - branches.words.yaml
  - topics.words.yaml
  - pair.yaml
  - difficulty.words.yaml
  - easy.words.yaml
  - feedback.words.yaml
  - reply.words.yaml
  - hard.signal.txt
  - failed.signal.txt
  - goesOn.signal.txt
  - competence.yaml
  - difficulty.yaml
  - category.yaml
  - group.yaml
  - judge.yaml
params:
  primaryFrom: 0.5      # a task of at least this difficulty goes to primary
  poorBelow: 0.5        # a stage that scores less than this went badly
  complaintFrom: 0.5    # a message whose signal `failed` is above this is a complaint
  judgeWithin: 0.17     # ask a judge when the difficulty is this near to primaryFrom
  judgeStageWithin: 0.4 # or when a poor stage's score is this near to poorBelow
  modelAliases: {}      # for launches under a policy: the exact model id that each alias stands for
# What earlier revisions had. A pack that disables, replaces or adds to one of these still loads.
retired: [
  rule:alarming-output, rule:assistant-cut-corners, rule:assistant-delivers-less, rule:assistant-reports-setback,
  rule:attachment, rule:audit, rule:baseline, rule:broad-scope, rule:chore, rule:concurrency, rule:deep-symptom,
  rule:distributed, rule:elusive-fault, rule:expert-work, rule:fault, rule:guarantee, rule:known-way,
  rule:many-requirements, rule:migration, rule:named-place, rule:needed-correction, rule:new-system, rule:other-number,
  rule:outcome-not-claimed, rule:performance, rule:problem-statement, rule:proof, rule:question, rule:refactor,
  rule:result-falls-short, rule:result-in-doubt, rule:result-unchecked, rule:round-failed, rule:security,
  rule:small-edit, rule:snippet, rule:specialist, rule:text-work, rule:trade-off, rule:trial-without-success,
  rule:user-approves, rule:user-asks-again, rule:user-describes-result, rule:user-pastes-error, rule:user-reports-fault,
  rule:user-reports-mismatch, rule:work-unfinished,
  let:asksSomething, let:bareChore, let:bareReport, let:changeAsked, let:changesTopic, let:claimedDone,
  let:claimsEffect, let:complained, let:complains, let:deniesWork, let:ease, let:extraParts, let:followUp,
  let:gapWanted, let:hardWork, let:harmlessStill, let:leansBack, let:mentionOnly, let:namesNoTask, let:neutralOutcome,
  let:noVerdict, let:onTheResult, let:otherNumber, let:ownFault, let:pleased, let:poor, let:project, let:rejected,
  let:replyFault, let:replyTrouble, let:resolved, let:sameSubject, let:sawOtherwise, let:saysFixed, let:saysNot,
  let:shortReply, let:smallRequest, let:standsAlone, let:statesSomething, let:subject, let:thanksAndEdits,
  let:toldToGoOn, let:unredeemed, let:unrelatedRequest,
  list:asWanted, list:caveat, list:cutting, list:greeting, list:hedge, list:mismatch, list:observation, list:outcome,
  list:pattern, list:pointsBack, list:reassurance, list:recovered, list:shortcut, list:shortfall, list:specialist,
  list:statement, list:system, list:tinkered, list:topicBilling, list:topicFinance, list:topicLearning, list:topicLegal,
  list:topicMobile, list:topicSupport, list:topicVersionControl, list:tradeOff, list:trial, list:unfinished]
