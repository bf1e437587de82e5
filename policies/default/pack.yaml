format: 1
name: default
revision: 2027-01.r3
extends: none
files:
  - escalation.yaml
  - holds.yaml
  - launch.yaml
  - harness.words.yaml
  - languages.words.yaml
  - grammar.words.yaml
  - branches.words.yaml
  - topics.words.yaml
  - pair.yaml
  - difficulty.words.yaml
  - easy.words.yaml
  - feedback.words.yaml
  - reply.words.yaml
  - languages/de.words.yaml
  - languages/es.words.yaml
  - languages/fr.words.yaml
  - languages/ja.words.yaml
  - languages/ko.words.yaml
  - languages/pt.words.yaml
  - languages/ru.words.yaml
  - languages/vi.words.yaml
  - languages/zh.words.yaml
  - hard.signal.txt
  - failed.signal.txt
  - goesOn.signal.txt
  - competence.yaml
  - difficulty.yaml
  - category.yaml
  - group.yaml
  - judge.yaml
params:
  primaryFrom: 0.5      # a task of at least this difficulty goes to primary
  poorBelow: 0.5        # a stage that scores less than this went badly
  complaintFrom: 0.6    # a message whose signal `failed` is above this is a complaint
  smallStepBelow: 0.4   # after a poor stage, a task of less than this difficulty may still go to regular
  goesOnFrom: 1.2       # a message whose signal `goesOn` is above this only goes on
  answerFrom: 0.3       # or above this, if the assistant asked a question
  newTaskFrom: 0.7      # unless it is a task of at least this difficulty
  unknownShare: 0.5     # a message can't be read if more than this share of its words is unknown
  bareWords: 2          # a message of up to this many words is a bare answer, such as "nope"
  terseWords: 10        # and one of up to this many is terse, such as "same error as before"
  briefWords: 24        # or, of up to this many, brief
  shortReplyWords: 60   # a reply of fewer words that names a fault has not fixed it
  judgeWithin: 0.17     # ask a judge when the difficulty is this near to primaryFrom
  judgeStageWithin: 0.4 # or when a poor stage's score is this near to poorBelow
  modelAliases: {}      # for launches under a policy: the exact model id that each alias stands for
