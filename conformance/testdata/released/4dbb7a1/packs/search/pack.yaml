format: 1
name: search
revision: r1
extends: ../baseline
files: [escalation.yaml, holds.yaml, models.rego]
params: {maxMinutes: 360}
