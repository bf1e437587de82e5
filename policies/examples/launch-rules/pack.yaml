# Which subagents may start, and on which models, by agent, team and repository. It needs no policy:
#   signalbox hook codex --rules launch-rules --context team=payments --context repository=ledger --print-config
format: 1
name: launch-rules
revision: 2027-01.r1
extends: default
files: [launches.yaml]
params:
  cheapAgents: [explorer, explore, Explore]  # they only read, so a small model is enough
  smallModels: [wren-2.1, eu.example.wren-2-1-v1:0, wren-2-1@20261101]
  privateRepositories: [ledger]
  lowWeeklyQuota: 15
context:
  team: {type: string, values: [payments, search], required: true, logged: true}
  repository: {type: string, required: true, logged: true}
tables: {models: models.json}
