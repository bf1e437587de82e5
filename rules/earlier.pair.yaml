# A pack that chooses branches, and has no file for this point, gets this rule. The first release had no such point.
point: branch.pair
let:
  sides: '[pair.cheap, pair.strong]'
  eachFits: >-
    sides.all(s, s.named == 0 && s.described == 0 ? s.topics == 0
    : s.named > 0 || s.named == 0 && s.described > 0 && (s.idTopics == 0 || s.described >= s.topics))
  oneIsClear: >-
    sides.exists(s, s.named == 0 ? s.described > 0 && s.described >= s.topics
    : s.named > 0 && (s.idTopics == 0 || s.described > 0))
rules:
  - id: implied-pair
    description: One branch clearly says that it is cheap or strong, and the other could be its opposite.
    when: eachFits && oneIsClear
    then: groups
