# How a stage is scored. Each ran on regular.
tests:
  - name: the user rejects the result
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter."
      - user: "That's not what I asked for."
    expect: {assessment: low, group: primary, fired: [user-rejects, poor-stage]}

  - name: the fault is still there
    conversation:
      - user: "修复排序"
      - assistant: "已修复。"
      - user: "顺序依然是乱的"
    expect: {assessment: low, group: primary, fired: [user-rejects]}

  - name: the user reports a fault
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter."
      - user: "The projects page crashes. Sort that out please."
    expect: {assessment: low, group: primary, fired: [user-reports-fault]}

  - name: the user saw something else
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter."
      - user: "I see 40 rows instead of 12."
    expect: {assessment: low, group: primary, fired: [user-reports-mismatch]}

  - name: the user only describes the result
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter."
      - user: "The 2019 ones are at the top of my list."
    expect: {assessment: low, group: primary, fired: [user-describes-result]}

  - name: the user asks for another attempt
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter."
      - user: "Have another look."
    expect: {assessment: low, group: primary, fired: [user-asks-again]}

  - name: the user pastes an error
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter."
      - user: "KeyError: 'archived'"
    expect: {assessment: low, group: primary, fired: [user-pastes-error]}

  - name: a complaint went unanswered
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter."
      - user: "They are still listed."
      - {status: interrupted}
      - user: "Use the status column."
    expect: {assessment: low, group: primary, fired: [complaint-unanswered]}

  - name: the assistant admits failure
    conversation:
      - user: "Hide archived projects."
      - assistant: "I couldn't work out where the list is built."
      - user: "Go on."
    expect: {assessment: low, group: primary, fired: [assistant-admits]}

  - name: the result is still wrong
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter, but they still appear."
      - user: "Go on."
    expect: {assessment: low, group: primary, fired: [result-still-wrong]}

  - name: the report is qualified
    conversation:
      - user: "Hide archived projects."
      - assistant: "The filter is in, but the list is empty."
      - user: "Go on."
    expect: {assessment: low, group: primary, fired: [result-falls-short, result-in-doubt]}

  - name: an attempt ended in a setback
    conversation:
      - user: "Hide archived projects."
      - assistant: "I tried a scope. The suite fails on the first case."
      - user: "Go on."
    expect: {assessment: low, group: primary, fired: [assistant-reports-setback, trial-without-success]}

  - name: the outcome is not the one asked for
    conversation:
      - user: "Show 20 rows a page."
      - assistant: "I changed the query. The page shows 50 rows."
      - user: "Go on."
    expect: {assessment: low, group: primary, fired: [outcome-not-claimed, other-number]}

  - name: the assistant cut a corner
    conversation:
      - user: "Get CI green."
      - assistant: "I disabled the two tests."
      - user: "OK."
    expect: {assessment: low, group: primary, fired: [assistant-cut-corners]}

  - name: tools failed to the end
    conversation:
      - user: "Hide archived projects."
      - {tools: [completed, failed, failed, failed], status: failed}
      - user: "Continue."
    expect: {assessment: low, group: primary, fired: [tools-unrecovered, round-failed]}

  - name: the user confirms
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter."
      - user: "Lovely, that works. Bump the version."
    expect: {assessment: high, group: regular, fired: [user-confirms, user-approves]}

  - name: a correction that was met is no failure
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter."
      - user: "They are still listed."
      - assistant: "Fixed, and the tests pass."
      - user: "Commit it."
    expect: {assessment: not-low, group: regular, fired: [needed-correction, result-checked, work-reported]}

  - name: an unchecked result sits in the middle
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter. I haven't tested the page."
      - user: "Update the README."
    expect: {assessment: middle, fired: [result-unchecked]}

  - name: so does unfinished work
    conversation:
      - user: "Hide archived projects."
      - assistant: "I suggest a default scope. Shall I write it?"
      - user: "Yes."
    expect: {assessment: middle, fired: [work-unfinished]}

  - name: the outcome is the one asked for
    conversation:
      - user: "Show 20 rows a page."
      - assistant: "I changed the query. The page shows 20 rows."
      - user: "Go on."
    expect: {assessment: not-low, group: regular}

  - name: a failure that was put right
    conversation:
      - user: "Hide archived projects."
      - {tools: [failed, completed], assistant: "The build failed at first. I fixed the import and it passes."}
      - user: "Add it to the help text."
    expect: {assessment: not-low, group: regular}

  - name: an outside obstacle
    conversation:
      - user: "Publish the package."
      - {tools: [failed, failed], assistant: "I could not publish: the npm token has expired."}
      - user: "Bump the version meanwhile."
    expect: {assessment: not-low, group: regular}

  - name: a quota is one too
    conversation:
      - user: "生成缩略图"
      - {tools: [failed], assistant: 无法继续，API 配额用完了。}
      - user: "把尺寸改成 200"
    expect: {assessment: not-low, group: regular}

  - name: a negated complaint
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter."
      - user: "It doesn't crash and there are no warnings. Update the docs."
    expect: {assessment: not-low, group: regular}

  - name: a negated complaint in Chinese
    conversation:
      - user: "修复登录"
      - assistant: "已修复。"
      - user: "现在没有报错了，加一行注释"
    expect: {assessment: not-low, group: regular}

  - name: a new bug is not a complaint
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter."
      - user: "Also, the logo image is broken. Point it at logo.svg."
    expect: {assessment: not-low, group: regular}

  - name: nor is the user's own mistake
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter."
      - user: "My bad, I gave you the wrong column. Use status."
    expect: {assessment: not-low, group: regular}

  - name: nor is a no that answers a question
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter. Want a toggle as well?"
      - user: "No, that will do."
    expect: {assessment: not-low, group: regular}

  - name: no evidence, no assessment
    conversation:
      - user: "Hi"
      - {status: interrupted}
      - user: "List the files."
    expect: {assessment: absent}

  - name: part of the work is left out
    conversation:
      - user: "Copy the albums with their captions."
      - assistant: "The albums are copied. The captions were dropped."
      - user: "Continue."
    expect: {assessment: low, group: primary, fired: [assistant-delivers-less]}

  - name: leaving out is no fault when it was asked for
    conversation:
      - user: "Copy the albums, and exclude the captions."
      - assistant: "The albums are copied. The captions were dropped."
      - user: "Continue."
    expect: {assessment: not-low, notFired: [assistant-delivers-less]}

  - name: a hope is not a check that passed
    conversation:
      - user: "Fix the date test."
      - assistant: "Updated the fixture. The test should pass now."
      - user: "Continue."
    expect: {fired: [result-unchecked], notFired: [result-checked]}

  - name: a no that says what the work does is a rejection, even after a question
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter. Want a toggle as well?"
      - user: "Nope, it lists the archived ones."
    expect: {assessment: low, fired: [user-rejects]}
