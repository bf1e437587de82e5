# The grammar that matching needs: negation, and words that name no subject.
negationReach: 4
forms:
  not: [don't, doesn't, didn't, isn't, aren't, wasn't, weren't, won't, can't, cannot, couldn't, hasn't, haven't, shouldn't]
lists:
  negation:
    description: Negates the next few words.
    role: negation
    match: [not, no, never, without, nothing, 不要, 不用, 不, 没, 别, 无需]
    except: [not know|sure|understand, no idea, 不知道]
  contrast:
    description: Ends the reach of a negation.
    role: break
    match: [but, just, only, 但, 只]
  filler:
    description: Says nothing of the subject.
    role: filler
    match: [a, an, the, and, or, of, to, in, for, it, this, that, is, me, with, please, 的, 了, 把, 帮我, 这, 或]
