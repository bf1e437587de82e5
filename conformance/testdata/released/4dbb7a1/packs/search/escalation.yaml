point: routing.escalation
rules:
  - id: refactors-are-everyday-work
    when: task.class == "deepRefactor"
    then: workhorse
