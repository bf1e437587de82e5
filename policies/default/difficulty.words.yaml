# The signs of a hard task and of an easy one.
lists:
  diagnosis:
    description: A fault whose cause is unknown.
    match: [root cause, ^ why, intermittent, 排查]
  smallEdit:
    description: A small, bounded edit.
    match: [typo, rename, 错别字]
