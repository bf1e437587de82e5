# A pack of format 1 that never changes. It wrote format-1.jsonl.
format: 1
name: frozen
revision: r1
extends: none
files: [holds.yaml, a.words.yaml, competence.yaml, group.yaml]
