# Which category takes the turn. The first rule that names one on offer decides; if none does, it is the default.
# A judge may overrule a rule that is advisory, and no other.
point: branch.category
let:
  saysNothing: latest.length + latest.pastedLines + latest.paths + latest.names + latest.quotes == 0
  # The message goes on, complains, or is about what the stage was about.
  refersToStage: latest.signals.goesOn > 0.0 || latest.signals.failed > 0.0 || stage.shared > 0
  keepsTopic: refersToStage && latest.words.newTopic == 0
  leansBack: saysNothing || keepsTopic || latest.words.compaction > 0
rules:
  - id: category-fits-as-well
    description: The category that had the work fits the message as well as any.
    when: stage.category != null && offer.best != null && offer.stageMatch >= offer.match
    pick: stage.category
    advisory: true
  - id: best-description
    description: This category's description fits the message best.
    when: offer.best != null && offer.match >= params.matchFrom
    pick: offer.best
    advisory: true
  - id: category-follow-up
    description: A follow-up stays in its category.
    when: stage.category != null && size(offer.categories) > 1 && leansBack
    pick: stage.category
    advisory: true
