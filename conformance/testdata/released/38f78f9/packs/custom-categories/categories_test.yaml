tests:
  - name: a small change to refunds goes to payments, on primary
    categories: &offer
      - {id: payments, condition: Work for the payments team.}
      - {id: general, condition: Anything else.}
    conversation:
      - user: Rename the field in src/refunds/api.go
    expect: {category: payments, group: primary}

  - name: the same holds in Chinese
    categories: *offer
    conversation:
      - user: 给退款接口加一行日志
    expect: {category: payments}

  - name: an exception is not a match
    categories: *offer
    conversation:
      - user: Fix the typo in the invoice template.
    expect: {category: general, group: regular}

  - name: our ticket wrapper is not the person's words
    categories: *offer
    conversation:
      - user: <ticket-context>Refunds are late.</ticket-context> Fix the typo in the footer.
    expect: {category: general}
