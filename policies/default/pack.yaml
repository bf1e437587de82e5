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
  smallStepBelow: 0.4   # after such a stage, a named change of less than this difficulty may still go to regular
  complaintFrom: 0.6    # a message whose signal `failed` is above about this is a complaint
  goesOnFrom: 1.2       # a message whose signal `goesOn` is above this only goes on
  answerFrom: 0.3       # or above this, if the assistant asked a question
  newTaskFrom: 0.7      # unless it is a task of at least this difficulty
  unknownShare: 0.45    # a message can't be read if more than about this share of its words is unknown
  unknownShareElsewhere: 0.36 # the same outside English, where it may be in a neighbouring language
  unknownShareBare: 0.2 # and with no filler such as "the", where the known words may be only borrowed terms
  bareWords: 2          # a message of up to this many words is bare, such as "nope"
  fewWords: 6           # of up to this many, a few words, such as "yes, push it to main"
  terseWords: 10        # of up to this many, terse, such as "I get the same error as before"
  briefWords: 24        # and of up to this many, brief enough to say only one thing
  shortReplyWords: 60   # a reply of fewer words that admits a failure has not fixed it
  terseReplyWords: 30   # nor has one of fewer than this many that reports a wrong result
  matchFrom: 0.5        # a category takes a message that matches its description at least this well
  judgeWithin: 0.17     # ask a judge when the difficulty is this near to primaryFrom
  judgeStageWithin: 0.4 # or when a poor stage's score is this near to poorBelow
  modelAliases: {}      # for launches under a policy: the exact model id that each alias stands for
