# What a governance team asks of every team. org-payments and org-search extend it.
format: 1
name: baseline
revision: r1
extends: default
files: [holds.yaml]
final: [billing-unproven, controls-unverified, evidence-missing]   # default holds that no team may drop
context:   # what the caller says beside each request
  team: {type: string, values: [payments, search], required: true, logged: true}
  repository: {type: string, required: true, logged: true}
  spend: {type: double, logged: true}   # so far this month; null if the caller doesn't know
tables:
  protected: protected.json
  budgets: budgets.csv
params:
  maxMinutes: 120
