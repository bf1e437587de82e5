point: routing.holds
let:
  routineWrite: task.writeRequired && !(route.runtime in params.incidentRuntimes)
  frozen: timestamp(now) >= timestamp(params.freezeFrom) && timestamp(now) < timestamp(params.freezeUntil)
  weekend: timestamp(now).getDayOfWeek(params.zone) in [0, 6]
rules:
  - id: change-freeze
    description: Nothing is written during the release freeze, except to mend an incident.
    when: frozen && routineWrite
    then: CHANGE_FREEZE

  - id: weekend-sensitive-write
    description: At the weekend nobody is there to review a sensitive change.
    when: weekend && routineWrite && task.sensitiveInvariants
    then: NO_REVIEWER
