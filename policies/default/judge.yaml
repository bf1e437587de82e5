# Which turns are put to a judge, if there is one. The first rule that fires decides.
# A turn for which none fires is not asked about, though --judge-sample may draw it.
point: branch.judge
rules:
  - id: only-goes-on
    description: The message only goes on, so there is nothing new to judge.
    when: groupRule in ["housekeeping", "compaction", "nothing-new", "follow-up", "follow-up-of-hard-work", "follow-up-of-unknown-work"]
    then: keep
  - id: unreadable-turn
    description: The pack doesn't know the words of the message, and a judge may.
    when: groupRule == "unknown-words"
    then: ask
  - id: unsure-of-task
    description: The task is near the line between easy and hard.
    when: math.abs(difficulty - params.primaryFrom) < params.judgeWithin
    then: ask
  - id: unsure-of-stage
    description: The last stage seems to have gone badly, though not clearly so, and only that sends an easy task up.
    when: >-
      groupRule == "poor-stage" && difficulty < params.primaryFrom
      && competence != null && competence > params.poorBelow - params.judgeStageWithin
    then: ask
