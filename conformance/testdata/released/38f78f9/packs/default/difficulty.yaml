# How likely the task is to need the primary group. The weights add up, and a sum of 0 gives 0.5.
# The square root of a count makes each further match worth less than the one before.
point: branch.difficulty
let:
  # 1 for a message of up to 40 words, then falling: a long text holds a few words of every list by chance.
  focus: math.sqrt(40.0 / double(math.greatest(latest.length, 40)))
  hardWork: >-
    latest.words.diagnosis + latest.words.elusive + latest.words.design
    + latest.words.audit + latest.words.proof + latest.words.guarantee > 0
  # Beside a sign of hard work, a sign of easy work counts for less: mixed signs go to primary.
  ease: 'hardWork ? 0.35 * focus : focus'
  # "What is a deadlock?" and "rename the mutex" only mention a hard subject, so it counts for less.
  mentionOnly: >-
    latest.words.question + latest.words.smallEdit + latest.words.textWork > 0
    && latest.clauses <= 3 && latest.length <= 13 && !hardWork && latest.words.scope == 0
  subject: 'mentionOnly ? 0.35 * focus : focus'
  # How many signs there are that the task is small.
  easySigns: >-
    latest.words.smallEdit + latest.words.chore + latest.words.question + latest.words.greeting + latest.words.textWork
    + latest.words.snippet + latest.words.pattern + latest.words.smallThing + latest.words.plainVerb + latest.paths
    + latest.names + latest.quotes
  # It stands by itself, and is not a "yes" or a "thanks" or an "add that too".
  standsAlone: >-
    latest.subjects > 0 && latest.words.goAhead + latest.words.settled == 0
    && (history.rounds == 0 || latest.subjects >= 5 && latest.words.pointsBack == 0)
  asksSomething: >-
    latest.words.request + latest.words.question + latest.words.smallEdit + latest.words.textWork
    + latest.words.snippet + latest.words.chore > 0
  project: latest.words.design + latest.words.build + latest.words.migration > 0
  # Clauses and list items beyond the first two, up to nine.
  extraParts: math.least(latest.clauses + latest.items - 2, 9)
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
    when: standsAlone && !asksSomething && latest.words.statement > 0 && latest.length >= 6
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
    when: latest.words.diagnosis > 0
    add: 2.0 * focus * math.sqrt(latest.words.diagnosis)
  - id: elusive-fault
    description: A fault that comes and goes is hard to catch.
    when: latest.words.elusive > 0
    add: 1.5 * focus * math.sqrt(latest.words.elusive)
  - id: deep-symptom
    description: The cause of such a symptom is seldom where it shows.
    when: latest.words.symptom > 0
    add: 1.4 * subject * math.sqrt(latest.words.symptom)
  - id: fault
    description: Something is wrong, and may have to be understood first.
    when: latest.words.fault > 0 && latest.words.smallEdit + latest.words.settled == 0
    add: 0.4 * subject
  - id: design
    description: Design has many answers, and a poor one is costly to undo.
    when: latest.words.design > 0
    add: 1.9 * focus * math.sqrt(latest.words.design)
  - id: refactor
    description: Reshaping code has to keep what it does.
    when: latest.words.refactor > 0
    add: 0.9 * subject
  - id: trade-off
    description: Options have to be weighed.
    when: latest.words.tradeOff > 0
    add: 1.1 * subject * math.sqrt(latest.words.tradeOff)
  - id: proof
    description: A proof is only as good as its weakest step.
    when: latest.words.proof > 0
    add: 2.2 * subject * math.sqrt(latest.words.proof)
  - id: audit
    description: A search for weaknesses fails silently.
    when: latest.words.audit > 0
    add: 1.8 * focus
  - id: new-system
    description: Something new is to be built, and more so if it has many parts.
    when: latest.words.build + latest.words.system > 0
    add: 'subject * (latest.words.build > 0 && latest.words.system > 0 ? 1.3 : 0.4)'
  - id: migration
    description: Something that is in use has to be moved.
    when: latest.words.migration > 0
    add: 1.4 * subject * math.sqrt(latest.words.migration)
  - id: broad-scope
    description: The work spans much of the code.
    when: latest.words.scope > 0
    add: 1.2 * subject * math.sqrt(latest.words.scope)
  - id: guarantee
    description: Something must keep holding while the work is done.
    when: latest.words.guarantee > 0
    add: 1.0 * focus * math.sqrt(latest.words.guarantee)
  - id: performance
    description: Speed and scale take measuring and reasoning.
    when: latest.words.performance > 0
    add: 1.0 * subject * math.sqrt(latest.words.performance)
  - id: many-requirements
    description: There are many things to get right at once.
    when: extraParts > 0 && (project || latest.words.smallEdit == 0)
    add: '(project ? 0.5 : 0.15) * focus * math.sqrt(extraParts)'

  # What it is about
  - id: concurrency
    description: Concurrent code goes wrong in ways that tests miss.
    when: latest.words.concurrency > 0
    add: 1.5 * subject * math.sqrt(latest.words.concurrency)
  - id: distributed
    description: State on several machines fails in parts.
    when: latest.words.distributed > 0
    add: 1.3 * subject * math.sqrt(latest.words.distributed)
  - id: security
    description: A mistake here is a security hole.
    when: latest.words.security > 0
    add: 0.9 * subject * math.sqrt(latest.words.security)
  - id: specialist
    description: The field takes deep knowledge.
    when: latest.words.specialist > 0
    add: 0.9 * subject * math.sqrt(latest.words.specialist)
  - id: expert-work
    description: Some jobs, such as breaking a cipher or writing an interpreter, are hard however briefly they are put.
    when: latest.words.expertWork > 0
    add: 1.6 * subject * math.sqrt(latest.words.expertWork)
  - id: alarming-output
    description: The pasted output shows a deadlock, a leak or the like.
    when: latest.pasted.symptom + latest.pasted.concurrency > 0 && latest.words.smallEdit + latest.words.textWork == 0
    add: 1.4 * focus

  # What makes it easier
  - id: small-edit
    description: The edit is small and bounded.
    when: latest.words.smallEdit > 0
    add: -1.3 * ease * math.sqrt(latest.words.smallEdit)
  - id: chore
    description: A routine command needs little thought.
    when: latest.words.chore > 0
    add: -0.8 * ease
  - id: question
    description: The answer is common knowledge, or there to be read.
    when: latest.words.question + latest.words.greeting > 0
    add: -1.0 * ease
  - id: text-work
    description: Text only has to be put in another form.
    when: latest.words.textWork > 0
    add: -0.8 * ease
  - id: snippet
    description: One small piece of code is wanted.
    when: latest.words.snippet > 0 && latest.words.expertWork == 0
    add: -0.4 * ease
  - id: known-way
    description: The way to do it is given.
    when: latest.words.pattern > 0
    add: -0.8 * ease * math.sqrt(latest.words.pattern)
  - id: named-place
    description: The place to work on is named, or is a small part.
    when: latest.paths + latest.names + latest.words.smallThing > 0
    add: -0.4 * ease
