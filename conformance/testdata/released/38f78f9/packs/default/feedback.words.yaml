# What the user says of a result, and how a message hangs on what came before.
lists:
  rejection:
    description: The user says that the result is wrong, or that the work made things worse.
    match:
      - ^ wrong|ugh|argh|wtf|incorrect|seriously|come-on|useless $|?
      - ^ not-quite|no-luck|no-dice|no-good|no-change|no-difference|no-effect|no-improvement|nothing-changed
      - that|this|it is|looks|seems wrong|incorrect|worse|backwards|useless|not-right|not-it|not-correct
      - =thats wrong|incorrect|worse|backwards|not
      - that|this|it|fix|change|patch not work|help|fix|solve|do|change|compile|build
      - ^ not work|help|fixed|right|correct|solved
      - not what i|we|was
      - that|this|you|change|fix|patch|edit|commit|refactor =broke|=breaks|broken|introduced|caused|ruined|messed
      - you missed|forgot|ignored|misunderstood|misread|skipped|deleted|removed|only|never
      - you not|keep|just-made|is-not|is-wrong|is-guessing|have-not|were-supposed|said|claimed
      - i|we asked|said|told|meant|wanted|already-told|already-said
      - why did|would you
      - did you even|actually
      - make * worse
      - even|is|get worse
      - wrong file|place|function|branch|one|direction|approach|thing|way|table|endpoint
      - ^|please|just revert|undo|roll-back it|that|this|your|those|everything
      - start over
      - put|roll|change it|that|them|everything back
      - before you|your
      - read my|what-i|the-request|the-task
      - made it|that|this up
      - hallucinate|cheating|properly-this-time|for-real
      - do|fix it|this properly|right
      - just|only hide|mask|paper|suppress|silence
      - ^ oh great|good|wonderful|perfect
      - which|what part of
      - are you kidding|serious|even
      - go * circles
      - after|since|with your change|fix|patch|edit|commit|version|refactor
      - now it|the|nothing|i|we|every|all|everything|none * fail|crash|break|throw|error|hang|not|wrong|blank|empty
      - that|this|it is not =fixed|=working|=solved|=resolved|quite|what|how
      - that|this|it not =fixed|=solved|=resolved|=right|=correct
      - no longer work|build|compile|start|load
      - not a|the fix|solution|answer|point|idea
      - you * the wrong
      - stop guessing|making|changing|telling|saying|ignoring|lying|pretending
      - had to * revert|undo|roll|back-out|redo
      - ci|test|tests|qa|compiler|log|logs|reality =disagrees|=disagree|says-otherwise|say-otherwise
      - ^|is|so|and no better|closer|faster
      - how is that|this done|fixed|better|working|a-fix|correct
      - you call that|this
      - ^ 不对|不行|错了|不是这|不好使|没用|没变化|没效果|不太对|并没有
      - 这|这样|这个|那样|改得|改的|写得|写的 不对|不行|有问题|不好使|没用
      - 不是我要|不是我想|不是让你|不是这个意思|我说的是|我要的是|我让你|我说了|我说过|理解错|搞错|弄错|改错|改坏
      - 搞坏|弄坏|搞砸|答非所问|越改越|更糟|更差|更慢了|白改|重做|重来|改回去|撤销刚才|撤回
      - 你 * 漏|忘了|没改|没有改|删了|删掉了|根本|怎么把|没看|又
      - 根本没|根本不|压根|完全不对|没解决|没修好|没改好|没有解决|没改对
      - 改完|改了之后|改后|反而|这下 * 报错|挂了|崩了|崩溃|不了|失败|不开|不过|坏了|没了
      - 你这是|你这叫|你管|糊弄|瞎编|瞎改|乱改|编的|骗我|说了多少|看清楚|认真点|搞什么|什么鬼|改之前
      - 怎么把|怎么全|怎么都|怎么只|怎么变|怎么没|怎么不|怎么又|怎么是|谁让你|为什么要删|为什么把
      - 现在 * 报错了|挂了|崩了|打不开|跑不起来|起不来|坏了|没了
      - 两码事|两回事|打回|驳回|退回来|不是一回事|差远了|南辕北辙|文不对题|驴唇不对|别猜|别瞎|没改一样|白忙
      - 这叫|这也叫|这就是你|这算|哪里 * 修好|改好|完成|解决|好了
    except:
      - you not|only need|have
      - i meant to
      - 我 说错|搞错|弄错|理解错
      - 怎么把 * 改成|转成|换成|变成|加|放
      - 现在|这下 没|没有|不|不再|不会 报错了|挂了|崩了|报错|崩溃
  persisting:
    description: The fault is still there.
    match:
      - still
      - same error|problem|issue|result|failure|crash|bug|exception|output
      - same behavior|behaviour|symptom|stack|traceback|message|thing-happens|as-before
      - fail|break|crash|happen|hang|wrong|red|down|error|time-out * again
      - is|it|come back $|again
      - persist|reappear|recur|unchanged|continue-to|no-different
      - keep failing|crashing|happening|getting|throwing|timing|showing|returning|hanging
      - as|like before|it-did|it-was|yesterday|last-time|when-i-started
      - exactly|about|just the same
      - remain * <n>|broken|red|empty|wrong|slow|failing|same|open
      - ^ again $
      - =fails|=crashes|=happens|=deletes|=runs|=shows|=sends * anyway|regardless|all-the-same|nonetheless
      - =breaks|=appears|=does|=goes|=gets|=writes|=returns|=hangs * anyway|regardless|all-the-same|nonetheless
      - ^ same <name>|thing|here|deal|story $
      - 还是|仍然|仍旧|依然|依旧|仍|照样|照旧|还在|还会|还没
      - 还不|老样子|没变|没有变|同样的错|一样的错|同样的问题|和之前一样|跟之前一样|跟原来一样|和原来一样
      - 又 * 报错|失败|挂|崩|出现|超时|坏|错|卡|来了
      - 还 报|有问题|有错|有报错
      - 一模一样|没区别|没啥变化|没什么变化|和之前差不多|跟之前差不多
      - 又 * 了
      - 又 收到|发了|出了|弹|跳|断|丢|重复|不行
      - 一如既往|原封不动|毫无变化|没有改善|没改善|没好转|不见好
    except:
      - still work|pass|green|fine|good|ok|compile|valid|want
      - still need-to|like|supported|there-if|available|apply|hold|succeed
      - should|must|can|will|to|could still
      - same way|style|pattern|format as|like before
      - work|behave|pass * as|like before
      - still need|want|have a|an|the|some|to
      - output|behavior|behaviour|rest|else|api|logic|others|tests is unchanged
      - 还是 先|用|算了|按|改成|保持|直接|要|可以
      - 仍然|依然|仍 通过|正常|可用|可以|有效|兼容
      - 还没做|还没写|还没加|还没开始|还没来得及
      - 又 加|补|新增|添加|跑|改
      - 文档|注释|那里|那边 * 还是
      - 原意|意思|行为|逻辑|接口|其他|其余|功能 * 没变|没有变
  mismatch:
    description: What was seen is set against what was wanted.
    match:
      - instead of
      - rather than
      - should|supposed-to be|have|show|return|say|get|give|print
      - expected|expecting
      - but it|i|the|they|there|now|nothing|we|only|when|get|not
      - ^ not <n>|<name>|the|a|in
      - only * first|last|one|half|<n>|some
      - too many|few|early|late|high|low|big|small
      - 而不是|应该是|应该为|应为|本应|本该|按理|期望|预期|却|实际|但是|可是|结果是|只有|只显示|只返回|少了|多了|差了
    except:
      - but i left|kept
      - use|=uses|=using * instead-of|rather-than
  observation:
    description: The user reports what they saw on trying it.
    match:
      - i|we|just ran|reran|tried|tested|checked|opened|clicked|deployed
      - i|we|just pulled|refreshed|reloaded|restarted|rebuilt|see|get
      - where is|did|are the|my * go|gone
      - ^ =wheres|ran|reran|tried|tested|checked|getting|got|seeing|hmm|hm|huh|wait
      - it|this|that|output|page|log|ci|now =says|=shows|=prints|=returns|=gives|=reports|=displays
      - it|this|that|output|page|log|ci|now =reads|=comes|=came|=printed|=returned|=gave
      - when i|we
      - here is|the * output|error|log|trace|result
      - 试了|跑了|测了|看了|点了|打开后|刷新|运行后|部署后|显示的是
      - 返回的是|输出是|输出的是|出来的|得到的|算出来|变成了|现在显示|现在返回
  confirmation:
    description: The user says that the result is right.
    match:
      - ^ perfect|great|excellent|awesome|nice|brilliant|lovely|beautiful|wonderful
      - ^ fantastic|cool|sweet|good|lgtm|exactly|bingo|confirmed|neat
      - thanks|thank-you|thx|ty|cheers
      - look good|great|right|correct|fine|perfect
      - well done
      - exactly|just what i|we
      - love|like it|that|this $
      - spot-on|wow|not-bad|much-better|much-faster|way-better|way-faster
      - nailed-it|appreciate|good-job|nice-work|great-work|top-notch
      - =thats it|right|correct|better|the-one|perfect|great|good
      - ^ ace|super|superb|splendid|amazing|fab|solid|sweet|yay|approved $|thanks|work|job
      - sound|look|feel|read great|perfect|nice|lovely|better
      - much|way|far nicer|cleaner|clearer|smoother
      - you is right
      - that|=thats|those|these is fine|the-right
      - =thats fine|all|enough
      - 谢谢|多谢|感谢|辛苦|完美|不错|很好|太好了|太棒|很棒|漂亮|靠谱|正是|就是这样|没错|挺好
      - 赞|好用|好多了|快多了|厉害|就是这个|给力|牛|满意|可以的|棒|谢了|谢啦|好使|清楚多了|舒服多了|顺眼多了|到位
    except:
      - no thanks
      - good morning|afternoon|evening
      - thanks for-nothing|anyway|for-trying
      - oh great|good|wonderful|perfect
      - 不好用|不满意|不好使|不到位
  resolved:
    description: The user says that it works, or has been fixed.
    match:
      - that|it|this|everything|all|fix|now =works|=worked|=working
      - ^ =works|=worked|=fixed|=solved|=resolved|=sorted|=merged|=shipped
      - work|working|pass|green|fine|fixed|good|correct|right|ok now|again|perfectly|great|fine
      - that|this|you fixed|solved|did|nailed it|the|that
      - is|all|got-it fixed|solved|resolved|sorted|green|passing|working
      - all good|set
      - error|bug|problem|issue|crash|warning|leak|flake is|have gone|disappeared
      - no more|longer * error|crash|fail|warning|hang|timeout|leak
      - no errors|failures|problems|issues
      - not crash|fail|hang|happen|leak|error * anymore|any-more|now
      - do the trick|job
      - no more * since|now
      - that was it
      - i can * now|again
      - 可以了|好了|搞定|解决了|修好|修复了|正常了|没问题了|通过了|跑通了|成功了|生效了|能用了|能跑了
      - 对了就|这下对了|现在对了|不报错了|没报错了|不再报错|没有报错|ok了|行了|没问题|验证过了|不崩了|不卡了
      - 没再 出现|报|崩|复现
    except:
      - if|whether|until|sure|once|so|check * works|working|fixed|green|passing
      - should * =fixed|working|fine|good|ok|work|pass now|again
      - 不行了|不好了|改好了吗|好了吗|好了没
      - 应该|应当|估计|大概 * 可以了|好了|行了|没问题|没问题了|正常了|能用了
  settled:
    description: The problem was the user's own, or somebody else has dealt with it.
    match:
      - i|we|teammate|colleague|someone|ops|they * =fixed|=solved|=resolved|=sorted|=patched
      - i|we|teammate|colleague|someone|ops|they * =handled|figured-it-out|got-it-working|found-it|took-care
      - got it working
      - on my end|side
      - my bad|mistake|fault|own|typo
      - i gave|told you the wrong
      - i misspoke|mistyped|was-wrong|changed-my-mind|left-out|forgot
      - false-alarm|on-second-thought
      - ^ sorry|oops|=plugged|=topped|=granted|=unlocked|=renewed
      - 我|同事|我们|运维 * 修好|改好|解决|搞定|修了|处理了|找到了
      - 是我的问题|是我搞错|我说错|我搞错|我弄错|我写错|我记错|我的锅|改主意|虚惊|已经解决了
  denial:
    description: A bare no, which is a complaint unless it answers a question.
    match: [^^ no|nope|nah|not-really|not-yet $, ^^ 不|不是|没有 $]
  retry:
    description: The user asks for another attempt.
    match:
      - try|look|check|think again|harder|something-else|a-different
      - another look|go|try|way|approach|attempt|shot
      - redo|once-more
      - fix it|that|this $|please|now
      - look|check at|into it|this|that again
      - please|pls fix $
      - ^ fix $
      - see what you can
      - another pass|stab|crack|round
      - 再试|再看看|再查|再想想|重新改|重新写|重新做|换个思路|换个方法|换个办法|再改改|修一下|再改|再修|再弄|再调|重新看
  request:
    description: The user asks for something. A message with none of these only states something.
    match:
      - ^|and|now|then|also|just|so|ok|yes =add|=fix|=make|=change|=update|=remove|=delete|=write|=create
      - ^|and|now|then|also|just|so|ok|yes =implement|=build|=use|=set|=move|=rename|=run|=show
      - ^|and|now|then|also|just|so|ok|yes =list|=put|=give|=do|=commit|=push|=open|=check|=explain
      - ^|and|now|then|also|just|so|ok|yes =tell|=replace|=convert|=switch|=turn|=keep|=leave|=drop
      - ^|and|now|then|also|just|so|ok|yes =try|=test|=deploy|=install|=bump|=sort|=wrap|=extract|=split
      - ^|and|now|then|also|just|so|ok|yes =merge|=refactor|=design|=find|=look|=generate|=document|=translate
      - ^|and|now|then|also|just|so|ok|yes =summarize|=print|=send|=hide|=enable|=disable
      - ^|and|now|then|also|just|so|ok|yes =increase|=reduce|=lower|=raise|=clean|=format
      - ^|and|now|then|also|just|so|ok|yes =center|=centre|=align|=apply|=include
      - ^|and|now|then|also|just|so|ok|yes =allow|=support|=handle|=return|=call|=copy|=start|=stop|=restart
      - ^|and|now|then|also|just|so|ok|yes =pull|=revert|=review|=port|=migrate|=optimize|=investigate|=get
      - ^|and|now|then|also|just|so|ok|yes =take|=let|=go|=pin|=mention|=note|=point|=store|=save
      - ^|and|now|then|also|just|so|ok|yes =skip|=bring|=cut|=export|=log|=mark|=draft|=rewrite
      - ^|and|now|then|also|just|so|ok|yes =swap|=tidy|=upgrade|=verify
      - please|pls|lets|let-me|can-you|could-you|would-you|will-you|can-we
      - could-we|shall-we|should-we|how-about|what-about|time-to|go-ahead|help-me
      - i|we want|need|would-like|like|prefer|should|have-to
      - need to|a|an
      - same for|with|in|on|thing-for
      - too|as-well|instead|next $
      - ^ now|next|also|then|and the|for|a|<name>
      - ^ no need
      - ^ actually|maybe|one-more|another-one|same
      - ^ have it|the|them
      - ^ =go|=use|=try <name>|<n>
      - should|must be|say|read|go|point|use <name>|<n>|to
      - is|would-be fine|ok|better|enough|nicer|preferable
      - i think|guess|reckon
      - still need|want
      - would be safer|better|nicer|cleaner|clearer|good|great
      - 请|帮我|帮忙|麻烦|把|给我|一下|能不能|能否|可不可以|我想|我要|我们要|需要|顺便|接下来|然后|改成
      - 改为|换成|加上|加个|加一|写个|写一|删掉|去掉|调成|设为|同样|也要|也加|也改|记得|不要|不用
      - ^|再|先|也|就|现在|那 给|加|写|改|删|做|用|换|跑|补|实现|添加|新增|创建|生成|设计|优化
      - ^|再|先|也|就|现在|那 重构|更新|修改|修复|提交|部署|检查|解释|翻译|列出|让|要|支持|整理|排查|查
      - 也一样|也是这样|重新|再来|点儿
      - 一点 $
      - ^ 按
      - 呢 $|?
      - 要加|还要|还需要|吧 $
    except:
      - is * too $
      - 你 把|这是把
      - 改完|改了|跑完|跑了|加了|用了|写的|改的|删了|查了
  statement:
    description: The message has the form of a statement about how things are.
    match:
      - is|not|now|again|there|no|nothing|never|every|=has|=gets|=goes|=looks|=comes|=does|=did|=went|=got|=came
      - ^|and|but the|it|its|that|this|they|i|we|my|our|all|half|both|<n>|<name>
      - ^ on|in|when|after|with|at|from|since
      - =says|=shows|=returns|=prints|=gives|=keeps|=stays|=takes|=ends|=turns|=lands|=appears|=seems
      - it * the|a|my|every|all
      - for me $
      - the same
      - 了|是|在|有|没|不|还|都|才|只|一直|总|全|成|出来|显示|变|返回|提示|输出
  goAhead:
    description: The user asks for the work in hand to go on.
    match:
      - ^ yes|yeah|yep|yup|y|sure|ok|okay|k $|please|do|go|then|lets|that
      - ^ alright|agreed|approved|fine|right|absolutely|definitely|please $|please|do|go|then|lets|that
      - go ahead|on|for-it|with
      - ^|please|ok|and|now|just|you|lets continue|proceed|resume|retry|carry-on|keep-going|keep-at-it|finish|go-for-it
      - ^ go|next|more|again|both|lgtm|done|start|begin|and|so|then $|?
      - sound good|right|fine|great|reasonable|like-a-plan
      - make sense|it-so|the-change|those-changes
      - do|apply|ship|try|implement it|that|this|them|those|both|so $|now|then|please|again|and|all|up
      - commit|push|merge|run|fix|test|finish|deploy it|that|this|them|those|both|so $|now|then|please|again|and|all|up
      - keep digging|looking|trying|working
      - option|approach|plan|step|phase|part <n>|a|b|c|one|two|three
      - the first|second|third|last|former|latter one|option|approach|$
      - next step|one|part|phase
      - the rest|remaining
      - your call|suggestion|plan|proposal|recommendation
      - as you|planned|proposed|suggested|discussed
      - ^^ a|b|c|<n> $
      - ^ ok|okay|alright|right|so what $|next|now
      - ^|please|ok|now go-on|press-on|carry-on|keep-working
      - ^ 哦|然后呢|好|好的|好啊|好吧|行|行吧|可以|嗯|嗯嗯|对|是|是的 $|吧
      - ^ 对的|要|同意|确认|收到|没问题|开始|执行|来吧|做吧|改吧|搞吧|上吧 $|吧
      - 继续|接着|往下|下一步|再试|重试|再来|再看看|就这么|就这样|就按
      - 按你|照你|听你|动手|开始吧|剩下的|其余的|提交吧|提交一下|去做|开干
      - 方案 <n>|一|二|三|a|b|c
      - 第 一|二|三|<n> 个方案|种|步
      - ^ 修吧|弄吧|加吧|写吧|可以的
  pointsBack:
    description: The message leans on what came before.
    match:
      - =it|=its|them|those|they
      - ^|for|to|with|about|of|on|do =that|=this $|too|one|as|case|change|fix|approach|part
      - from|in|is|explain|test|cover|document =that|=this $|too|one|as|case|change|fix|approach|part
      - ^ =that|=thats|=this
      - that|this|your|the change|fix|patch|approach|plan|solution|diff|proposal
      - the same|other-one|above
      - same for|with|thing|in|on
      - ^ also|and|but|then|so|actually|what-about|how-about|what-if|instead|maybe
      - too|as-well|instead|again $
      - you just|mentioned|said|suggested|added|wrote|changed|proposed|found|made
      - 它|刚才|刚刚|上面|上述|同样|同理|也|那就|那么|你说的
      - 你提到|你改的|你写的|这个改动|这个方案|这样|那样|这块|换个|改用|换一种
      - ^ 那|再|还有|然后|但
      - 那 * 呢
  newTopic:
    description: The user turns to something else.
    match:
      - unrelated|separately|meanwhile|in-the-meantime|btw|by-the-way|moving-on|move-on
      - switching-gears|change-of-topic|on-another-note|side-note|never-mind|nevermind|nvm
      - different|separate|new|another|next|other topic|task|thing|question|issue|subject|note|ticket|request|matter
      - something else|different|unrelated
      - leave|forget|park|drop|skip|shelve|ignore|table|pause that|it|this|about
      - set|put * aside|on-hold
      - come back to
      - i * myself|later|tomorrow
      - ^ next $|up
      - not related
      - ^ forget|quick-question|other-thing|one-more-thing
      - another|different|separate|old|older|pre-existing bug
      - while you|we * there|at-it
      - 另外|另一件|另一个问题|另一个事|换个话题|换个事|换个任务|无关|题外话|顺便问
      - 先不管|先别管|不管了|先放|放一放|搁置|算了|回头再|以后再|晚点再
      - 稍后再|我自己来|下一个任务|新任务|新需求|别的事|问个别的|问点别的|对了
      - 先不弄|先不搞|先不改|先不修|不弄了|不搞了|明天再|改天|下次再|先跳过
    except: [try something else|different, 这下对了|现在对了|不对了|就对了]
