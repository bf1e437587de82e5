# Which turns are put to a judge.
tests:
  - name: a task near the line is asked about
    conversation: [{user: "Add filters to the search results."}]
    expect: {judge: ask, fired: [unsure-of-task]}

  - name: a clear one is not
    conversation: [{user: "Fix the typo in the README."}]
    expect: {judge: sure}

  - name: nor is a turn that only goes on
    conversation:
      - user: "Hide archived projects."
      - assistant: "I suggest a default scope. Shall I write it?"
      - user: "Yes."
    expect: {judge: keep, fired: [only-goes-on]}

  - name: an easy step after a doubtful stage is asked about
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter, but they still appear."
      - user: "Move the filter to the top of the query."
    expect: {group: primary, judge: ask, fired: [unsure-of-stage]}

  - name: a message that the pack can't read is asked about
    conversation: [{user: "Lisää hakutuloksiin suodattimet ja korjaa sivutus."}]
    expect: {group: primary, judge: ask, fired: [unreadable-turn]}
