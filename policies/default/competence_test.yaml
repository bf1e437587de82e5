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
    expect: {assessment: low, group: primary, fired: [user-rejects]}

  - name: the user pastes an error
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter."
      - user: "KeyError: 'archived'"
    expect: {assessment: low, group: primary, fired: [user-rejects]}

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
    expect: {assessment: low, group: primary}

  - name: an attempt ended in a setback
    conversation:
      - user: "Hide archived projects."
      - assistant: "I tried a scope. The suite fails on the first case."
      - user: "Go on."
    expect: {assessment: low, group: primary, fired: [result-still-wrong]}

  - name: the assistant cut a corner
    conversation:
      - user: "Get CI green."
      - assistant: "I disabled the two tests."
      - user: "OK."
    expect: {assessment: low, group: primary, fired: [result-still-wrong]}

  - name: tools failed to the end
    conversation:
      - user: "Hide archived projects."
      - {tools: [completed, failed, failed, failed], status: failed}
      - user: "Continue."
    expect: {assessment: low, group: primary, fired: [tools-unrecovered]}

  - name: the user confirms
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter."
      - user: "Lovely, that works. Bump the version."
    expect: {assessment: high, group: regular, fired: [user-confirms]}

  - name: a correction that was met is no failure
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter."
      - user: "They are still listed."
      - assistant: "Fixed, and the tests pass."
      - user: "Commit it."
    expect: {assessment: not-low, group: regular, fired: [result-checked, work-reported]}

  - name: an unchecked result sits in the middle
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter. I haven't tested the page."
      - user: "Update the README."
    expect: {assessment: middle}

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

  - name: a no that says what the work does is a rejection, even after a question
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter. Want a toggle as well?"
      - user: "Nope, it lists the archived ones."
    expect: {assessment: low, fired: [user-rejects]}

  - name: a terse complaint
    conversation:
      - user: "fix the avatar upload"
      - assistant: "I updated the handler."
      - user: "nah same eror"
    expect: {assessment: low, group: primary, fired: [user-rejects]}

  - name: a long reply names the fault that it fixed
    conversation:
      - user: "Hide archived projects."
      - assistant: >-
          The list still showed them because the query in the controller ignored the default scope, and the search
          box had a query of its own. Both go through one scope from here on, which leaves out whatever has been archived.
      - user: "Add it to the help text."
    expect: {assessment: not-low, group: regular, notFired: [result-still-wrong]}

  - name: the user asks for another attempt at finished work
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter."
      - user: "Have another look."
    expect: {assessment: low, group: primary, fired: [user-rejects]}

  - name: a bare no to a report
    conversation:
      - user: "Hide archived projects."
      - assistant: "Added the filter."
      - user: "nope"
    expect: {assessment: low, group: primary, fired: [user-rejects]}
