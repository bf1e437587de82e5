format: 1
name: shadow
revision: r1
extends: ../baseline
params: {maxMinutes: 3, primaryFrom: 0.01}
