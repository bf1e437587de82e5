point: branch.group
rules:
  - id: money-on-primary
    final: true
    when: latest.words.money > 0
    then: primary
