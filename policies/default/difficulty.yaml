# How likely the task is to need the primary group. The weights add up, and a sum of 0 gives 0.5.
# The square root of a count makes each further match worth less than the one before.
point: branch.difficulty
let:
  said: latest.words
  # 1 for a message of up to 40 words, then falling: a long text holds a few words of every list by chance.
  focus: math.sqrt(40.0 / double(math.greatest(latest.length, 40)))
  # "What is a deadlock?" and "rename the mutex" only mention a hard subject.
  mentionOnly: >-
    said.question + said.smallEdit + said.textWork > 0 && latest.clauses <= 3 && latest.length <= 13
    && said.diagnosis + said.elusive + said.design + said.audit + said.guarantee + said.scope + said.proof == 0
  subject: 'mentionOnly ? 0.35 * focus : focus'
  # Beside a sign of hard work, a sign of easy work counts for less: mixed signs go to primary.
  ease: 'said.diagnosis + said.elusive + said.design + said.audit + said.proof + said.guarantee > 0 ? 0.35 * focus : focus'
  easySigns: >-
    said.smallEdit + said.chore + said.question + said.greeting + said.textWork + said.snippet + said.pattern + said.smallThing + said.plainVerb
    + latest.paths + latest.names + latest.quotes
  # It stands by itself, and is not a "yes" or a "thanks" or an "add that too".
  standsAlone: >-
    latest.subjects > 0 && said.goAhead + said.settled == 0
    && (history.rounds == 0 || latest.subjects >= 5 && said.pointsBack == 0)
rules:
  - id: baseline
    description: Most requests are everyday work, though a longer one asks for more.
    add: 0.7 * math.sqrt(math.sqrt(latest.length)) - 1.8
  - id: open-ended
    description: Nothing marks the task as small, and primary is the cheaper mistake.
    when: standsAlone && easySigns == 0
    add: 0.9
  - id: problem-statement
    description: A situation is described, and what to do about it is left open.
    when: standsAlone && said.statement > 0 && latest.length >= 6 && said.request + said.question + said.smallEdit + said.textWork + said.snippet + said.chore == 0
    add: 0.6 * focus

  - id: unreadable
    description: There are no words to judge by.
    when: latest.length == 0
    add: 3.0
  - id: unknown-script
    description: The message is in a script that the pack has no words for.
    when: latest.foreign * 3 > latest.length
    add: 4.0
  - id: attachment
    description: Part of the request is in an attachment that can't be read.
    when: latest.attachments > 0
    add: 0.5

  # What is asked for
  - id: diagnosis
    description: The cause of a fault has to be found.
    when: said.diagnosis > 0
    add: 2.0 * focus * math.sqrt(said.diagnosis)
  - id: elusive-fault
    description: A fault that comes and goes is hard to catch.
    when: said.elusive > 0
    add: 1.5 * focus * math.sqrt(said.elusive)
  - id: deep-symptom
    description: The cause of such a symptom is seldom where it shows.
    when: said.symptom > 0
    add: 1.4 * subject * math.sqrt(said.symptom)
  - id: fault
    description: Something is wrong, and may have to be understood first.
    when: said.fault > 0 && said.smallEdit + said.settled == 0
    add: 0.4 * subject
  - id: design
    description: Design has many answers, and a poor one is costly to undo.
    when: said.design > 0
    add: 1.9 * focus * math.sqrt(said.design)
  - id: refactor
    description: Reshaping code has to keep what it does.
    when: said.refactor > 0
    add: 0.9 * subject
  - id: trade-off
    description: Options have to be weighed.
    when: said.tradeOff > 0
    add: 1.1 * subject * math.sqrt(said.tradeOff)
  - id: proof
    description: A proof is only as good as its weakest step.
    when: said.proof > 0
    add: 2.2 * subject * math.sqrt(said.proof)
  - id: audit
    description: A search for weaknesses fails silently.
    when: said.audit > 0
    add: 1.8 * focus
  - id: new-system
    description: Something new is to be built, and more so if it has many parts.
    when: said.build + said.system > 0
    add: 'subject * (said.build > 0 && said.system > 0 ? 1.3 : 0.4)'
  - id: migration
    description: Something that is in use has to be moved.
    when: said.migration > 0
    add: 1.4 * subject * math.sqrt(said.migration)
  - id: broad-scope
    description: The work spans much of the code.
    when: said.scope > 0
    add: 1.2 * subject * math.sqrt(said.scope)
  - id: guarantee
    description: Something must keep holding while the work is done.
    when: said.guarantee > 0
    add: 1.0 * focus * math.sqrt(said.guarantee)
  - id: performance
    description: Speed and scale take measuring and reasoning.
    when: said.performance > 0
    add: 1.0 * subject * math.sqrt(said.performance)
  - id: many-requirements
    description: There are many things to get right at once.
    when: latest.clauses + latest.items > 2 && (said.smallEdit == 0 || said.design + said.build > 0)
    add: '(said.design + said.build + said.migration > 0 ? 0.5 : 0.15) * focus * math.sqrt(math.least(latest.clauses + latest.items - 2, 9))'

  # What it is about
  - id: concurrency
    description: Concurrent code goes wrong in ways that tests miss.
    when: said.concurrency > 0
    add: 1.5 * subject * math.sqrt(said.concurrency)
  - id: distributed
    description: State on several machines fails in parts.
    when: said.distributed > 0
    add: 1.3 * subject * math.sqrt(said.distributed)
  - id: security
    description: A mistake here is a security hole.
    when: said.security > 0
    add: 0.9 * subject * math.sqrt(said.security)
  - id: specialist
    description: The field takes deep knowledge.
    when: said.specialist > 0
    add: 0.9 * subject * math.sqrt(said.specialist)
  - id: alarming-output
    description: The pasted output shows a deadlock, a leak or the like.
    when: latest.pasted.symptom + latest.pasted.concurrency > 0 && said.smallEdit + said.textWork == 0
    add: 1.4 * focus

  # What makes it easier
  - id: small-edit
    description: The edit is small and bounded.
    when: said.smallEdit > 0
    add: -1.3 * ease * math.sqrt(said.smallEdit)
  - id: chore
    description: A routine command needs little thought.
    when: said.chore > 0
    add: -0.8 * ease
  - id: question
    description: The answer is common knowledge, or there to be read.
    when: said.question + said.greeting > 0
    add: -1.0 * ease
  - id: text-work
    description: Text only has to be put in another form.
    when: said.textWork > 0
    add: -0.8 * ease
  - id: snippet
    description: One small piece of code is wanted.
    when: said.snippet > 0
    add: -0.4 * ease
  - id: known-way
    description: The way to do it is given.
    when: said.pattern > 0
    add: -0.8 * ease * math.sqrt(said.pattern)
  - id: named-place
    description: The place to work on is named, or is a small part.
    when: latest.paths + latest.names + said.smallThing > 0
    add: -0.4 * ease
