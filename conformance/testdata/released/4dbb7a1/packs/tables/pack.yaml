format: 1
name: tables
revision: r1
extends: none
files: [holds.yaml]
context:
  repository: {type: string, required: true, logged: true}
  team: {type: string, required: true, logged: true}
  spend: {type: double, required: true, logged: true}
tables: {bare: bare.csv, headed: headed.csv, budgets: budgets.tsv, states: states.csv, twins: twins.json}
