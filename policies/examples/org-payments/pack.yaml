# A team that adds a rule of its own to the baseline.
format: 1
name: payments
revision: r1
extends: ../org-baseline
files: [freeze.yaml]
