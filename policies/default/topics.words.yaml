# Common kinds of work. A message and a category's description that both match a list have that topic in
# common, in whichever language each is written.
lists:
  topicWriting:
    description: Writing prose.
    role: topic
    match:
      - draft|compose|rewrite|copywriting|=writing|=writer|prose|polish|reword
      - write|add|expand|finish * article|post|essay|story|blog|email|announcement|newsletter|paragraph|intro
      - write|add|expand|finish * introduction|poem|chapter|copy|letter|speech|section|conclusion|piece
      - ^ write $
      - continue * article|story|essay|draft|post
      - cover-letter|headline|tagline|slogan|ghostwrite|tone|wording|rephrase|outline|bio|speech|press-release
    except:
      - this|my|the|a|our|your|that|first draft
      - =writing * test|code|query|script|sql
  topicReview:
    description: Reviewing work.
    role: topic
    match:
      - review|reviewer|critique|proofread|fact-check|feedback|look-over
      - go-over|second-opinion|sanity-check|pull-request|pr|diff
      - check|verify * facts|claims|sources|accuracy|mistakes|errors|article|draft|numbers|citations
      - give * comments|opinion|thoughts
      - inaccurate|accuracy|accurate|factual|unsourced|weaknesses|criticism|nitpick
      - what do you think
      - is|whats weak|unclear|unconvincing
      - hold-up|make-sense|poke-holes|point-out|second-pair|read-over|read-through|double-check|vet|assess|evaluate
      - spot|find|catch|flag|any * mistakes|errors|flaws|problems|inconsistencies|gaps|holes|typos
  topicProse:
    description: A piece of prose.
    role: topic
    match:
      - article|essay|blog|story|manuscript|newsletter|paragraph|abstract|chapter|thesis|letter|speech|prose|poem
  topicCoding:
    description: Writing or changing code.
    role: topic
    match:
      - =coding|programming|implement|implementation|refactor|function|method|class|feature|script
      - compile|variable|python|java|golang|rust|typescript|javascript|software
      - write|edit|change|modify * code
      - ^ code $
      - code|codebase|parser|client|library|module|bug|endpoint|repo|cli|sdk|loop|regex
  topicDebugging:
    description: Finding and fixing faults.
    role: topic
    match:
      - debug|bug|bugfix|crash|exception|stack-trace|traceback|troubleshoot|diagnose|diagnosis
      - root-cause|panic|segfault|error|fail|failure|hang|deadlock|=broken|regression
    except:
      - check|review|proofread * for errors
  topicTesting:
    description: Tests.
    role: topic
    match:
      - test|qa|coverage|pytest|jest|vitest|junit|cypress|playwright|mock|fixture|assertion|e2e|flaky|tdd
  topicDocs:
    description: Documentation.
    role: topic
    match:
      - doc|documentation|document|readme|tutorial|guide|manual
      - changelog|docstring|release-notes|wiki|how-to|faq|quickstart
  topicFrontEnd:
    description: User interfaces.
    role: topic
    match:
      - frontend|front-end|ui|ux|css|scss|html|react|vue|svelte|angular|tailwind
      - tsx|jsx|dom|browser|layout|style|stylesheet|responsive|flexbox|accessibility|animation
      - component|button|modal|dialog|navbar|sidebar|dropdown|tooltip|footer
      - font|padding|margin|color|colour|dark-mode|hover|theme|icon
      - menu|logo|form|screen|web-page|viewport|scroll|banner|carousel|spinner|checkbox|overlap|click
  topicBackEnd:
    description: Servers and their interfaces.
    role: topic
    match:
      - backend|back-end|server-side|server|api|endpoint|=rest
      - grpc|graphql|handler|middleware|microservice|webhook|controller
      - http|status-code|route|queue|worker|session|cron-job|payload|rate-limit|409|401|422
  topicDatabase:
    description: Databases.
    role: topic
    match:
      - database|db|dba|sql|postgres|postgresql|mysql|sqlite|mongodb|redis|query
      - schema|index|indices|table|column|join|orm|foreign-key|primary-key|stored-procedure|migration
  topicOperations:
    description: Deployment and infrastructure.
    role: topic
    match:
      - devops|ops|sre|infra|infrastructure|deploy|deployment|docker|dockerfile|container|kubernetes
      - k8s|helm|pod|terraform|ansible|nginx|aws|gcp|azure|cloud
      - ci|cd|jenkins|github-actions|monitoring|prometheus|grafana|alert
      - dns|load-balancer|ingress|cluster|rollout|on-call|incident|systemd
      - github|gitlab workflow|runner|pipeline
      - tls|ssl|certificate|staging|production|disk|vm|ssh|firewall|backup|uptime|autoscaling|cdn|rollback|provision
  topicSecurity:
    description: Security.
    role: topic
    match:
      - security|secure|vulnerability|vulnerable|cve|xss|csrf|ssrf|injection|exploit|auth
      - authentication|authorization|oauth|jwt|encryption|secret|credential|password|pentest|threat|attacker
  topicData:
    description: Analysing data.
    role: topic
    match:
      - analytics|data-analysis|data-science|dataset|dataframe|pandas|csv|excel|spreadsheet|etl|statistics
      - statistical|chart|plot|histogram|dashboard|visualization|visualize|notebook|cohort|correlation
  topicDesign:
    description: Architecture and planning.
    role: topic
    match:
      - architecture|architect|design|redesign|plan|roadmap|trade-off|tradeoff|rfc|proposal
  topicPerformance:
    description: Speed.
    role: topic
    match:
      - performance|perf|latency|throughput|optimize|optimise|optimization|profiling|benchmark|slow|speed-up|bottleneck
  topicTranslation:
    description: Translation.
    role: topic
    match:
      - translate|translation|translator|localize|localise|localization|i18n
      - in|into|to english|chinese|french|german|spanish|japanese|korean|portuguese|italian
  topicSummary:
    description: Summaries.
    role: topic
    match: [summary|summarize|summarise|summarization|tldr|recap|condense|key-points|sum-up]
  topicResearch:
    description: Research and explanation.
    role: topic
    match:
      - research|literature|survey|paper|explain|explanation|=questions
  topicSearch:
    description: Looking things up.
    role: topic
    match: [search|lookup|look-up|browse|retrieval]
  topicMaths:
    description: Mathematics.
    role: topic
    match:
      - math|mathematics|mathematical|prove|proof|theorem|equation
      - integral|derivative|algebra|calculus|probability|geometry
