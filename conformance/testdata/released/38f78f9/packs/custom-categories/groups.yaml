point: branch.group
rules:
  - id: payments-on-primary
    description: A mistake with money costs more than the stronger model.
    when: category == "payments"
    then: primary
