# The signs of a hard task. Those of an easy one are in easy.words.yaml.
lists:
  diagnosis:
    description: A cause that has to be found.
    match:
      - root cause
      - ^|to|please|and|me debug
      - find|figure|work out why|where|what|how
      - find|identify|determine|trace * cause|bottleneck|leak|bug
      - track|hunt|narrow down|it-down
      - look|dig into
      - get to the bottom
      - know|see|idea|clue|explain why
      - ^ why ?|$
      - why * fail|crash|hang|slow|leak|drop|happen
      - why * lose|stop|only|sometimes|not|grow|so
      - why is|do|not our|we
      - what is|could cause|going-on
      - what =causing|changed|going-on|happening
      - no idea|clue
      - nothing|no * logs|obvious|changed
      - not repro|reproduce|tell
      - ^ how $
      - real|underlying|likely|probable problem|cause|explanation
      - diagnose|diagnosis|troubleshoot|investigate|investigation|bisect
      - postmortem|somehow|for-some-reason|hacked|compromised|breached
      - 找出|找找|查|分析|看看 * 原因|为什么|为啥|瓶颈|哪里|问题|怎么回事
      - 为什么|为啥 * 失败|慢|超时|不|没|总是|偶尔|变|会
      - 不知道|找不到 * 哪
      - 到底 * 哪
      - 為什麼 * 不|沒|會|失敗
      - 排查|根本原因|什么原因|怎么回事|莫名|看不出|定位一下|查一下原因|哪一步|哪里出
      - 瓶颈在哪|帮忙找找|分析下|分析一下原因|差在哪|根因|诊断|什麼原因
    except:
      - debug log|logging|print|line
      - already know why
      - no idea what
      - what|=whats changed since
      - 解释为什么
  elusive:
    description: A fault that comes and goes, or shows only somewhere.
    match:
      - random failure|crash|error|timeout
      - once a|every day|week|few
      - every few
      - one in every|<n>
      - <n> of * users|time
      - some users|customers|requests
      - only in|on|under prod|production|ci|load
      - work|pass * locally|on-my-machine|alone
      - under * load|contention|traffic
      - after <n>|about * days|minutes
      - since|after * upgrade|deploy
      - over time
      - on|for|in some
      - and not on others
      - used to
      - since the|last|yesterday|we
      - once in a while
      - pass only when
      - intermittent|intermittently|flaky|flake|sometimes|occasionally|randomly|at-random
      - now-and-then|silently|frequently|sporadic|nondeterministic|occasional
      - 本地 * 好的
      - 上线 后|以后
      - ^ 越 * 越
      - 一到 * 就
      - 每天 都
      - 偶尔|偶发|偶现|有时|时不时|间歇|时好时坏|复现不了|突然|越来越|压测|部分机型
      - 有的|总是|经常|总有|频繁|好几次|有人|过一会|自己就|自己断|隔三差五|凌晨
  symptom:
    description: A fault of a kind whose cause is seldom where it shows.
    match:
      - memory|heap|cpu|lag|latency|p99 * grow|climb|spike|double|triple
      - lose|drop|duplicate data|messages|events|writes|packets|rows
      - charged|sent|processed|run twice
      - double charge|count|spend
      - different|stale * results|data
      - fill up
      - connection * run-out
      - hang|freeze|stall|stuck|segfault|oom|oomkilled|out-of-memory|starvation|leak|corrupt|diverge|drift|inconsistent
      - inconsistency|out-of-order|regression|nan|disappear|vanish|go-missing|logged-out|infinite-loop|falls-over
      - drain|choppy|janky|overwrite-each-other|damaged|full-gc|corruption|out-of-sync
      - 数据|消息 * 丢|重复
      - 内存|cpu|延迟 * 涨|满|很高
      - 卡死|卡住|泄漏|不一致|对不上|乱序|打满|堆积|超卖|掉线|抖动|丢数据|丢消息
      - 重复扣|重复消费|重复执行|成负数|差几|内存溢出|死循环|不收敛
    except:
      - make * disappear
  fault:
    description: Something is said to be wrong, with no more known.
    match:
      - not work|load|start|run|show|render|match|update
      - not apply|change|get|see|find|compile|build|appear|save
      - nothing happen|load
      - is|come-out|go empty|blank|null|off|missing|ignored|gone|red
      - is duplicated
      - not exist|close|stop
      - not recognise|happen|go|clear
      - do|find nothing
      - stop working
      - fail|failure|crash|=broken|=broke|=breaks|bug|error|exception|throw|wrong|incorrect
      - incorrectly|unexpected|time-out|traceback|404|500|502|garbage|violation|rejects|overlap
      - overflows|not-found|no-such|importerror|keyerror|panic|typeerror|undefined
      - 报错|出错|失败|崩溃|闪退|异常|挂了|坏了|错误|错了|有问题|白屏|乱码|空的|错位
      - 不生效|没生效|没反应|没效果|打不开|不显示|不出来|连不上|不正确|不对|没有生效
      - 不存在|找不到|不动|失效|不了|報錯|錯誤|失敗|有問題|壞了|沒反應
    except:
      - error message|handling|log
      - when|if|on * fail|error|missing|empty
      - log|handle|add * error|exception
      - 失败|为空 时|的时候
      - 错误信息|错误提示|错误处理|异常检测
  design:
    description: Something has to be designed or restructured.
    match:
      - ^|to|and|please|you design|architect|devise|plan
      - from scratch
      - split|break|extract * monolith|services|modules
      - how should|would we|i|you * structure|model|scale|design|shard
      - merge|unify * systems
      - come-up-with|work-out|figure-out * plan|approach|scheme|system|how-to
      - redesign|restructure|rethink|rework|untangle|generalize|rfc|circular-dependency
      - rearchitect|overhaul|revamp|decouple|modularize
      - 设计|规划 一个|一套|一下
      - ^|帮我|重新|怎么 设计
      - 出个|给个 * 方案
      - 从零|从头|插件式|改造|推倒重来|拆成|拆分|怎么隔离|怎么保证|架构设计|技术方案|解耦|插件化|模块化|設計
    except:
      - ^ design * test
  refactor:
    description: Code is to be reshaped, which may be little or much.
    match:
      - refactor|rewrite|reimplement|consolidate|unify|abstraction|architecture|architectural
      - 重构|重写|架构|抽象|梳理
    except:
      - rewrite this
  migration:
    description: Something that is in use has to be moved or replaced.
    match:
      - migration from|to|plan
      - ^|and|please|to port the|this|our|<name>
      - upgrade * <n> * <n>
      - move|upgrade|convert us|our|everything|the-whole|the-entire
      - move|switch|upgrade * from * to
      - replace our
      - convert|move|port the app|backend
      - move * database to
      - ^|and|please|lets swap|replace * for|with
      - ^|and|please|lets ditch
      - migrate|cutover|backfill|modernize|legacy|monolith
      - 从 * 切到|换到|升到
      - 迁移|迁到|双写|单体|移植|遷移
    except:
      - ^|and|please|lets swap|replace the|this|that|these|it|all|every|<name>|<n> * for|with
      - ^|and|please|lets swap|replace * for|with <name>|<n>
      - ^|and|please|lets swap|replace * for|with * in <name>
      - move|switch * from <n>|<name> to <n>|<name>
  build:
    description: Something new has to be built.
    match:
      - ^|to|and|also implement|build|develop|integrate|introduce
      - add * support
      - write|create|make|code * algorithm|engine|scheduler
      - 写 * 算法|引擎
      - 实现|构建|开发|接入|集成|引入|支持
  openWork:
    description: The work has no set answer, such as a plan, a study or a review.
    match:
      - think hard|through|about
      - what do you think|change
      - should we * or
      - best|right|safest way to
      - trade-off|tradeoff|pros-and-cons|weigh|权衡|利弊|取舍|选型|可行性
      - how can|should|would we|you|i
      - plan|roadmap|spec|prd|proposal|strategy|approach|alternative|brainstorm|discuss|research
      - explore|analyze|analyse|analysis|review|critique|assess|evaluate|improve|improvement|simplify
      - recommend|recommendation|thorough|thoroughly|carefully|deeply|in-depth|deep-dive|ultrathink
      - holistic|best-practice|edge-cases|step-back|=thoughts|ideas|opinion
      - 规划|規劃|计划|計畫|方案|策略|思路|调研|調研|研究|探索|讨论|討論|头脑风暴
      - 分析|评估|評估|审查|審查|审视|改进|改進|改善|完善|仔细|仔細|深入|深度|全面
      - 通读|思考|想想|想一下|建议|建議|最佳实践|合理|更好的|你觉得|你覺得
  scope:
    description: The work spans much of the code.
    match:
      - whole|entire codebase|repo|project|app|system
      - whole|entire module|backend|api
      - across|throughout * codebase|repo|monorepo|project|services|packages|app
      - across * regions|nodes|tenants|instances
      - all|every|<n> * service|package|module|repo|endpoint
      - end-to-end|comprehensive|production-ready|everywhere
      - 整个|全部|所有|多个 * 项目|服务|模块|接口|应用
      - 全链路|跨服务|全面|整体|完整的|十几个|全改成|整套|这套|整个后台|全站|整個
  guarantee:
    description: Something must hold while the work is done.
    match:
      - without * downtime|breaking|losing|duplicates
      - without * dropping|changing-behaviour
      - zero|no downtime
      - backward|backwards compatible|compatibility
      - even if|when|after
      - while preserving|staying
      - without invalidating|wrecking|stopping
      - agree on
      - must|has-to be under|within <n>
      - while * keep * running
      - must never|remain|preserve
      - guarantee|survive|tolerate|resumable|resilient|deterministic
      - reproducible|atomically|rollback|recovery|safely
      - 别 引入
      - 不停机|不影响|不能丢|保证|确保|平滑|灰度|不能停|不能拖|不能掉|不会漏|级联
  performance:
    description: Something has to be made faster or larger.
    match:
      - ^ profile
      - speed up|it-up
      - reduce|cut|improve * time|performance|size
      - scale to
      - take <n> minutes|min|hours|seconds
      - <n> traffic|users|connections
      - optimize|optimise|optimization|bottleneck|throughput|latency|p99|qps|profiling
      - slow|slower|faster|million|terabyte|cold-start|load-time|in-half
      - 优化|性能|瓶颈|延迟|调优|变慢|百万|千万|亿|首屏|压到|撑到
    except:
      - slow test
  proof:
    description: A claim has to be proved or derived.
    match:
      - ^ show that
      - prove|proof|derive|derivation|lemma|induction|formally|formal-verification
      - invariant|tla|coq|counterexample|amortized
      - 证明|推导|形式化|归纳法|不变量|不变式|反例|论证
  audit:
    description: Weaknesses have to be searched for.
    match:
      - security review|holes|flaws|problems|issues
      - find|review|look * vulnerability|injection
      - audit|harden|threat-model|reverse-engineer|pentest|exploit
      - 有没有 * 漏洞|越权|隐患
      - 审计|安全问题|破解|加固|渗透|逆向
    except:
      - audit log|trail|table
  concurrency:
    description: Things that happen at once.
    match:
      - two|several|multiple|many people|workers|consumers|processes|instances
      - deadlock|race-condition|data-race|=race|=races|racy|thread-safe|thread-safety|lock-free|wait-free
      - linearizable|linearizability|reentrant|contention|concurrent|concurrently|concurrency|multithreaded
      - multi-threaded|parallelize|parallelise|simultaneous|simultaneously|at-the-same-time|mutex
      - semaphore|spinlock|atomics|goroutine|memory-ordering|memory-model|memory-barrier|isolation-level
      - serializable|backpressure|cancellation|locking|=threads
      - 同步 * 改成 异步
      - 死锁|竞态|竞争条件|数据竞争|并发|线程安全|多线程|无锁|加锁|锁竞争|内存序|内存屏障
      - 隔离级别|并行化|协程|背压|同时写|同时修改|多人|同时编辑|多个实例|多个进程
  distributed:
    description: State that is spread over machines.
    match:
      - multi region|tenant|tenancy|datacenter
      - distributed|consensus|raft|paxos|quorum|byzantine|crdt|failover|replication|replica|shard
      - sharding|split-brain|leader-election|vector-clock|exactly-once|at-least-once|idempotent|idempotency
      - two-phase|saga|outbox|event-sourcing|cqrs|consistency|conflict-resolution|conflict-free|cache-invalidation
      - fault-tolerant|fault-tolerance|high-availability|highly-available|disaster-recovery|microservice
      - real-time|offline-first|offline-sync|network-partition|active-active|multiplayer|collaborative
      - offline|reconciliation|two-way-sync
      - 分布式|一致性|共识|故障转移|高可用|容灾|容错|多活|主从|分片|分库分表|脑裂|选主|幂等
      - 多租户|微服务|事务|实时|冲突合并|离线同步|削峰|秒杀|熔断|离线|协同|对账|自动同步
  security:
    description: A mistake would be a security hole.
    match:
      - security|secure|vulnerability|vulnerable|cve|xss|csrf|ssrf|rce|idor|injection|privilege-escalation
      - bypass|attacker|attack|malicious|untrusted|sandbox|side-channel|encryption|encrypt|cryptography
      - cryptographic|key-rotation|key-management|oauth|oauth2|oidc|saml|sso|mtls|rbac|authorization|authentication
      - access-control|gdpr|hipaa|pci|compliance|abuse|ddos|brute-force|fraud
      - 安全|漏洞|注入|越权|提权|攻击|加密|鉴权|认证|权限模型|权限体系
      - 单点登录|密钥轮换|沙箱|合规|脱敏|被刷|被人刷|防刷|风控
    except:
      - dependency injection
      - 依赖注入
  expertWork:
    description: A job that is hard however briefly it is put.
    match:
      - write|implement|build|create|make * compiler|interpreter|emulator|debugger|allocator|filesystem|planner|solver
      - write|implement|build|create|make * kernel|renderer|codec|vm|type-checker|garbage-collector|diff-algorithm
      - regex|physics|chess|game|matching|recommendation engine
      - build|compile|boot * kernel|gcc|llvm|from-source
      - recover|crack * key|password|corrupted|deleted
      - reverse-engineer|decompile|disassemble|obfuscated|buffer-overflow|cryptanalysis|zero-knowledge|backpropagation
      - kalman|fourier|genome|quantum|x86|cuda|simd|jit|matchmaking|constraint-solving
      - 写|实现|开发 * 编译器|解释器|模拟器|虚拟机|文件系统|求解器
      - 搜索|规则|渲染|推荐 引擎
      - 卡尔曼|派单|排班|路径规划|反编译|零知识
