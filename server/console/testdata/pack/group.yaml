point: branch.group
rules:
  - {id: easy, when: difficulty < 0.5, then: regular}
