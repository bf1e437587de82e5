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
lists:
  negation:
    description: Negates the next few words.
    role: negation
    match:
      - not|no|never|without|nothing|none|neither|nor|zero|instead-of|rather-than
      - no need to|for
      - not asking|telling you|for
      - not need|have|want to
      - 不要|不用|不必|不需要|无需|无须|不再|不会|不是|不涉及|不做|不算|不太|并不|没|没有|别|请勿|未|并非
    except:
      - not know|sure|understand|tell|figure|explain|see|find|only|obvious|clear
      - no idea|clue|matter|one
      - ^ no it|that|the|i|this|still|not|you|we
      - ^ 不是 ^|我|这
      - 是不是|有没有|会不会|要不要|需不需要|用不用|没想到|未知|未来|没办法|没法
      - 特别|区别|分别|识别|级别|类别|性别|差别|个别|别的|别人|别名|别处
  contrast:
    description: Ends the reach of a negation.
    role: break
    match:
      - but|just|only|and|so|because|when|after|before|under|if|until|unless|while|though|although|yet|why|still
      - 但|只|而|就|却|还是|仍|依然|导致|所以|因为|然后|为什么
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
      - 的|了|吗|呢|吧|啊|呀|嘛|把|被|给|在|和|与|或|及|是|有|也|都|还|再|又|很|这|那|它|我|你|个|些|里|请|到|从|让
      - 帮我|帮忙|一下|一个|现在|已经|可以|需要|什么|怎么|如何|谢谢|麻烦|其他
      - 其它|任务|工作|相关|问题|进行|代码|文件|修改|添加|改成|改为|加上
