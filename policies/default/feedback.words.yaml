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
      - ^ 不对|不行|不是这|没用|没变化|没效果|并没有
      - 你 * 漏|忘了|删了|根本
      - 现在 * 报错了|打不开
      - 这叫 * 修好|好了
      - ^ 不對|沒用|沒有用
      - 不是我想|不是这个意思|我说的是|我要的是|我说了|理解错|搞错|改错|改坏|答非所问|越改越|更糟|重来|撤销刚才
      - 撤回|根本没|没修好|没有解决|你这是|你管|糊弄|说了多少|认真点|怎么把|怎么又|两码事|打回|不是我要|没解决
    except:
      - i meant to
      - 我 说错|搞错
      - 现在 没有|不 报错了|报错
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
      - 又 * 报错|挂|出现|错|来了
      - 又 * 了
      - 又 收到|发了|不行
      - 还是|仍然|依然|依旧|仍|照样|还在|还没|还不|老样子|没变|一样的错|同样的问题|一模一样|還是|還在|仍旧
    except:
      - still work|pass|valid
      - can|to still
      - still need|have a|the
      - output is unchanged
      - should|must|will still
      - 还是 用|改成
      - 又 改
      - 文档 * 还是
      - 还是 先|算了|按
      - 还没做
  denial:
    description: A bare no, which is a complaint unless it answers a question.
    match: [^^ no|nope|nah|not-really|not-yet $, ^^ 不|不是|没有 $]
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
      - 再试|再看看|再查|再想想|换个思路|换个办法|修一下|再修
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
      - 谢谢|辛苦|完美|不错|很好|靠谱|就是这样|没错|挺好|赞|好用|快多了|厉害|就是这个|可以的|谢了|好使|到位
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
      - 没再 出现
      - 可以了|好了|搞定|解决了|修好|修复了|没问题了|跑通了|成功了|不报错了
      - 没有报错|行了|没问题|验证过了|正常了|能用了|生效了
    except:
      - if|so * works|fixed|passing
      - should * work|fixed now
      - 不行了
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
      - ^ sorry|oops|false-alarm|turns-out
      - i was wrong|mistaken
      - 我|同事 * 修好|改好|解决|搞定
      - 是我搞错|我说错|我搞错|已经解决了|是我的问题|我弄错|我自己解决
  newTopic:
    description: The user turns to something else.
    match:
      - different|separate|another|other|new task|thing|issue|note|topic|question
      - something else
      - leave|forget|park|drop|skip|shelve|ignore|cancel|scrap that|it|this|about
      - come back to
      - i * myself|later|tomorrow
      - ^ next $
      - not related
      - ^ forget
      - another bug
      - while you * there
      - unrelated|separately|meanwhile|btw|moving-on|move-on|on-another-note
      - never-mind|nvm|by-the-way|no-longer-need|not-need-that
      - 另外|换个事|无关|先不管|先放|放一放|算了|回头再|问个别的|先不弄|不用管|不管了|换个话题|以后再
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
      - ^|再|也 给|加|写|改|删|做|用|换|跑|实现|新增|创建|设计|优化
      - ^|再|也 重构|更新|修改|修复|提交|解释|翻译|让|要|支持|整理|排查|查
      - 一点 $
      - ^ 按
      - 呢 $|?
      - 吧 $
      - 请|帮我|帮忙|麻烦|把|给我|一下|能不能|我想|我要|需要|接下来|然后|改成
      - 改为|换成|加上|加个|加一|写个|写一|删掉|去掉|也要|不要|不用|重新
    except:
      - is * too $
      - 你 把
      - 改了|加了|写的|改的|删了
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
      - ^ 哦|然后呢|好|好的|好啊|行|可以|嗯|嗯嗯|对|是的 $
      - ^ 对的|要|同意|确认|没问题|开始|执行|改吧 $|吧
      - 方案 一|b
      - 第 一|二 种
      - ^ 修吧|做吧|可以的|對
      - 继续|接着|往下|下一步|再试|重试|再来|再看看|就这么|就这样
      - 按你|照你|开始吧|剩下的|提交吧|提交一下|繼續|就這樣
