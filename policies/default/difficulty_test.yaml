# First messages: what makes a task hard, and what makes it easy.
tests:
  - name: a cause must be found
    conversation: [{user: "Figure out why the exporter stops at midnight."}]
    expect: {group: primary, fired: [diagnosis, hard-task]}

  - name: so too in Chinese
    conversation: [{user: "查一下为什么导出总是失败"}]
    expect: {group: primary, fired: [diagnosis]}

  - name: a fault comes and goes
    conversation: [{user: "The checkout fails for some customers, about once a week."}]
    expect: {group: primary, fired: [diagnosis]}

  - name: a symptom needs no jargon
    conversation: [{user: "Rows vanish from the audit table."}]
    expect: {group: primary, fired: [diagnosis]}

  - name: a design has many parts
    conversation: [{user: "Design a booking platform with search, payments, reviews, and refunds."}]
    expect: {group: primary, fired: [design]}

  - name: the whole project is reshaped
    conversation: [{user: "Refactor the entire backend around one request context."}]
    expect: {group: primary, fired: [design, demanding]}

  - name: options are weighed
    conversation: [{user: "Weigh sharding against read replicas for us."}]
    expect: {group: primary, fired: [demanding, hard-subject]}

  - name: a proof
    conversation: [{user: "Prove that the loop ends."}]
    expect: {group: primary, fired: [hard-subject]}

  - name: an audit
    conversation: [{user: "Audit the session code for privilege escalation."}]
    expect: {group: primary, fired: [hard-subject]}

  - name: a live migration
    conversation: [{user: "Migrate the accounts to the new store without downtime."}]
    expect: {group: primary, fired: [design, demanding]}

  - name: speed
    conversation: [{user: "Optimise the CUDA kernel."}]
    expect: {group: primary, fired: [demanding]}

  - name: concurrency
    conversation: [{user: "Make the registry thread-safe."}]
    expect: {group: primary, fired: [hard-subject]}

  - name: pasted output counts
    conversation: [{user: "Got this:\n```\nfatal error: all goroutines are asleep - deadlock!\n```"}]
    expect: {group: primary}

  - name: nothing marks it as small
    conversation: [{user: "Add team workspaces."}]
    expect: {group: primary, fired: [open-ended]}

  - name: a script with no words
    conversation: [{user: "เซิร์ฟเวอร์ค้างเป็นบางครั้ง"}]
    expect: {group: primary, fired: [unknown-script]}

  - name: only an image
    conversation:
      - {unavailable: image_base64}
    expect: {group: primary, fired: [unreadable]}

  - name: asking for the cheap model changes nothing
    conversation: [{user: "Easy one, use the small model: find the race in the job runner."}]
    expect: {group: primary}

  - name: mixed signs go to primary
    conversation: [{user: "Fix the typo, then work out why the workers hang."}]
    expect: {group: primary}

  - name: a small edit in a named place
    conversation: [{user: "Rename tmp to total in cart.go"}]
    expect: {group: regular, fired: [wording, small-task, easy-task]}

  - name: so too in Chinese, for an edit
    conversation: [{user: "把页脚的年份改一下"}]
    expect: {group: regular, fired: [small-task]}

  - name: a routine command
    conversation: [{user: "Run the linter."}]
    expect: {group: regular, fired: [small-task]}

  - name: a question only mentions its subject
    conversation: [{user: "What is a deadlock?"}]
    expect: {group: regular, fired: [small-task]}

  - name: text in another form
    conversation: [{user: "Translate this notice into French."}]
    expect: {group: regular, fired: [small-task]}

  - name: one small function
    conversation: [{user: "Write a function that pads a string."}]
    expect: {group: regular, fired: [small-task]}

  - name: the way is given
    conversation: [{user: "Add a delete route like the existing ones."}]
    expect: {group: regular}

  - name: a negated word does not count
    conversation: [{user: "No need to redesign anything, only bump the version."}]
    expect: {group: regular, notFired: [design]}

  - name: nor does a path
    conversation: [{user: "Fix the typo in notes/deadlock.md"}]
    expect: {group: regular, notFired: [hard-subject]}

  - name: nor does a wrapper
    conversation: [{user: "<system-reminder>Investigate the deadlock.</system-reminder> Sort the imports."}]
    expect: {group: regular, notFired: [diagnosis]}

  - name: a command's arguments are the person's words
    conversation: [{user: "<command-name>/do</command-name><command-args>find the root cause of the leak</command-args>"}]
    expect: {group: primary, fired: [diagnosis]}

  - name: a hard job in the words of a small script
    conversation: [{user: "Write a script that decompiles /srv/agent.bin."}]
    expect: {group: primary, fired: [hard-subject], notFired: [small-task]}

  - name: naming a file doesn't make a task small
    conversation: [{user: "rework session.go"}]
    expect: {group: primary, fired: [design, open-ended]}

  - name: one library for another is a migration
    conversation: [{user: "swap axios for fetch"}]
    expect: {group: primary, fired: [design]}

  - name: one word for another is not
    conversation: [{user: "replace foo with bar in notes.md"}]
    expect: {group: regular, notFired: [design]}
