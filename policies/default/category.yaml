point: branch.category
rules:
  - id: best-description
    description: This category's description fits the message best.
    when: offer.best != null && offer.lead > 0
    pick: offer.best
