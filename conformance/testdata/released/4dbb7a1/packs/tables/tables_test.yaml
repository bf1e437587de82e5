context: {team: search, spend: 10}
tests:
  - {name: a list with no heading, context: {repository: identity}, expect: {reasons: [PROTECTED]}}
  - {name: a list with a heading, context: {repository: archive}, expect: {reasons: [ARCHIVED]}}
  - {name: a heading is no entry, context: {repository: repository}, expect: {decision: RECOMMEND}}
  - {name: a heading with a capital, context: {repository: billing}, expect: {reasons: [FROZEN]}}
  - {name: a key that is spelt twice, context: {repository: café-menu}, expect: {reasons: [TWIN]}}
  - {name: a decimal comma, context: {repository: indexer, spend: 1500.5}, expect: {reasons: [OVER_BUDGET]}}
