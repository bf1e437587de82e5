{point: branch.competence, rules: [{id: rejects, when: latest.words.rejection > 0, add: -2}]}
