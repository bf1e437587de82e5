lists:
  money:
    match: [refund, payout]
