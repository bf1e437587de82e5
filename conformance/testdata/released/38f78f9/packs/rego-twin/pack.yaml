# The default pack's routing rules, with every condition in Rego.
format: 1
name: rego-twin
revision: r1
extends: none
files: [escalation.yaml, holds.yaml]
