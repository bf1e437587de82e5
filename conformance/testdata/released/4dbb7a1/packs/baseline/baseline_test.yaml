context: {team: search}
tests:
  - name: a refactor of the ledger is held
    context: {repository: ledger}
    with: {task.class: deepRefactor, snapshot.runtime: lab.eu/1, snapshot.model: condor-3}
    expect: {reasons: [PROTECTED_REPOSITORY]}
  - name: a budget only warns in February
    now: 2027-02-01
    context: {spend: 1500.5}
    expect: {decision: RECOMMEND, warnings: [OVER_BUDGET]}
  - name: a reviewed policy is used by name
    policy: standard
    expect: {decision: RECOMMEND, model: heron-4.0}
  - name: money goes to primary
    conversation:
      - user: Fix the typo in the README.
      - {tools: [failed, completed], assistant: Done., status: completed}
      - {user: Now the typo on the refund page., unavailable: image_base64}
    ranOn: regular
    expect: {group: primary, fired: [money-on-primary]}
  - name: a category with one group is regular
    conversation: [{user: Translate the manual into French.}]
    categories:
      - {id: writing, condition: Translate or write a manual., groups: [regular]}
      - {id: other, condition: Anything else.}
    expect: {category: writing, group: regular}
  - name: a conversation can be patched
    conversation: [{user: Fix the typo in the README.}]
    with: {history_partial: true}
    expect: {group: regular}
  - name: a patch can spoil a conversation
    conversation: [{user: Hello.}]
    without: [latest_user]
    expect: {decision: INVALID}
  - name: raw text is taken as it is
    raw: '{"task": 1}'
    expect: {decision: INVALID}
