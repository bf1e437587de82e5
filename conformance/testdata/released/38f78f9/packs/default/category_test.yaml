# Which of the offered categories takes the turn.
tests:
  - name: the best description wins
    categories: &offer
      - {id: data, condition: SQL and database schemas.}
      - {id: web, condition: Styling and layout.}
      - {id: other, condition: Anything else.}
    conversation: [{user: "Add a foreign key to the orders table."}]
    expect: {category: data, fired: [best-description]}

  - name: topics bridge languages
    categories: *offer
    conversation: [{user: "调整一下导航栏的样式"}]
    expect: {category: web}

  - name: nothing fits, so the default takes it
    categories: *offer
    conversation: [{user: "Tell me a joke."}]
    expect: {category: other}

  - name: a follow-up stays
    categories: *offer
    ranIn: web
    conversation:
      - user: "Centre the dialog."
      - assistant: "Done. Shall I do the drawer?"
      - user: "Yes please."
    expect: {category: web, fired: [category-follow-up]}

  - name: a tie stays too
    categories: *offer
    ranIn: web
    conversation:
      - user: "Centre the dialog."
      - assistant: "Done."
      - user: "Give the table a margin."
    expect: {category: web, fired: [category-fits-as-well]}

  - name: a failure does not follow the work to another category
    categories: *offer
    ranIn: web
    conversation:
      - user: "Centre the dialog."
      - assistant: "I couldn't centre it."
      - user: "Add an index to the users table."
    expect: {category: data, group: regular, assessment: absent}
