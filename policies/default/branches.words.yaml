# How offered branches describe themselves.
lists:
  cheapBranch:
    description: Marks a branch as the cheap one.
    role: regular
    match: [cheap, economy, simple, fast, mini, 简单]
  strongBranch:
    description: Marks a branch as the strong one.
    role: primary
    match: [strong, strongest, primary, complex, difficult, 复杂]
  topicReview:
    description: Reviewing work.
    role: topic
    match: [review, 审阅]
