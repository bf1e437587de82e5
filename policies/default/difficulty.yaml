# How likely the task is to need the primary group. The weights add up, and a sum of 0 gives 0.5.
# The signal does most of the work. The word lists make up for what it has seldom seen: short, hard requests.
point: branch.difficulty
let:
  # 1 for a message of up to 16 words, then falling: a long text holds a few words of every list by chance.
  focus: math.sqrt(16.0 / double(math.greatest(latest.length, 16)))
  faultSigns: latest.words.diagnosis + latest.words.elusive + latest.words.symptom
  designSigns: latest.words.design + latest.words.refactor + latest.words.migration
  subjectSigns: >-
    latest.words.concurrency + latest.words.distributed + latest.words.security
    + latest.words.proof + latest.words.audit + 3 * (latest.words.expertWork + latest.words.highStakes)
  demandSigns: latest.words.openWork + latest.words.scope + latest.words.guarantee + latest.words.performance
  # The name of a file is not among them: it says where the work is, and not how much there is.
  easySigns: >-
    latest.words.smallEdit + latest.words.chore + latest.words.question + latest.words.textWork + latest.words.snippet
  needsThought: faultSigns + designSigns + latest.words.expertWork + latest.words.highStakes > 0
  # From 0, for a message that stands by itself, up to 2.
  goingOn: math.least(math.greatest(latest.signals.goesOn + 0.7, 0.0), 2.0)
  unknownShare: >-
    latest.unknown > 1 && latest.words.filler == 0 ? params.unknownShareBare
    : latest.language == "en" ? params.unknownShare : params.unknownShareElsewhere
  understood: latest.unknown == 0 || latest.unknown <= unknownShare * double(latest.length + 1)
rules:
  - id: wording
    description: The message is worded as hard requests are, or as easy ones are.
    add: latest.signals.hard
  - id: work-in-hand
    description: Work tends to stay as hard as it was, and moving it costs the prompt cache.
    when: stage.group != null
    add: 'stage.group == "primary" ? -0.2 : -0.6'
  - id: leans-on-work
    description: The message partly goes on with the work in hand, and so is about as hard as that.
    when: stage.group != null && goingOn > 0.0
    add: 'stage.group == "primary" ? 0.8 * goingOn : -0.3 * goingOn'
  - id: open-ended
    description: Nothing marks a first request as small, and primary is the cheaper mistake.
    when: history.rounds == 0 && easySigns + latest.words.smallThing + latest.words.plainVerb == 0
    add: 0.7 * focus

  # The square root makes each further sign worth less than the one before.
  - id: diagnosis
    description: The cause of a fault has to be found.
    when: faultSigns > 0
    add: 0.7 * focus * math.sqrt(faultSigns)
  - id: design
    description: Something has to be designed, reshaped or moved, and a poor answer is costly to undo.
    when: designSigns > 0
    add: 0.7 * focus * math.sqrt(designSigns)
  - id: hard-subject
    description: In this field, a mistake is easy to make and hard to see.
    when: subjectSigns > 0
    add: 0.9 * focus * math.sqrt(subjectSigns)
  - id: high-stakes
    description: However simply it is put, a mistake would lose data or money, or show data to the wrong person.
    when: latest.words.highStakes > 0
    add: 1.5 * focus * focus
  - id: demanding
    description: The work is open, broad or bound by guarantees.
    when: demandSigns > 0
    add: 0.5 * focus * math.sqrt(demandSigns)
  - id: small-task
    description: A small edit, a routine command or a question of fact needs little thought.
    when: easySigns > 0 && !needsThought
    add: -0.25 * focus
  - id: evident-fix
    description: The error says what to do about it. In a long report, it is only one of the facts.
    when: latest.words.evidentFix + latest.pasted.evidentFix > 0 && !needsThought && latest.words.persisting == 0
    add: -1.5 * focus

  - id: unreadable
    description: There are no words to judge by.
    when: latest.length == 0 && latest.pasted.evidentFix == 0
    add: 1.5
  - id: unknown-script
    description: The pack doesn't know the words of the message, so nothing says that it is easy.
    when: '!understood'
    add: 1.5
