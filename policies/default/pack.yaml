format: 1
name: default
revision: 2027-01.r1
extends: none
files:
  - escalation.yaml
  - holds.yaml
  - harness.words.yaml
  - language.words.yaml
  - branches.words.yaml
  - topics.words.yaml
  - pair.yaml
  - difficulty.words.yaml
  - easy.words.yaml
  - feedback.words.yaml
  - reply.words.yaml
  - competence.yaml
  - difficulty.yaml
  - category.yaml
  - group.yaml
params:
  primaryFrom: 0.5   # a task of at least this difficulty goes to primary
  poorBelow: 0.5     # a stage that scores less than this went badly
