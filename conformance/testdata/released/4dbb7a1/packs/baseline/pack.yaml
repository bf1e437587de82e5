format: 1
name: baseline
revision: r1
extends: default
files: [holds.yaml, money.words.yaml, group.yaml]
final: [billing-unproven, routing.escalation]
retired: [rule:old-freeze]
context:
  team: {type: string, values: [payments, search], required: true, logged: true}
  repository: {type: string, logged: true}
  spend: {type: double, logged: true}
tables: {protected: protected.json, budgets: budgets.csv}
params: {maxMinutes: 120}
