point: branch.difficulty
rules:
  - id: diagnosis
    description: The cause of a fault has to be found.
    when: latest.words.diagnosis > 0
    add: 2.5
  - id: small-edit
    description: The edit is small and bounded.
    when: latest.words.smallEdit > 0
    add: -1.5
