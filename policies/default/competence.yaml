point: branch.competence
rules:
  - id: user-rejects
    description: The user says that the result is wrong.
    when: latest.words.rejection > 0 && !stage.repeated
    add: -2.5
  - id: tools-unrecovered
    description: Tools failed again and again without recovery.
    when: stage.tools.trailing >= 3
    add: -1.5
