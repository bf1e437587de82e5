point: branch.difficulty
rules:
  - {id: start, add: -1}
  - {id: hard, when: latest.words.hard > 0, add: 3}
