format: 1
name: payments
revision: r1
extends: ../baseline
files: [waivers.yaml]
disable: [old-freeze]
