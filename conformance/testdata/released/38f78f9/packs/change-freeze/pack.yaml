# Holds writes during a release freeze and at weekends, in CEL.
format: 1
name: change-freeze
revision: 2027-01.r1
extends: default
files: [freeze.yaml]
params:
  freezeFrom: 2027-03-22T00:00:00Z
  freezeUntil: 2027-04-05T00:00:00Z
  zone: Europe/Berlin
  incidentRuntimes: [on-call]   # these may still write
