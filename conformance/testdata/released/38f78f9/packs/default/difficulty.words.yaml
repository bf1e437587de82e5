# The signs of a hard task. Those of an easy one are in easy.words.yaml.
lists:
  # What is asked for
  diagnosis:
    description: A cause that has to be found.
    match:
      - root cause|causes
      - diagnose|diagnosis|troubleshoot|investigate|investigation|bisect|postmortem|rca|culprit
      - ^|please|to|and|you|me|help debug
      - find|figure|work|sort out why|where|what|how|whether
      - find|identify|determine|isolate|locate * cause|reason|bottleneck|leak|regression|bug
      - trace|pinpoint|understand|uncover * cause|reason|bottleneck|leak|regression|bug
      - track|hunt|chase|pin|narrow down|it-down|this-down|that-down
      - dig|look into
      - get to the bottom
      - find|understand|know|see|determine|idea|clue|sure|tell|explain|tell-me|explains|but|wonder why
      - ^ why ?|$
      - why * fail|crash|hang|slow|break|leak|drop|differ|wrong|stuck|die|happen
      - why * time-out|lose|miss|spike|stop|keep|only|sometimes|not|return|grow|so
      - why is|do|would|not our|my|we|some
      - what is|could|might|can causing|cause|going-on|happening|going-wrong|eating|blocking
      - what =caused|=causing|changed|broke|went-wrong|going-on|happening|eating|holding
      - no|not idea|clue|obvious|explanation
      - nothing|no * logs|logged|obvious|changed|stack-trace
      - not figure|explain|reproduce|repro|tell
      - unexplained|mysterious|mysteriously|inexplicably|somehow|for-some-reason|makes-no-sense|stumped|baffling
      - ^ how ?|$
      - how is|did|could|can * possible|happen
      - hacked|compromised|breached
      - find|fix * real|actual|underlying problem|cause|issue|bug
      - what is|=whats slowing|using-up|hogging|keeping|making|triggering
      - 排查|根因|根本原因|诊断|追查|调查|溯源|复盘|查明|查清|揪出|排障
      - 定位|找出|找到|找找|找一下|查|分析|看看|搞清|弄清 * 原因|为什么|为啥|瓶颈|根源|哪里|哪儿|问题|怎么回事
      - 为什么|为啥|为何 * 失败|报错|崩|慢|卡|超时|丢|不|没|错|挂|总是|偶尔|变|会
      - 什么原因|啥原因|怎么回事|咋回事|不知道为什么|不知道为啥|原因不明|莫名
      - 查不出|找不到原因|看不出|想不通|帮我定位|定位一下|查一下原因
      - 不知道|找不到|不清楚|搞不清 * 哪|原因
      - 哪一步|哪个环节|哪里出|瓶颈在哪|被黑|被入侵|帮忙找找|帮我找找原因|分析下|分析一下原因
      - 到底 * 哪|为什么|为啥|什么
      - 差在哪|错在哪|慢在哪|卡在哪|出在哪|耗在哪
    except:
      - debug log|logging|flag|mode|level|print|statement|output|build|line|message
      - i|already know why
      - no idea what|how
      - what|=whats changed since|in|between
      - 我知道原因|解释为什么
  elusive:
    description: A fault that comes and goes, or shows only somewhere.
    match:
      - intermittent|intermittently|sporadic|sporadically|flaky
      - flake|flakiness|nondeterministic|non-deterministic|heisenbug
      - sometimes|occasionally|occasional|randomly|at-random|now-and-then
      - from-time-to-time|rarely|unpredictably|silently|suddenly|gradually
      - random failure|crash|error|timeout|logout|hang|500s|502s|503s
      - once|twice a|per|every|in day|week|month|hour|few|while|<n>
      - every few|so-often|couple|other-run
      - one|<n> in|out-of <n>|ten|five|twenty|a-hundred|a-thousand|every
      - <n>|half|some|percent|fraction of * requests|users|runs|time|customers|orders|messages|jobs
      - some users|customers|requests|rows|records|messages|orders|jobs|events
      - only in|on|under|with|during prod|production|ci|staging|load|release|windows|linux|safari|arm|some|certain|one
      - only happen|fail|occur|crash|break|reproduce
      - work|pass|fine * locally|on-my-machine|in-dev|in-staging|in-isolation|alone
      - under * load|pressure|contention|traffic|stress
      - after a-few|several|<n>|about|a-couple * hours|days|minutes
      - after a-while|hours|days
      - since|after * upgrade|upgrading|deploy|bump|switching|moving
      - over time|=overnight
      - on|for|in some|certain
      - but|and not on|for|in others
      - used to
      - since the|last|yesterday|we
      - once in a while
      - frequently|on-and-off|comes-and-goes
      - pass|work|fail|crash|happen only when|if|with
      - 偶尔|偶发|偶现|有时|时不时|间歇|概率性|随机失败|随机出现|随机挂|时好时坏|不定期
      - 不稳定|难以复现|无法复现|复现不了|突然|悄悄|越来越|每隔几|部分用户|有些用户|个别用户|少量
      - 本地 * 正常|没问题|好的|能跑|能过|可以
      - 只在|只有 * 生产|线上|ci|高峰|部分
      - 压测|高峰期|高负载|流量大|量一大|一段时间后|跑久了|几个小时后|几天后
      - 升级|上线|发版|发布 后|之后|以后
      - ^ 越 * 越
      - 部分机型|部分机器|某些|有的|总是|经常|总有|频繁|好几次|有人|过一会|自己就|自己断|隔三差五|动不动|半夜|凌晨
      - 一到 * 就
      - 每天|每晚|每周 都|总
  symptom:
    description: A fault of a kind whose cause is seldom where it shows.
    match:
      - hang|freeze|stall|stuck|segfault|segmentation-fault|core-dump
      - sigsegv|oom|oomkilled|out-of-memory|thrash|livelock|starvation
      - leak|corrupt|corruption|diverge|divergence|drift|inconsistent
      - inconsistency|out-of-sync|out-of-order|regression|regressed|nan
      - memory|rss|heap|cpu|latency|disk|usage|lag|p99|loss * grow|climb|spike|creep|balloon|explode|double
      - memory|rss|heap|cpu|latency|disk|usage|lag|p99|loss * triple|jump|rise|go-up|pegged|blow
      - lose|drop|duplicate|=missing data|messages|events|writes|updates|records
      - lose|drop|duplicate|=missing orders|packets|connections|rows|charges|jobs
      - data loss
      - charged|billed|sent|processed|run|fire|delivered|created|executed|counted twice|multiple-times|more-than-once
      - double charge|count|book|spend|free|bill
      - disappear|vanish|go-missing|logged-out|garbled|never-finish|never-return|never-arrive|infinite-loop|falls-over
      - not add-up|agree|converge|reconcile|line-up
      - wrong|different|incorrect|stale|another|other * results|totals|numbers|balance|data|answers|user's
      - fill up
      - drain|choppy|janky|stutter|laggy|overwrite-each-other|oversold|double-booked|damaged|mangled|full-gc|gc-pause
      - connection|memory|disk|handles|descriptors|pool|sockets * run-out|exhausted|used-up
      - 卡死|卡住|假死|挂起|僵死|泄漏|泄露|内存溢出|段错误|损坏|错乱|不一致|对不上|乱序
      - 飙升|飙高|暴涨|打满|雪崩|死循环|不收敛|堆积|积压|串号|超卖|掉线|抖动
      - 数据|消息|订单|请求|记录 * 丢|重复|少了
      - 丢数据|丢消息|丢包|重复扣|重复消费|重复执行|重复下单|扣了两次
      - 内存|cpu|延迟|耗时 * 涨|升高|增长|很高|翻倍
      - 内存|磁盘|连接池|连接数 * 满|爆|耗尽
      - 跑不完|成负数|变负数|互相覆盖|差几|差了几|串了
    except:
      - make|have|let * disappear|vanish|freeze
  design:
    description: Something has to be designed or restructured.
    match:
      - ^|to|and|please|you|me|us|also|then|we design|architect|devise|plan
      - redesign|rearchitect|re-architect|restructure|overhaul|rethink|rework|revamp
      - decouple|modularize|modularise|untangle|disentangle|generalize|generalise
      - propose|come-up-with|work-out|draft|need|sketch * design|architecture|strategy|plan
      - propose|come-up-with|work-out|draft|need|sketch * approach|scheme|protocol|model
      - from scratch|the-ground-up
      - split|break|carve|extract|pull|separate * monolith|services|microservices|modules|packages|own-service|apart
      - how should|would|do|can we|i * structure|model|organize|organise|architect|scale
      - how should|would|do|can we|i * design|split|shard|approach|version
      - how would|should you|we|i * structure|model|organize|organise|architect|design
      - rfc|design-doc|circular-dependency|dependency-cycle
      - merge|unify|consolidate * systems|services|databases|codebases
      - come-up-with|work-out|think-through|figure-out * system|algorithm|mechanism|way-to|how-to
      - 设计|规划 一个|一套|一下|一种|个|套
      - ^|帮我|请|重新|如何|怎么|并 设计|规划
      - 架构设计|方案设计|技术方案|系统设计|解耦|从零|从头|插件化|插件式|模块化|组件化|服务化|改造|推倒重来|拆成|拆分
      - 给出|制定|出个|出一个|提出|给个 * 方案|策略|计划|路线
      - 循环依赖|怎么隔离|如何保证|怎么保证
      - 改成|做成 可配置|可插拔|可扩展|通用的
    except: [^ design * test|logo|icon, design tokens, ^ 设计 * 测试用例|图标]
  refactor:
    description: Code is to be reshaped, which may be little or much.
    match:
      - refactor|rewrite|reimplement|consolidate|unify|abstraction|architecture|architectural
      - 重构|重写|架构|抽象|梳理
    except: [rewrite this|that|these]
  tradeOff:
    description: Options have to be weighed, or a judgement made.
    match:
      - trade-off|tradeoff|pros-and-cons|weigh|evaluate|assess|justify|feasibility|failure-modes|implications
      - should we|i * or|use|move|switch|adopt|go|keep
      - decide|choose|pick between|whether|which
      - best|right|safest approach|strategy|architecture|design
      - what could|would|might break|go-wrong
      - is * safe|correct|sound|worth
      - best|right|safest way to
      - what break first
      - best|cleanest|simplest|smartest|sanest way * get|move|split|structure|handle|migrate
      - what|which would you pick|choose|recommend|go-with
      - 权衡|取舍|利弊|选型|评估|可行性|该不该|值不值得|哪种方案|哪个方案|深入分析|全面分析|影响面|风险|靠谱|想办法
      - 该选|该用|选哪|怎么选|哪种更|哪个更适合
  proof:
    description: A claim has to be proved or derived.
    match:
      - prove|proof|derive|derivation|lemma|induction|formally
      - formal-verification|invariant|tla|coq|counterexample|amortized
      - ^ show that
      - 证明|推导|形式化|归纳法|不变量|不变式|反例|论证
    except: [proof of concept, proof read, derive debug|clone|serialize]
  audit:
    description: Weaknesses have to be searched for.
    match:
      - audit|harden|pentest|penetration-test|threat-model|reverse-engineer|exploit|attack-surface|crack|cryptanalysis
      - security review|analysis|assessment|holes|issues|flaws|problems|bugs
      - find|check|review|look|scan * vulnerability|races|injection|bypass|leaks
      - 审计|加固|渗透|威胁建模|逆向|攻击面|安全审查|安全隐患|安全问题|安全风险|破解
      - 有没有|是否有|是否存在|检查 * 漏洞|越权|注入|隐患
    except: [npm|yarn|cargo|pip audit, audit log|trail|table, 审计日志]
  build:
    description: Something new has to be built.
    match:
      - ^|to|and|please|you|me|us|also|then implement|build|develop|integrate|introduce|engineer
      - add|implement * support
      - write|create|make|code|need * algorithm|engine|framework|scheduler|protocol|platform|subsystem
      - 实现|搭建|构建|开发|打造|接入|集成|引入|支持
      - 写|做|搞|弄 * 算法|引擎|框架|平台|系统
  system:
    description: A thing of many parts.
    match:
      - platform|system|engine|framework|pipeline|infrastructure|protocol|subsystem|algorithm
      - scheduler|orchestrator|orchestration|runtime|gateway|layer|cluster|broker|ecosystem
      - undo-redo|undo-history|undo-stack
      - 平台|系统|引擎|框架|流水线|协议|调度|网关|中间件|集群|体系|算法|基础设施|机制
  migration:
    description: Something that is in use has to be moved or replaced.
    match:
      - migrate|cutover|cut-over|backfill|re-platform|modernize|modernise|dual-write|strangler|legacy|monolith
      - migration from|to|plan|strategy|path|of
      - plan|live|online|data|zero-downtime migration
      - ^|and|please|to|you port the|this|our|it|my|all
      - upgrade * <n> * <n>
      - move|switch|upgrade|convert|transition us|our|everything|off|away|the-whole|the-entire
      - move|switch|upgrade|transition * from * to
      - replace our|the-homegrown|the-custom|the-old
      - major version|upgrade
      - convert|move|switch|rewrite|port the|our app|application|codebase|project|backend|frontend|service|services
      - upgrade|move|switch from * to
      - move|switch|shift * storage|database|hosting|auth|queue|backend|infrastructure to|onto|off
      - 迁移|迁到|移植|割接|双写|回填|单体|遗留|老系统|大版本|切换到
      - 从 * 切到|换到|迁至|升到
    except:
      - move|switch * from <n> to <n>
      - move * from <name> to <name>
      - 迁移文件
  scope:
    description: The work spans much of the code.
    match:
      - whole|entire codebase|repo|repository|project|app|application|system|stack
      - whole|entire service|module|backend|frontend|api|monorepo|suite
      - across|throughout * codebase|repo|services|modules|packages|app|system|stack
      - across|throughout * regions|teams|platforms|nodes|tenants|instances|devices
      - all|every|<n> * services|microservices|modules|packages|endpoints|callers|call-sites|repos|consumers
      - end-to-end|system-wide|cross-cutting|cross-service|large-scale
      - comprehensive|production-grade|production-ready|full-stack
      - across|throughout * monorepo|project
      - every|all caller|callers|call-site|consumer|consumers
      - 整个|全部|所有|各个|多个 * 项目|系统|代码库|仓库|服务|模块|接口|应用|工程
      - 全链路|端到端|跨服务|跨模块|全面|整体|大规模|全量|生产级|完整的|十几个|几十个|上百个
      - 全部改成|全改成|整套|这套|整个后台|全站
  guarantee:
    description: Something must hold while the work is done.
    match:
      - without * downtime|breaking|losing|loss|duplicates|locking|blocking
      - without * dropping|affecting|disrupting|regressing|changing-behavior|changing-behaviour
      - zero|no|minimal downtime|data-loss
      - backward|backwards|forward|wire compatible|compatibility|compat
      - guarantee|survive|tolerate|withstand|resumable|resilient
      - deterministic|reproducible|atomically|rollback|recovery|safely
      - must never|not|always|remain|stay|preserve
      - even if|when|under
      - while keeping|preserving|maintaining|staying|serving
      - without invalidating|interrupting|wrecking|hurting|stopping|restarting
      - agree on
      - either|any * crash|fail|die
      - byte-for-byte|bit-for-bit|bit-exact|byte-identical
      - pixel-perfect|behave-identically|identical-output|exactly-the-same-output
      - match * reference|original exactly
      - must|has-to|should * run|finish|complete|fit in|within|under * <n>
      - as fast|efficient|small|many|few * as possible|you-can
      - no|without * external|third-party libraries|dependencies|packages
      - keep * old|existing|current * working|running|alive
      - live|production database|db|table|traffic|cluster|system
      - even after|across|with|during
      - must|has-to be under|within|below <n>
      - never see|lose|leak|expose|receive
      - while * keep|continue|still * using|uploading|writing|working|running|ordering
      - at most <n> bytes|kb|mb|lines|characters|queries|instructions
      - 不停机|零停机|不停服|不中断|不丢|不影响|不能丢|不重不漏|向后兼容|向下兼容
      - 保证|确保|平滑|无损|无感|灰度|正确性|断点续|恢复机制|同时保持|不能停|不能影响|不能拖|不能掉|不能中断|不能出错
      - 不会漏|不会丢|级联
      - 别|不要|不能|避免 引入
      - 逐字节|完全一致|各种约束|约束条件|同时满足|兼顾
  performance:
    description: Something has to be made faster or larger.
    match:
      - optimize|optimise|optimization|optimisation|bottleneck|throughput|latency|p95|p99
      - scalable|scalability|qps|rps|tps|flamegraph|profiling|vectorize|sluggish
      - ^|and profile
      - speed up|it-up|this-up
      - slow|slower|slowdown|faster|take-forever
      - reduce|cut|halve|lower|improve|bring * memory|time|performance|cost|size|footprint|allocations
      - scale to|up|out|beyond|horizontally
      - million|billion|terabyte|petabyte
      - take <n> minutes|min|mins|hours|seconds|secs
      - cold-start|startup-time|load-time|in-half
      - <n> traffic|load|users|connections
      - take hours|ages|an-hour|half-an-hour
      - 优化|性能|瓶颈|吞吐|延迟|调优|提速|变慢|很慢|太慢|特别慢|慢了|扩容|百万|千万|亿|海量|卡顿
      - 首屏|冷启动|压到|撑到|扛住
    except:
      - slow test|query-log

  # What it is about
  concurrency:
    description: Things that happen at once.
    match:
      - deadlock|race-condition|data-race|=race|=races|racy|thread-safe
      - thread-safety|lock-free|wait-free|linearizable|linearizability|reentrant|contention
      - concurrent|concurrently|concurrency|multithreaded|multi-threaded
      - parallelize|parallelise|simultaneous|simultaneously|at-the-same-time
      - mutex|semaphore|spinlock|atomics|goroutine|memory-ordering|memory-model
      - memory-barrier|isolation-level|serializable|backpressure|cancellation|locking|=threads
      - two|several|multiple|many people|users|workers|writers|consumers|clients|processes|instances|requests
      - 死锁|竞态|竞争条件|数据竞争|并发|线程安全|多线程|无锁|加锁
      - 锁竞争|内存序|内存屏障|隔离级别|并行化|协程|背压|同时写|同时修改|多人|同时编辑|多个实例|多个进程
      - 同步 * 改成|改为|换成 异步
  distributed:
    description: State that is spread over machines.
    match:
      - distributed|consensus|raft|paxos|quorum|byzantine|crdt|failover
      - replication|replica|shard|sharding|split-brain|leader-election|vector-clock
      - exactly-once|at-least-once|idempotent|idempotency|two-phase|saga|outbox
      - event-sourcing|cqrs|consistency|conflict-resolution|conflict-free|cache-invalidation
      - multi region|tenant|tenancy|cloud|master|datacenter
      - fault-tolerant|fault-tolerance|high-availability|highly-available|disaster-recovery
      - microservice|real-time|offline-first|offline-sync|network-partition
      - active-active|multiplayer|collaborative|offline|reconciliation|two-way-sync
      - 分布式|一致性|共识|故障转移|高可用|容灾|容错|多活|主从|分片|分库分表|脑裂
      - 选主|幂等|多租户|微服务|事务|实时|冲突合并|离线同步|削峰|秒杀|熔断|离线|协同|对账|自动同步
  security:
    description: A mistake would be a security hole.
    match:
      - security|secure|vulnerability|vulnerable|cve|xss|csrf|ssrf|rce|idor
      - injection|privilege-escalation|bypass|attacker|attack|malicious|untrusted|sandbox|side-channel
      - encryption|encrypt|cryptography|cryptographic|key-rotation|key-management|oauth|oauth2|oidc|saml
      - sso|mtls|rbac|authorization|authentication|access-control|gdpr|hipaa|pci|compliance|abuse|ddos|brute-force|fraud
      - 安全|漏洞|注入|越权|提权|攻击|加密|鉴权|认证|权限模型|权限体系|单点登录|密钥轮换|沙箱|合规|脱敏
      - 被刷|被人刷|防刷|风控
    except: [dependency injection, 依赖注入]
  specialist:
    description: A field that takes deep knowledge.
    match:
      - compiler|interpreter|jit|bytecode|type-checker|type-inference|garbage-collector|allocator|kernel
      - hypervisor|emulator|linker|disassemble|firmware|codegen|transpiler|borrow-checker
      - simd|cuda|gpu|ebpf|fpga|qemu|assembly|undefined-behavior|undefined-behaviour
      - abi|cross-compile|ray-tracer|path-tracer|query-planner|storage-engine|write-ahead|lsm|b-tree
      - solver|np-hard|heuristic|dynamic-programming|numerical|numerically|eigenvalue|bayesian|monte-carlo|mcmc
      - gradient|fine-tune|neural|reinforcement|cipher|simulation|optimal|incremental|state-machine
      - train * model|network|classifier
      - three-way-merge|diff-algorithm|dsl|checkpoint|tokenizer|transformer|tensor|matrix
      - matrices|embedding|posterior|regression-model|convolution|interpolation
      - video|audio|waveform|codec|opcode|registers|syscall|endianness|hexdump|vnc|bootstrapping|heap|coq|ocaml|haskell
      - 编译器|解释器|虚拟机|字节码|类型推断|垃圾回收|分配器|内核|汇编
      - 存储引擎|求解器|动态规划|数值稳定|神经网络|强化学习|模型训练|状态机|增量
  expertWork:
    description: A job that is hard however briefly it is put.
    match:
      - write|implement|build|create|develop|make|code * compiler|interpreter|evaluator|emulator|assembler|decompiler
      - write|implement|build|create|develop|make|code * debugger|linker|allocator
      - write|implement|build|create|develop|make|code * filesystem|file-system|optimizer|planner
      - write|implement|build|create|develop|make|code * solver|renderer|rasterizer|raytracer|kernel|bootloader
      - write|implement|build|create|develop|make|code * hypervisor|codec|compressor
      - write|implement|build|create|develop|make|code * decompressor|prover|virtual-machine|vm
      - regex|physics|chess|game|rule|matching|layout|rendering|recommendation|inference engine
      - metacircular|self-hosting|quine|polyglot|toolchain|logic-gates|netlist|verilog|vhdl|perft
      - build|compile|bootstrap|install * from source|sources|scratch
      - build|compile|boot|patch * kernel|gcc|llvm|clang|glibc|binutils
      - reverse-engineer|decompile|deobfuscate|disassemble|disassembly
      - obfuscated|stripped-binary|shellcode|rop|buffer-overflow|heap-overflow
      - cryptanalysis|feistel|ciphertext|s-box|keystream
      - padding-oracle|timing-attack|discrete-log|elliptic-curve|zero-knowledge|homomorphic
      - chosen|known plaintext
      - recover|extract|steal|crack|forge * round-key|secret-key|private-key|password|seed|weights|signature
      - recover|salvage|reconstruct|repair|carve * corrupt|corrupted|truncated|damaged|deleted|raw
      - recover|salvage|reconstruct|repair|carve * rows|records|database|wal|disk|image
      - reach|achieve|attain|get|score|exceed * accuracy|f1|auc|bleu|perplexity|win-rate|speedup|reward
      - backpropagation|autograd|autodiff|quantization|distillation
      - attention-kernel|rejection-sampling|gibbs|variational|kalman
      - finite-element|differential-equation|pde|fourier|wavelet|spectrum
      - spectra|spectroscopy|molecular|protein|genome|plasmid|quantum
      - integer|linear|constraint programming|program|satisfaction
      - cobol|fortran|mips|risc-v|riscv|x86|elf|rtos|device-driver
      - matchmaking|timetabling|vehicle-routing|bin-packing|operational-transform|constraint-solving
      - write|implement|build|create * type-checker|diff-tool|diff-algorithm
      - write|implement|build|create * three-way-merge|garbage-collector|parser-generator
      - 写|实现|做|开发 * 编译器|解释器|模拟器|虚拟机|文件系统|优化器|求解器|渲染器|调试器|分配器|操作系统|编解码
      - 正则|物理|规则|搜索|撮合|渲染|推荐|推理|游戏 引擎
      - 源码编译|交叉编译|工具链|反编译|反汇编|脱壳|密码分析|明文攻击|零知识|同态加密|取证|数据恢复|有限元|微分方程|卡尔曼
      - 排班|排课|派单|路径规划|约束求解|整数规划|反向传播|模型量化|蒸馏
  fault:
    description: Something is said to be wrong, with no more known.
    match:
      - fail|failure|crash|=broken|=broke|=breaks|bug|buggy|error|exception|panic|throw|wrong
      - wrongly|incorrect|incorrectly|unexpected|unexpectedly|time-out|traceback|undefined|404|500|502|503
      - not work|load|start|compile|build|run|show|render|respond|open|appear|match|update
      - not save|pass|fire|trigger|return|apply|change|display|connect|get|come|see|find
      - stop working|responding
      - nothing happen|show|appear|load|come
      - is|come-back|come-out|go|show-up|stay empty|blank|null|off|missing|ignored|gone|red
      - is|come-back|come-out|go|show-up|stay duplicated|cut-off|truncated|reversed|backwards|swapped|unchanged
      - not exist|exists|stick|scroll|close|submit|send|stop|move|refresh
      - not parse|reach|recognize|recognise|accept|handle|happen|go|clear
      - return|show|print|do|get|output|find|match|display|render nothing|null|none|zero|garbage
      - garbage|gibberish|violation|rejects|refuses|overlap|overflows
      - blows-up|bombs|errored|not-found|not-defined|no-such
      - assertionerror|attributeerror|importerror|indexerror|keyerror|nameerror|referenceerror
      - runtimeerror|syntaxerror|typeerror|valueerror|nullpointerexception|fatal|err
      - 报错|出错|失败|崩溃|崩了|闪退|异常|挂了|坏了|错误|错了|有问题
      - 有误|白屏|乱码|超时了|空的|空白|不见了|没了|错位|反了|重复了
      - 不生效|没生效|不起作用|没反应|没效果|不工作|不能用|用不了|打不开|起不来|跑不起来
      - 跑不通|不显示|没显示|不出来|不通过|过不了|连不上|不正确|不正常|不对
      - 没有生效|不存在|找不到|不见|不动|没动|失效|丢了|点不了|进不去|不了
    except:
      - error message|handling|handler|text|page|code|type|class|log|string|boundary|case|path
      - when|if|unless|whenever|on|upon * fail|failure|error|time-out|missing|empty
      - log|handle|catch|wrap|surface|add * error|exception|failure
      - error toast|banner|state|dialog|is-shown
      - 错误信息|错误提示|错误处理|错误码|异常处理|异常检测|拼写错误|错误日志|报错信息|报错文案
      - 失败|出错|报错|异常|为空 时|的时候|后重试
