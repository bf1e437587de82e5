format: 1
name: production
revision: r1
extends: default
