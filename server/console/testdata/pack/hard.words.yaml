wrappers:
  - {open: <system-reminder>, close: </system-reminder>}
lists:
  hard: {match: [deadlock]}
