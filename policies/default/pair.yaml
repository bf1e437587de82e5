# HiRoute 0.1 offers branches with no groups. Are the two that sound cheap and strong the groups of one category,
# or kinds of work? The first rule that fires decides; if none does, they are kinds of work.
point: branch.pair
let:
  sides: '[pair.cheap, pair.strong]'
rules:
  - id: branches-name-work
    description: Both ids say more than a strength, and one names a kind of work, as quick_search and deep_research do.
    when: pair.cheap.idWords > 0 && pair.strong.idWords > 0 && pair.cheap.idTopics + pair.strong.idTopics > 0
    then: topics
  - id: branch-has-no-strength
    description: One branch is described by a kind of work, and not as the other's opposite.
    when: sides.exists(s, s.named < 0 || s.named == 0 && (s.described < 0 || s.described == 0 && s.topics > 0))
    then: topics
  - id: branches-name-strength
    description: An id says cheap or strong, or a description says so at least as often as it names a kind of work.
    when: sides.exists(s, s.named > 0 && s.idTopics == 0 || s.described > 0 && (s.named > 0 || s.described >= s.topics))
    then: groups
