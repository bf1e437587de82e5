# Allows only the policies in this folder, and bounds effort by role, in Rego.
format: 1
name: reviewed-policies
revision: 2027-01.r1
extends: default
files: [governance.yaml]
params:
  builderEfforts: [low, medium, high]
  observerEfforts: [low, medium]
