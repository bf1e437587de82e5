# What the user and the assistant say of a result.
lists:
  rejection:
    description: The user says that the result is wrong.
    match: [still fail|broken|wrong, not work, 还是不行]
  goAhead:
    description: The user asks for the work in hand to go on.
    match: [^ yes, go ahead, continue, 继续]
