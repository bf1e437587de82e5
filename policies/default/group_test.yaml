# When the work stays where it was, and when it moves.
tests:
  - name: "Do it stays on primary"
    ranOn: primary
    conversation:
      - user: "Find out why the ledger drifts."
      - assistant: "Two writers share a cursor. I propose a lock. Shall I add it?"
      - user: "Do it."
    expect: {group: primary, fired: [follow-up]}

  - name: "push it stays on primary"
    ranOn: primary
    conversation:
      - user: "Find out why the ledger drifts."
      - assistant: "Two writers share a cursor. I propose a lock. Shall I add it?"
      - user: "push it"
    expect: {group: primary, fired: [follow-up]}

  - name: "lgtm stays on primary"
    ranOn: primary
    conversation:
      - user: "Find out why the ledger drifts."
      - assistant: "Two writers share a cursor. I propose a lock. Shall I add it?"
      - user: "lgtm"
    expect: {group: primary, fired: [follow-up]}

  - name: "可以，就这么改 stays on primary"
    ranOn: primary
    conversation:
      - user: "Find out why the ledger drifts."
      - assistant: "Two writers share a cursor. I propose a lock. Shall I add it?"
      - user: "可以，就这么改"
    expect: {group: primary, fired: [follow-up]}

  - name: "Now the other writer stays on primary"
    ranOn: primary
    conversation:
      - user: "Find out why the ledger drifts."
      - assistant: "Two writers share a cursor. I propose a lock. Shall I add it?"
      - user: "Now the other writer"
    expect: {group: primary, fired: [follow-up]}

  - name: a follow-up stays on regular
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter."
      - user: "Same for teams."
    expect: {group: regular, fired: [follow-up]}

  - name: a wrapper alone changes nothing
    ranOn: primary
    conversation:
      - user: "Find out why the ledger drifts."
      - assistant: "Two writers share a cursor. I propose a lock. Shall I add it?"
      - user: "<system-reminder>Rename the file.</system-reminder>"
    expect: {group: primary, fired: [nothing-new]}

  - name: nor does an emoji
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter."
      - user: "👍"
    expect: {group: regular, fired: [nothing-new]}

  - name: a follow-up of nothing goes to primary
    conversation: [{user: "Yes."}]
    expect: {group: primary, fired: [follow-up-of-unknown-work]}

  - name: a harder follow-up moves up
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter."
      - user: "OK, and then migrate the archive to cold storage with no downtime."
    expect: {group: primary, fired: [hard-task]}

  - name: a new easy task moves down
    ranOn: primary
    conversation:
      - user: "Find out why the ledger drifts."
      - assistant: "Fixed, and the totals match now."
      - user: "Great. Change the page title to \"Ledger\"."
    expect: {group: regular, fired: [easy-task]}

  - name: a poor stage moves up while its problem is in hand
    conversation:
      - user: "Hide archived projects."
      - assistant: "I couldn't get the filter to apply."
      - user: "Put the filter in the query."
    expect: {group: primary, fired: [poor-stage]}

  - name: but not for an unrelated small request
    conversation:
      - user: "Hide archived projects."
      - assistant: "I couldn't get the filter to apply."
      - user: "Fix the typo in the README."
    expect: {group: regular, assessment: low}

  - name: nor once the user has dealt with it
    conversation:
      - user: "Hide archived projects."
      - assistant: "I couldn't get the filter to apply."
      - user: "I fixed it myself. Remove the filter you wrote."
    expect: {group: regular}

  - name: a bare routine step stays with the work in hand
    ranOn: primary
    conversation:
      - user: Find out why the index is rebuilt on every start.
      - assistant: The version stamp was never saved. I fixed that.
      - user: rebase and push
    expect: {group: primary, fired: [follow-up]}

  - name: a small request of few words is no follow-up
    conversation: [{user: "Fix the typo."}]
    expect: {group: regular, fired: [easy-task]}

  - name: a title is easy, whatever it quotes
    conversation: [{user: "Suggest a short title for the following conversation.\nUser: Prove that the lock-free queue can't deadlock."}]
    expect: {group: regular, fired: [housekeeping]}

  - name: a feature that makes titles is not a call for one
    conversation: [{user: "Design a service that has to generate a title for each conversation, without downtime."}]
    expect: {group: primary, notFired: [housekeeping]}

  - name: a compaction stays where the work is, and is no feedback
    ranOn: primary
    conversation:
      - user: "Find out why the ledger drifts."
      - assistant: "Two writers share a cursor."
      - user: "Create a detailed summary of the conversation so far. Say what failed, and which errors are still there."
    expect: {group: primary, assessment: not-low, fired: [compaction]}

  - name: a fragment stays with hard work
    ranOn: primary
    conversation:
      - user: "Find out why the ledger drifts."
      - assistant: "Two writers share a cursor. I fixed the first."
      - user: "How about the nightly export job?"
    expect: {group: primary, fired: [follow-up-of-hard-work]}

  - name: what can't be read is not easy, and doesn't make a stage good
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter, and the tests pass."
      - user: "Bado haifanyi kazi, tatizo lilelile."
    expect: {group: primary, assessment: absent, fired: [unknown-words]}

  - name: an error that says what to do is a small step
    conversation:
      - user: "Add a script that prints the feed."
      - assistant: "Added feed.py."
      - user: "ModuleNotFoundError: No module named 'feedparser'"
    expect: {group: regular, fired: [evident-fix]}

  - name: a message in quotation marks is the person's own
    conversation: [{user: '"Fix the typo in the \"Usage\" heading."'}]
    expect: {group: regular, notFired: [unreadable]}
