# What the user says of a result, and how a message hangs on what came before.
lists:
  rejection:
    description: The user says that the result is wrong, or that the work made things worse.
    match:
      - ^ wrong|ugh|seriously|come-on $|?
      - ^|nope|nah no-luck|no-dice|no-good|no-change|no-difference|no-effect|nothing-changed
      - =thats|that-is|this-is|it-is wrong|incorrect|not-right|not-it|not-what
      - that|this|it not work|help|fix|do|compile
      - ^ not work|help|fixed|right|quite|like-that
      - not =fix|=solve|=resolve it|the|anything
      - not what i|we
      - that|this|you|change =broke|=breaks|introduced
      - you missed|forgot|deleted|ignored|misunderstood
      - you not|said
      - i asked|said|told|meant|wanted
      - did you even
      - is|even|made-it worse
      - wrong file|branch
      - ^ revert|undo that
      - start over
      - put|roll it|that back
      - before you
      - read my
      - made it up
      - do it properly
      - just hide
      - ^ oh great
      - which part of
      - go * circles
      - after|since your change|fix
      - now it|i|the|nothing * fail|crash|break|error
      - not a fix
      - you * the wrong
      - stop guessing
      - had to * roll
      - so no better
      - how is that done
      - no longer work|build|load
      - for-real
    except:
      - i meant to
  persisting:
    description: The fault is still there.
    match:
      - same error|problem|issue|result|bug|exception|failure|crash|output
      - same behaviour|as-before
      - fail|break|crash|happen|wrong|error * again
      - is|come back $
      - keep getting|failing|crashing|happening
      - as|like before|it-did|yesterday|when-i-started
      - exactly|about|just the same
      - remain * <n>
      - ^ again $
      - ^|nope|nah|no|ugh|hmm same $|thing|here|result|problem
      - still|persist|recur|unchanged|continue-to
    except:
      - still work|pass|valid
      - can|to still
      - still need|have a|the
      - output is unchanged
      - should|must|will still
  objection:
    description: The user doubts the result, or says how it should have been.
    match:
      - supposed to
      - should have|not|be
      - seem|appear to|like|that
      - look like|off|odd|wrong
      - instead-of|weird|strange|odd|confusing|confused|missing|but|actually|wait|hmm|however|though
      - too big|small|much|many|long|short|wide|narrow|dark|light|close|far
      - not see|understand
      - is you sure
      - why do|is you|it|this|there
      - i thought|expected
  denial:
    description: A bare no, which is a complaint unless it answers a question.
    match: [^^ no|nope|nah|not-really|not-yet $]
  retry:
    description: The user asks for another attempt.
    match:
      - try|check|think again|something-else|a-different
      - another look|go|way
      - fix it|that|this $
      - look at this again
      - please fix $
      - ^ fix $
      - see what you can
      - another pass
      - redo|once-more
  confirmation:
    description: The user says that the result is right.
    match:
      - ^ perfect|great|excellent|nice|brilliant|lovely|wonderful
      - ^ cool|good|lgtm|exactly|confirmed
      - look good|great|right
      - exactly what i|we
      - love|like it|that|this $
      - =thats right
      - ^ ace|solid|approved $
      - sound|look great|better
      - much nicer
      - those is the-right
      - =thats fine|all
      - thanks|thank-you|ty|cheers|spot-on|wow|not-bad|appreciate|good-job|nice-work
    except:
      - good morning
      - thanks for-trying
      - oh great
  resolved:
    description: The user says that it works, or has been fixed.
    match:
      - that|it|this|all|now =works|=worked|=working
      - ^ =works|=fixed|=merged
      - work|working|green|good|correct|right|ok now|again|perfectly|fine
      - that fixed|did it|the
      - is|all|got-it fixed|resolved|green|passing|working
      - all good
      - no more|longer * error|crash|fail|warning
      - no errors
      - not crash|fail|happen * anymore|any-more
      - no more * since
      - that was it
      - error|bug|problem|issue is gone
    except:
      - if|so * works|fixed|passing
      - should * work|fixed now
      - make|get * work|working again
  settled:
    description: The problem was the user's own, or somebody else has dealt with it.
    match:
      - i|we|teammate|colleague|someone * =fixed|=solved|=resolved|=sorted|=patched
      - i|we|colleague * found-it|figured-it-out|handled
      - got it working
      - on my end|side
      - my bad|mistake|fault|own
      - i gave you the wrong
      - i misspoke|changed-my-mind|left-out|forgot
      - i|we|teammate|colleague * =took|=taken care of
      - i|we =reverted|=rolled|=worked|=did|=done * myself|by-hand|manually|around
      - it was * my|our config|setup|cache|typo|environment|env|machine
      - =fixed|=solved|=resolved|=sorted * myself|by-hand|manually|upstream
      - ^ sorry|oops|false-alarm|turns-out
      - i was wrong|mistaken
  newTopic:
    description: The user turns to something else.
    match:
      - different|separate|another|other|new task|thing|issue|note|topic|question
      - something else
      - leave|forget|park|drop|skip|shelve|ignore|cancel|scrap that|it|this|about
      - come back to
      - i * myself|later|tomorrow
      - ^ next $
      - put|set * aside|on-hold
      - give|giving up on
      - not worry|bother|care about|with
      - not need|want that|it|this * anymore|any-more|after-all
      - deal|look|revisit|return|handle * later|tomorrow|next-week|another-time|another-day
      - ^ stop|drop|abandon|park|shelve working|trying|the|debugging|investigating
      - for-now|in-the-meantime|change-of-plan|scratch-that|can-wait|not-matter
      - not related
      - ^ forget
      - another bug
      - ^^ also $
      - while you * there
      - unrelated|separately|meanwhile|btw|moving-on|move-on|on-another-note
      - never-mind|nvm|by-the-way|no-longer-need|not-need-that
    except:
      - try something else
  request:
    description: The user asks for something. A message with none of these only states something.
    match:
      - ^|and|now|then|also|just|yes =add|=fix|=make|=change|=update|=remove|=delete|=write|=create
      - ^|and|now|then|also|just|so =implement|=build|=use|=set|=move|=rename|=run|=show
      - ^|and|then|also|just|ok|yes =list|=put|=give|=do|=commit|=push|=open|=check|=explain
      - ^|and =tell|=replace|=convert|=switch|=turn|=keep|=leave|=drop
      - ^|and|now =try|=test|=install|=bump|=sort|=extract|=split
      - ^|and =merge|=refactor|=design|=find|=look|=generate|=document|=translate
      - ^|and =summarize|=print|=disable
      - ^|and =clean|=format
      - ^|and =apply|=include
      - ^|and|then =support|=handle|=return|=copy|=start|=stop|=restart
      - ^|and =pull|=revert|=review|=port|=migrate|=optimize|=investigate|=get
      - ^|and =take|=let|=go|=note|=point|=save
      - ^|and =skip|=export|=log|=mark|=rewrite
      - ^ =swap|=upgrade|=verify
      - i|we want|need|would-like|like|should|have-to
      - need to|a
      - same for
      - too|as-well|instead|next $
      - ^ now|also|then|and the|a|<name>
      - ^ no need
      - ^ actually|maybe|same
      - ^ have the
      - ^ =use <name>
      - should be <name>
      - is fine|better
      - i think
      - still need
      - please|pls|lets|let-me|can-you|could-you|would-you|can-we|could-we|should-we|what-about|go-ahead|help-me
    except:
      - is * too $
  goAhead:
    description: The user asks for the work in hand to go on.
    match:
      - ^ yes|yeah|yep|yup|y|sure|ok|okay|k $|please|do|go|lets|that
      - ^ alright|agreed|approved|right|please $|do|go
      - go ahead|on|for-it|with
      - ^|please|ok|and|you|lets continue|proceed|resume|retry|carry-on|keep-going|keep-at-it|finish
      - ^ go|next|again|both|lgtm|done|start|and|so|then $|?
      - sound good|great|reasonable
      - make sense|it-so|the-change
      - do|apply|ship|try|implement it|that|this|both $|now|and
      - commit|push|merge|run|fix|test it|that|this|them|those $|and|all
      - keep digging|trying|working
      - option|plan|step|phase <n>|a|b
      - the first|second|third|last|other one|option
      - ^ same for|with|in
      - ^ now the other
      - ^^ push|rebase|merge|deploy $|and
      - ^^ run|rerun the tests $
      - next step|phase
      - the rest|remaining
      - your call|plan|recommendation
      - as you
      - ^^ a|b|c|<n> $
      - ^ alright|so what next|now
      - ^|please go-on|carry-on
      - do the same
  followsOn:
    description: The message is a fragment that makes sense only as a part of the work in hand.
    match:
      - ^^ and|also|plus the|that|this|its|for|in|on|with|if|when|what|<name>
      - ^|and|ok|so what|how about
      - ^|and|ok|so what if
      - ^^ why $|?|not|that|so
      - ^^ is you sure
      - ^^ the|that * too|as-well $|?
      - ^ anything|what else
      - ^^ with|without|on|for|in * too|as-well $|?
