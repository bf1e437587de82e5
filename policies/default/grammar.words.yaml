# The grammar that matching needs: irregular forms, negation, and words that name no subject.
negationReach: 3
forms:
  not: [don't, doesn't, didn't, isn't, aren't, wasn't, weren't, won't, can't, cannot, couldn't, hasn't, haven't, hadn't, shouldn't, wouldn't, ain't]
  is: [are, was, were, be, been, being, am]
  it: [it's]
  i: [i'm, i've, i'd, i'll]
  we: [we've, we'd, we're]
  you: [you're, you've, you'd, you'll, u]
  do: [does, did, doing]
  go: [goes, going, went]
  have: [has, had]
  break: [broke, broken]
  build: [built]
  come: [came]
  die: [dying]
  find: [found]
  freeze: [froze, frozen]
  get: [got, gotten]
  give: [gave, given]
  grow: [grew, grown]
  hang: [hung]
  keep: [kept]
  leave: [left]
  lose: [lost]
  make: [made]
  panic: [panicked, panicking]
  run: [ran]
  say: [said]
  see: [saw, seen, seeing]
  send: [sent]
  show: [shown]
  take: [took, taken]
  throw: [threw, thrown]
  write: [wrote, written]
  rewrite: [rewrote, rewritten]
# The words of a complaint, which people type in haste.
typos: [still, broken, wrong, work, works, working, error, errors, failed, failing, fails, again, same, nothing, doesn't, didn't, isn't,
  crashes, crashing, issue, problem, happening, missing, incorrect, continue]
lists:
  negation:
    description: Negates the next few words.
    role: negation
    match:
      - not|no|never|without|nothing|none|neither|nor|zero|instead-of|rather-than
      - no need to|for
      - not asking|telling you|for
      - not need|have|want to
    except:
      - not know|sure|understand|tell|figure|explain|see|find|only|obvious|clear
      - no idea|clue|matter|one
      - ^ no it|that|the|i|this|still|not|you|we
  negationAfter:
    description: Negates the few words before it, as in Japanese and Korean.
    role: negationAfter
  contrast:
    description: Ends the reach of a negation.
    role: break
    match:
      - but|just|only|and|so|because|when|after|before|under|if|until|unless|while|though|although|yet|why|still
  filler:
    description: Says nothing of the subject.
    role: filler
    match:
      - an|the|or|of|to|in|on|at|by|for|from|with|as|into|onto|about|over|out|up|off|than|then|there|here|via|per
      - it|this|that|these|those|they|them|their|me|my|we|us|our|you
      - your|i|he|she|one|some|any|all|each|every|both|other|else
      - is|do|have|can|could|will|would|should|may|might|must|let|get
      - make|go|need|want|like|use|try|take|give|put|keep|see|look
      - what|which|who|how|where|also|too|very|really|now|again|more|most|same|such|new|next|last|first|already|back
      - please|pls|thanks|thank|ok|okay|yes|sure|great|good|help|anything|something|everything|thing|way|done
      - add|write|draft|continue|create|change|fix|update|set|work
      - task|request|code|file|related|involve|include|etc|handle|general
