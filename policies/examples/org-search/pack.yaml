# A team that loosens what the baseline leaves open. `signalbox check` tells its reviewer so.
format: 1
name: search
revision: r1
extends: ../org-baseline
files: [escalation.yaml]
params:
  maxMinutes: 360   # rebuilding an index takes hours
