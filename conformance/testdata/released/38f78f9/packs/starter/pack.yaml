# yaml-language-server: $schema=signalbox.schema.json#/definitions/pack
format: 1
name: my-team
revision: r1
extends: default   # the embedded rules lie under these; `none` starts from nothing
files:             # every rule file and word list, in order
  - team.yaml
disable: []        # ids of inherited rules to turn off
params:            # constants, read as params.NAME
  maxActiveMinutes: 240
