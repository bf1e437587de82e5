format: 1
name: bench
revision: r1
extends: none
files: [holds.yaml, hard.words.yaml, difficulty.yaml, group.yaml]
params:
  most: 60
