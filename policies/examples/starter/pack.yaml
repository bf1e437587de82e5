# yaml-language-server: $schema=signalbox.schema.json#/definitions/pack
format: 1
name: my-team
revision: r1
extends: default   # the embedded rules lie under these; or `none`, or another pack's path
files:             # every rule file, word list and Rego module; rules come in this order
  - team.yaml
  - team.rego
disable: []        # ids of inherited rules to turn off
params:            # constants, read as params.NAME
  maxActiveMinutes: 240
