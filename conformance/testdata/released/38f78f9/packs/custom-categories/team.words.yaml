lists:
  ledger:
    description: The parts of our system that move money.
    match: [ledger, refund, chargeback, payout, invoice, 账本, 退款, 对账]
    except: [invoice template|logo]
  diagnosis:   # a list of the default pack, which gains these phrases
    match: [post mortem, sev1|sev2]
wrappers:
  - {open: <ticket-context>, close: </ticket-context>}
