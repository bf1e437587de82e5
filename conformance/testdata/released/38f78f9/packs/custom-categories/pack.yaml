# Sends a team's own subjects to its own HiRoute categories.
format: 1
name: custom-categories
revision: 2027-01.r1
extends: default
files: [team.words.yaml, categories.yaml, groups.yaml]
