point: branch.category
rules:
  - id: money-goes-to-payments
    description: Work on the ledger belongs to the payments models.
    when: latest.words.ledger > 0 || latest.quoted.ledger > 0
    then: payments   # passed over when HiRoute doesn't offer it
