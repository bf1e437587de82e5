# HiRoute 0.1 offers branches with no groups. Are the two that sound cheap and strong the groups of one category,
# or kinds of work? The first rule that fires decides; if none does, they are kinds of work.
point: branch.pair
let:
  sides: '[pair.cheap, pair.strong]'
  # What the ids say.
  idsSayMore: sides.all(s, s.idWords > 0)
  idNamesWork: sides.exists(s, s.idTopics > 0)
  idSaysOpposite: sides.exists(s, s.named < 0)
  idSaysOnlyStrength: sides.exists(s, s.named > 0 && s.idTopics == 0)
  # What the descriptions say, above all of a branch whose id says neither cheap nor strong.
  unnamed: sides.filter(s, s.named == 0)
  describedAsOpposite: unnamed.exists(s, s.described < 0)
  describedOnlyByWork: unnamed.exists(s, s.described == 0 && s.topics > 0)
  describedAsNamed: sides.exists(s, s.named > 0 && s.described > 0)
  describedByStrength: sides.exists(s, s.described > 0 && s.described >= s.topics)
rules:
  - id: branches-name-work
    description: Both ids say more than a strength, and one names a kind of work, as quick_search and deep_research do.
    when: idsSayMore && idNamesWork
    then: topics
  - id: branch-has-no-strength
    description: One branch is described by a kind of work, and not as the other's opposite.
    when: idSaysOpposite || describedAsOpposite || describedOnlyByWork
    then: topics
  - id: branches-name-strength
    description: An id says cheap or strong, or a description says so at least as often as it names a kind of work.
    when: idSaysOnlyStrength || describedAsNamed || describedByStrength
    then: groups
