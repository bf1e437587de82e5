point: routing.holds
rules:
  - id: too-long
    description: Long tasks wait <img src=x onerror=alert(1)>.
    when: task.activeMinutes > params.most
    then: TOO_LONG
  - id: too-deep
    when: task.depth > 5
    then: TOO_DEEP
