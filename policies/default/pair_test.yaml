# Whether two branches of HiRoute 0.1 are groups or kinds of work.
tests:
  - name: a cheap and a strong model are groups
    request:
      branches: {haiku: A model., opus: Another model.}
      latest_user: [{kind: text, text: Find the root cause of the deadlock.}]
      visible_conversation: []
      history_partial: false
      assessment_from: null
    expect: {branch_id: opus, fired: [branches-name-strength]}

  - name: quick and deep kinds of work are not
    request:
      branches: {quick_search: Fast lookups., deep_research: Thorough reports.}
      latest_user: [{kind: text, text: Write a short report on batteries.}]
      visible_conversation: []
      history_partial: false
      assessment_from: null
    expect: {branch_id: deep_research, fired: [branches-name-work]}

  - name: a kind of work is not the opposite of cheap
    request:
      branches: {a: Cheap., b: Translation.}
      latest_user: [{kind: text, text: Translate "hello" into French.}]
      visible_conversation: []
      history_partial: false
      assessment_from: null
    expect: {branch_id: b, fired: [branch-has-no-strength]}
