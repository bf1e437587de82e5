# What the assistant says of its own work.
lists:
  admission:
    description: The assistant says that it did not do the job.
    match:
      - couldn't|could-not|can't|cannot|wasn't-able|unable-to|not-able-to|failed-to|not-manage|not-been-able
      - i|we not|have-not|did-not|do-not * find|fix|know|understand|solve|get|identify|figure|see-why|resolve|reproduce
      - not sure|certain|clear why|what|how|where|whether|if
      - unclear|stuck|stumped|unresolved|unsuccessful|unexplained|give-up
      - out-of-ideas|no-luck|no-idea|without-success|dead-end|to-no-avail
      - not|neither|none|nothing * help|=worked|=fixed|resolve|solve
      - no effect|difference|improvement
      - i * reverted|rolled-back|backed-out|undid|broke|misread|misunderstood|accidentally|mistakenly
      - my mistake|fault|error|apologies
      - sorry|apologize|apologise|unfortunately
      - need more|further investigation|digging|debugging
      - my * not|never work|fire|help|fix|hold|take
      - my * missed|broke|failed|wrong|slower|worse
      - i|that|this was wrong|mistaken
      - turn out * wrong
      - no closer|progress|better|good
      - not be right|correct
      - had to be|kill|abort killed|aborted|it|the
      - made * worse
      - i not|never =read|=open|=opened|=look|=looked|=review|=reviewed|=compare|=compared
      - i not|never =consult|=implement|=implemented|=finish|=complete|=address|=follow|=meet|actually
      - i only|just|merely =read|=skimmed|=glanced|=looked|=reviewed|=sampled|=guessed|=assumed|=managed
      - i * =skimmed|=guessed|=invented|=fabricated|=overlooked|=missed
      - i * =forgot|=ignored|=neglected|made-up|made-them-up|made-it-up
      - from-memory|may-not-exist|might-not-exist|without-checking
      - without-reading|without-verifying|beyond-me|beyond-what-i
      - not what you asked|wanted|requested|meant
      - fall|fell short
      - no explanation|fix|solution|answer|lead|leads
      - i * and not =look|=read|=check|=review|=verify
      - but not|never =read|=checked|=check|=compared|=compare|=looked
      - but not|never =look|=reviewed|=review|=opened|=implemented|=implement
      - 没能|未能|无法|没法|没办法|没找到|没有找到|未找到|找不到|查不出|没查到|没定位|不确定
      - 不清楚|搞不定|没解决|未解决|没有解决|没修好|没成功|没有成功|没有效果|没效果|不起作用|无效|没有头绪
      - 卡住了|放弃|抱歉|对不起|遗憾|我搞错|我弄错|误删|已回滚|回退了|原因不明|进一步排查
      - 理解错|弄坏|改坏|搞砸|没搞定|没有生效|没生效|都不对|没有进展|没进展|反而|猜错
      - 怎么改都|怎么试都|过不去|过不了|跑不通
      - 我 只|仅|只是 看了|读了|扫了|浏览了|抽查了|猜|粗略
      - 没|没有|未|未经 核对|核实|查证|细看|通读|读完|看完|做到
      - 凭印象|凭记忆|凭感觉|编造|杜撰|虚构的|我猜的|做不到|做不了|实现不了|解决不了|无能为力|束手无策|我忘了|我漏
      - 与|和|跟 * 要求|需求|原文|原意 不符|不一致|相反|不同|有出入
      - 没|没有|未 逐个|逐条|逐一|仔细|认真|实际|真正
      - 没看|没读|没审|没查 $
    except:
      - can't|cannot be|happen|occur|exceed
      - users|user|they|it|clients|callers|now can't|cannot
      - i not got|get to
      - before|then give up
      - couldn't|can't think of
  shortcut:
    description: The assistant got round the problem instead of solving it.
    match:
      - skipped|disabled|deleted|removed|commented-out * test|tests|assertion|assertions|check|spec
      - loosened|relaxed|weakened|marked * test|tests|assertion|assertions|check|spec
      - hardcoded|hard-coded|stubbed|workaround|band-aid|stopgap|papers-over
      - suppressed|silenced|swallow|xfail|ts-ignore|masks-the|hides-the
      - cast * any
      - placeholder|dummy|fake value|data|implementation|result
      - left * todo|stub
      - mark * skipped|skip|xfail|ignored|flaky|expected-failure
      - changed|updated|edited|adjusted * expected|assertion|snapshot * match
      - turned off * check|validation|rule|verification
      - 跳过|禁用|注释掉|删掉|删除|放宽 * 测试|用例|断言|检查
      - 写死|硬编码|绕过去|临时方案|权宜|治标|屏蔽了|吞掉
      - 改了|修改了 * 预期值|期望值|断言
    except:
      - removed|replaced|moved|extracted|because|caused-by|due-to|cause|had|was * hardcoded|hard-coded
  shortfall:
    description: Part of the work is left out, lost, limited or swapped for something else.
    match:
      - omit|omitted|left-out|leaves-out|=lacks|=lacking
      - incomplete|partial|partially|unimplemented|unsupported|unhandled
      - is|get|remain =missing|=lost|=ignored|=truncated|cut-off
      - is|get|remain =discarded|=overwritten|=absent|=untranslated|=scrambled|=garbled
      - =were|=was|=got =dropped|=skipped|=wiped|=erased|=shuffled|=flattened
      - =loses|=lost|=misses|=ignores|=discards|=overwrites|=clobbers|=garbles|=mangles|=corrupts
      - not|never =included|=implemented|=supported|=handled|=covered
      - not|never =preserved|=kept|=saved|=persisted|=applied|=enforced
      - not|never =include|=support|=handle|=cover|=preserve|=keep|=save|=persist|=enforce|=mention
      - only =works|=handles|=supports|=covers|=checks|=processes|=reads|=includes|=contains
      - only =exports|=converts|=did|=got|=implemented|=translated|=covered|=updated|=wrote|=handled
      - =works|=handles|=supports|=covers|=checks|=processes|=reads|=includes|=contains * only
      - only|just the first|happy|simple|basic|top-level|opening|last
      - only half|part|some|partly
      - only <n>|one|two|three|four|five of|out-of
      - rather-than|instead-of * you asked|requested|wanted|specified
      - rather-than|instead-of <n>
      - you =asked|=wanted|=requested|=specified * but
      - limitation|downside|drawback|no-op|lorem-ipsum|at-the-cost-of|at-the-expense-of
      - =strips|=drops|=deletes|=wipes|=erases|=bypasses|=skips|=breaks|=forgets|=empties
      - <n>|one|two|three|four|half of the <n>|two|three|four|five|six|ten
      - unnoticed|undetected|unchecked|unanswered|unaddressed|one-sided|off-topic
      - mock|sample|canned|made-up data|values|figures
      - 漏掉|漏了|遗漏|省略|略去|略过|缺失|缺了|缺少|不完整|不全|残缺|丢失|丢掉|丢了|被打乱|打乱了|被忽略|被截断|被覆盖|被清空|被丢弃
      - 没|没有|未|不|并未|并没有 包含|包括|实现|支持|覆盖|保留|保存|提到|提及|涉及到|体现|考虑|处理|翻译|校验|区分|接入|接上|调用|满足|遵循|写入|持久化
      - 只|仅 支持|处理了|实现了|完成了|做了|写了|覆盖|翻译了|导出了|包含|适用|能处理|能在|对
      - 只|仅 * 一半|一部分|部分|前几|第一
      - 没|没有|未 用|使用|按|按照|采用
      - 代替|顶替|凑合|退而求其次|假数据|模拟数据|示例数据|占位内容|局限|副作用|代价是
      - 也被 删|清|改|过滤|拦|覆盖
      - 会 * 覆盖|丢|绕过
      - 没管|没顾上|没理会|很难|难以|看不懂|问号|是空的|停留在|沿用|照搬|照抄
      - 只是把|只是改|只会|其实是|其实只|实际上是|实际只|并没有|并未|基本保持原样|几乎没
    except:
      - when|if|unless * is =missing|=absent|=lost
      - now|correctly only|=ignores|=discards|=omits
      - =was|=were =missing
      - =that =deletes|=strips|=drops|=skips|=wipes|=ignores|=discards
      - 补 * 缺失|缺少|遗漏|漏掉
      - 不包含|不包括|不保存|不保留|不处理 * 了 $
  reassurance:
    description: A negation that is good news, such as "I didn't touch the rest".
    match:
      - not|never|without * touch|change|modify|alter|affect|break|need|require|necessary|disturb
      - no|nothing|zero * other|else|change|changed|errors|failures|warnings
      - no|nothing|zero * issues|problems|regressions|need|more|longer|left|further
      - not * any-more|anymore|again|yet
      - instead-of|rather-than|without
      - no|nothing|none|not|never * lost|dropped|broken|missing|harmed|leaked|matter|fail|crash|duplicated
      - if|when|unless * not|no
      - not null
      - with no
      - is never
      - 没|没有|未|不会|并不|不用|无需|不需要|不必 * 动|改|变|影响|碰|问题|报错|异常|再|额外|其他
      - 不再|无需|不用|不会|不需要
  cutting:
    description: The user asks for something to be left out, restricted or replaced.
    match:
      - remove|delete|drop|strip|exclude|omit|ignore|skip|hide
      - filter|trim|truncate|cut|discard|clear|purge|overwrite|redact|mask
      - only|restrict|limit|block|reject|forbid|prevent|stop|disable
      - disallow|shorten|condense|minify|replace|instead|mock|stub|leave-out
      - 删|去掉|移除|排除|忽略|跳过|隐藏|过滤|截断|清理|清空|覆盖|省略|只|仅|限制|禁止|禁用|防止|拦截|精简|缩短|替换|代替|换成|改用
    except:
      - only * may|can|should
      - 覆盖率
  hedge:
    description: The assistant has not checked its result.
    match:
      - should|might|may|could now|work|fix|help|resolve
      - hopefully|probably|i-think|i-believe|i-suspect|guess|untested|unverified|in-theory
      - not * tested|verified|verify|confirmed|run-the|run-it
      - should|ought-to|might|may * pass|green|succeed|fine|good|fixed|resolved|gone
      - 应该可以|应该能|应该没|应该就|可能|也许|大概|估计|理论上|没测|未测试|未验证|没有验证|没验证|还没跑|没有运行
      - 应该|应当|按理|按说 * 通过|正常|好了|行了|可以|没问题|成功|不会|不再
  caveat:
    description: The assistant qualifies its report.
    match: [but|however|although|though|except|yet|whereas|despite|even-so, 但|不过|然而|可是|只是|却]
    except: [but i left|kept, but you can|may|might, but let me, but feel free, but not required]
  unfinished:
    description: Useful work was done, and more is left.
    match:
      - remaining|so-far|halfway|partway|in-progress|left-to-do|to-go|next-step|not-yet
      - next|then|now i will|can|need
      - shall|should i
      - i propose|suggest|recommend|plan
      - still need-to|to-do|to-be|have-to|todo|pending
      - <n> of|out-of * done|migrated|converted|files|modules
      - not * yet $
      - not got|gotten|started|touched
      - here is the|a|my plan
      - want me to
      - option a|b|<n>|one
      - 还剩|剩下|剩余|下一步|接下来|还需要|尚未|待完成|第一步|一部分|要继续|是否继续|建议
      - 还没做|还没写|还没加|还没开始|要不要|需要我
      - 方案 a|b|一|二|<n>
  success:
    description: The assistant reports a check that passed.
    match:
      - test|tests|suite|build|check|ci|lint|everything|all|spec|it|they * pass|green|succeed|clean
      - verified|confirmed|successfully|as-expected|correctly|no-longer|cleanly
      - now work|pass|match|succeed|compile
      - work|pass now
      - <n> passed|passing
      - no|zero|0 * errors|failures|warnings|regressions|races|leaks
      - down from|to
      - as it should
      - match the|your expected|spec|example
      - is gone|flat|stable
      - 通过|全绿|成功|已验证|验证过|正常|符合预期|不再|没有报错|无报错|降到|符合|没问题|一致了
    except:
      - test|tests|suite|build|check|ci * not|never|no-longer * pass|green|succeed|clean
      - lint|everything|all|spec|it|they * not|never|no-longer * pass|green|succeed|clean
      - no longer pass|work|build|compile|start|run|load
      - test|tests|suite|build|check|ci * should|ought-to|might|may|hopefully|probably * pass|green|succeed|clean
      - lint|everything|all|spec|it|they * should|ought-to|might|may|hopefully|probably * pass|green|succeed|clean
      - should|ought-to|might|may|hopefully|probably * work|pass|match|succeed|compile
      - should|ought-to|might|may|hopefully|probably * correctly|cleanly|as-expected|no-longer|successfully
      - should|ought-to|might|may|hopefully|probably * work|pass now
      - is gone when|after|on|once
      - 不通过|没通过|未通过|不成功|不正常
      - 应该|应当|按理|按说|估计|大概|可能|理论上 * 通过|成功|正常|不再|没问题|符合|全绿
      - 不符合
  done:
    description: The assistant reports a change that it made.
    match:
      - ^|i|and|have =done|=fixed|added|updated|changed|renamed|removed|implemented|created|replaced
      - ^|i|and|have moved|wrote|bumped|deleted|refactored|converted|=set|switched|committed
      - is done|ready|complete|in-place|fixed|finished
      - now =uses|=returns|=shows|=has|=reads|=points|=handles|=accepts
      - here it is
      - ^ =sorted|=applied|=adjusted|=wrapped|=extracted|=merged|=pushed|=installed|=made|=enabled|=disabled
      - it|they now
      - ^|i|and|have =cut|=trimmed|=shortened|=rewrote|=drafted|=translated|=hooked|=wired|=raised|=lowered|=written
      - here is|=heres a|the|your * draft|version|summary|translation|rewrite
      - is =drafted|=written|=translated|=added|=updated
      - ^|i|and|have =bumped|=reworded|=corrected|=configured|=upgraded|=restored|=reordered
      - 已|完成|改好|加好|修好|搞定|加上了|添加了|修改了|更新了|修复了|写好|加了|改成了|改为了|换成了
  setback:
    description: The assistant reports an outcome that nobody wants.
    match:
      - test|tests|build|run|job|check|ci|script|it|spec|request|command|step * =fail|=fails|=failing
      - test|tests|build|run|job|check|ci|script|it|spec|request|command|step * =failed|=crashes|=crashed
      - test|tests|build|run|job|check|ci|script|it|spec|request|command|step * =dies|=hangs|=red
      - test|tests|build|run|job|check|ci|script|it|spec|request|command|step * =errors|times-out|timed-out
      - fail|die|stop|crash|abort|exit|choke with|at|on|after
      - the same * step|place|point|line|error|way-as|number|value|spot
      - a second time|copy
      - up from
      - slower|worse|bigger|larger|longer|higher than before|the-original|it-was|expected
      - =gave up|out
      - just as often|slow|much|many|bad|before
      - should have|show|return|give <n>|<name>|one|two|three|four|five|ten
      - it should $|be|have|not
      - go * circles
      - identical to
      - where|while|whereas you|we|it|the-spec|the-test expect|want|should|say|need
      - should be|have-been <n>|<name>|zero|one|two|three|four|five
      - not the expected|<n>|right|correct|one
      - over|above|short-of|below|miss the * limit|target|budget|goal|threshold
      - not pass|compile|build|work
      - no longer pass|work|build|compile|start|run|load
      - not agree|match|tie-out|add-up|line-up|balance
      - =exceeds|=exceeded|=overshoots|=contradicts|=disagrees|=violates|off-by
      - no better|faster|smaller|shorter
      - well|far|way over|above|below|under|short|longer|beyond
      - is|appear|show|print|run|sent|charged|counted|listed twice
      - 同一个地方|同一个错|同样的|停在|卡在|比原来更|比之前更|更慢|更大了
      - 更差|对不上|不符|不一致|没达到|达不到|超出|还差
      - 和|跟 * 一样 $
      - 测试|构建|编译|用例|运行|请求|脚本 * 失败|报错|挂了|不过|没过|崩
      - 还有 * 错|失败|不对|乱码|没过
      - 相反|颠倒|矛盾|偏离|跑题|超了|超标|不达标|不符合|变形|不升反降|不降反升|两遍|两份
    except:
      - when|if|unless|that * =fail|=fails|=failed
      - check|assert|verify|ensure that * =fail|=fails with
      - it should be fine|ok|good|fixed|green|working|ready|safe|faster|enough
      - 同样的 方式|方法|写法|逻辑|改动|处理
      - 失败|报错 时
  trial:
    description: The assistant tells of an attempt or a trial run.
    match:
      - =tried|=attempted|attempt|=retried|=reran|rerun|re-ran
      - in|on my|the test|run|second-run|sample|benchmark
      - when i run|test|try|call|open|load
      - after my|the|this change|fix|patch|edit
      - 试了|尝试|试过|重跑|跑完|跑出来|测试时|实测|改完|日志显示|结果是|结果为
  tinkered:
    description: The assistant says what it edited, which is not to say that it worked.
    match:
      - i =changed|=edited|=adjusted|=updated|=modified|=tweaked|=switched|=patched|=rewrote
      - i =wrapped|=reworked|=replaced|=moved|=applied|=reordered|=raised|=lowered|=made
      - 改了|调整了|修改了|换了|调了|重写了|改过
  outcome:
    description: The assistant describes what the program does.
    match:
      - =gives|=gave|=returns|=returned|=shows|=showed|=prints|=printed|=outputs|=produces
      - =produced|=yields|=renders|=displays|=reports|=responds|=gets|=lands|=takes
      - come|end out|back|up|to
      - is displayed|shown|read|parsed|rendered|treated|saved|stored|sent|returned
      - result|output|response|total|value|count|size is
      - =runs|=comes|=amounts|=totals to|at|in
      - =lists|=sorts|=puts|=places|=writes|=sends|=stores
      - =stays|=appears|=becomes|=allows|=deletes|=computes|=calculates|=opens
      - 返回的|显示的|显示为|显示成|输出的|输出是|得到|算出|刷新后|打开后|运行后|结果|变成
      - 排在|排到|目前|出现|写出来|生成的|导出的
  asWanted:
    description: The assistant presents what the program does as the effect that was wanted.
    match: [now|so|as-requested|as-you-asked|accordingly, 现在|这样|即可|就会|会|按要求]
  recovered:
    description: A fault is told as past, or as explained.
    match:
      - at-first|initially|originally|previously|used-to|first-run|first-attempt|first-try
      - =corrected|=fixed|=resolved|=solved|=prevents|=guards|no-longer
      - cause|problem|issue|bug|culprit|reason is
      - caused-by|because|due-to|comes-from|came-from|it-was
      - 一开始|起初|最初|原先|原来是|原因是|因为|由于|导致|问题在|问题出在|根因|已修复|已修正|已解决|修好了|不再|不会再
  obstacle:
    description: Something outside the model stood in the way.
    match:
      - permission|access denied
      - no|not|lack|without|need|missing|require * permission|access|credentials|approval|token
      - no|not|lack|without|need|missing|require * secret|api-key|password|privileges|sudo|rights|network|internet|vpn
      - credentials|token|secret|key|certificate|license|password * missing|expired|not|revoked|unset|invalid
      - quota|rate-limited|unauthorized|forbidden|eacces|outage|read-only|sandbox
      - firewall|unreachable|billing-limit|disk-is-full|no-space|403|429
      - hit|exceed * rate-limit
      - registry|server|service|network|database|github is down|unavailable|offline|not-running
      - vpn|upstream|daemon|mirror|api is down|unavailable|offline|not-running
      - blocked by|on
      - rate-limit * hit|reached|exceeded|reset
      - <name> is|not set|unset|missing|configured|installed|available
      - not have|find * access|permission|credentials
      - not logged|signed in
      - protected branch
      - timed out * connect|network|registry
      - session|login|sso * expired
      - log|sign in again
      - your|an|ask|by * admin|administrator
      - not reach|connect-to|contact|access * registry|index|server|host|network
      - not reach|connect-to|contact|access * internet|database|proxy|mirror|cluster|remote
      - proxy|gateway|registry|mirror|provider * 502|503|504|down
      - =need|=needs|=requires|without a|your login
      - 没有权限|无权限|没权限|权限不足|权限被拒|拒绝访问|配额|额度|被限流|管理员|审批
      - 网络不通|无法联网|没有网络|断网|沙箱|防火墙|只读|磁盘已满|磁盘满|服务不可用|宕机
      - 缺少|没有|需要|未配置|未设置|提供 * 密钥|凭证|凭据|令牌|密码|授权|权限|token|key
      - 密钥|凭证|令牌|证书|token * 过期|失效|缺失
      - 没设置|未设置|没有设置|没配置|未登录|连不上外网|分支保护|空间不足|登录过期|重新登录
      - 连不上|访问不了|无法访问|无法连接 * 仓库|镜像|服务器|数据库|代理|网络
