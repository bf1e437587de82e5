{point: branch.group, rules: [{id: fine, when: competence == null, then: regular}]}
