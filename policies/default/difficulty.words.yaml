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
    except:
      - debug log|logging|print|line
      - already know why
      - no idea what
      - what|=whats changed since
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
    except:
      - error message|handling|log
      - when|if|on * fail|error|missing|empty
      - log|handle|add * error|exception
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
    except:
      - ^ design * test
  refactor:
    description: Code is to be reshaped, which may be little or much.
    match:
      - refactor|rewrite|reimplement|consolidate|unify|abstraction|architecture|architectural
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
  openWork:
    description: The work has no set answer, such as a plan, a study or a review.
    match:
      - think hard|through|about
      - what do you think|change
      - should we * or
      - best|right|safest way to
      - trade-off|tradeoff|pros-and-cons|weigh
      - how can|should|would we|you|i
      - plan|roadmap|spec|prd|proposal|strategy|approach|alternative|brainstorm|discuss|research
      - explore|analyze|analyse|analysis|review|critique|assess|evaluate|improve|improvement|simplify
      - recommend|recommendation|thorough|thoroughly|carefully|deeply|in-depth|deep-dive|ultrathink
      - holistic|best-practice|edge-cases|step-back|=thoughts|ideas|opinion
  scope:
    description: The work spans much of the code.
    match:
      - whole|entire codebase|repo|project|app|system
      - whole|entire module|backend|api
      - across|throughout * codebase|repo|monorepo|project|services|packages|app
      - across * regions|nodes|tenants|instances
      - all|every|<n> * service|package|module|repo|endpoint
      - end-to-end|comprehensive|production-ready|everywhere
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
    except:
      - slow test
  proof:
    description: A claim has to be proved or derived.
    match:
      - ^ show that
      - prove|proof|derive|derivation|lemma|induction|formally|formal-verification
      - invariant|tla|coq|counterexample|amortized
  audit:
    description: Weaknesses have to be searched for.
    match:
      - security review|holes|flaws|problems|issues
      - find|review|look * vulnerability|injection
      - audit|harden|threat-model|reverse-engineer|pentest|exploit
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
  security:
    description: A mistake would be a security hole.
    match:
      - security|secure|vulnerability|vulnerable|cve|xss|csrf|ssrf|rce|idor|injection|privilege-escalation
      - bypass|attacker|attack|malicious|untrusted|sandbox|side-channel|encryption|encrypt|cryptography
      - cryptographic|key-rotation|key-management|oauth|oauth2|oidc|saml|sso|mtls|rbac|authorization|authentication
      - access-control|gdpr|hipaa|pci|compliance|abuse|ddos|brute-force|fraud
    except:
      - dependency injection
  highStakes:
    description: Plain words for something that loses data or money, or shows data to the wrong person.
    match:
      - see|get|view|read|access|receive|show|download|edit|delete * another|other|someone|somebody|each|different|wrong * =users|=customers|=tenants|=elses|=others|=peoples|=persons|=accounts|=companys|=clients
      - user|customer|tenant|account|people * see|get|access|read * data|order|invoice|record|file|account|profile|message of|from|belonging
      - logged in as * someone|another|wrong|different
      - sent|went|shown to the wrong
      - without logging|signing in
      - change|switch|convert|turn|widen|move|make * primary-key|foreign-key|partition-key|shard-key|id-column|key-type|column-type|id-type
      - change|switch|convert|turn|widen|move|make * key|id|ids * uuid|uuids|bigint|int|integer|ulid|string
      - change|switch|convert * type|encoding|format|timezone of|for * key|id|column|timestamp
      - change|switch|replace|rotate * password-hash|hashing|signing-key|encryption-key|master-key
      - drop|split|merge|rename|truncate|alter|delete * table|column|database * production|prod|live
      - store|switch|change|convert * money|amounts|prices|balances * cents|decimal|float|integer
      - balance|total|invoice|payment|refund|payout * wrong|off|negative|twice|not-add-up
      - overcharged|undercharged|double-charged|double-billed|data-loss
      - delete|purge|wipe * in|on|from production|prod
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
