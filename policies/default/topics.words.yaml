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
      - 撰写|续写|改写|写作|起草|草拟|润色|扩写|创作|文案|初稿
      - 写 * 文章|博客|故事|邮件|公告|稿|诗|段|篇|开头|结尾|总结|报告|周报|信|致辞|简介|通知|演讲|简历
      - 语气|措辞|文风|提纲|大纲|拟一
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
      - 审阅|审查|评审|审核|审稿|校对|核实|核对|核查|点评|意见|把关|挑错|走查
      - 事实错误|是否准确|准不准|是否属实|有没有错|有没有问题|写得怎么样|提点建议|提些建议|评价
      - 毛病|不足|挑刺|找茬|站得住|指出|审一下|审一遍|看一遍|过一遍|有没有漏洞|检查|评估
  topicProse:
    description: A piece of prose.
    role: topic
    match:
      - article|essay|blog|story|manuscript|newsletter|paragraph|abstract|chapter|thesis|letter|speech|prose|poem
      - 文章|稿件|稿子|博客|作文|段落|这篇|论文|邮件|散文|小说|章节
  topicCoding:
    description: Writing or changing code.
    role: topic
    match:
      - =coding|programming|implement|implementation|refactor|function|method|class|feature|script
      - compile|variable|python|java|golang|rust|typescript|javascript|software
      - write|edit|change|modify * code
      - ^ code $
      - code|codebase|parser|client|library|module|bug|endpoint|repo|cli|sdk|loop|regex
      - 编程|编码|写代码|改代码|代码编写|开发|实现|重构|函数|脚本|功能|变量|代码|程序|接口|模块|报错|正则
  topicDebugging:
    description: Finding and fixing faults.
    role: topic
    match:
      - debug|bug|bugfix|crash|exception|stack-trace|traceback|troubleshoot|diagnose|diagnosis
      - root-cause|panic|segfault|error|fail|failure|hang|deadlock|=broken|regression
      - 调试|排查|排错|报错|崩溃|故障|异常|缺陷|根因|修复|定位问题
    except:
      - check|review|proofread * for errors
  topicTesting:
    description: Tests.
    role: topic
    match:
      - test|qa|coverage|pytest|jest|vitest|junit|cypress|playwright|mock|fixture|assertion|e2e|flaky|tdd
      - 测试|单测|用例|覆盖率|断言
  topicDocs:
    description: Documentation.
    role: topic
    match:
      - doc|documentation|document|readme|tutorial|guide|manual
      - changelog|docstring|release-notes|wiki|how-to|faq|quickstart
      - 文档|教程|手册|指南|使用说明|注释|更新日志|入门|说明书|上手
  topicFrontEnd:
    description: User interfaces.
    role: topic
    match:
      - frontend|front-end|ui|ux|css|scss|html|react|vue|svelte|angular|tailwind
      - tsx|jsx|dom|browser|layout|style|stylesheet|responsive|flexbox|accessibility|animation
      - component|button|modal|dialog|navbar|sidebar|dropdown|tooltip|footer
      - font|padding|margin|color|colour|dark-mode|hover|theme|icon
      - menu|logo|form|screen|web-page|viewport|scroll|banner|carousel|spinner|checkbox|overlap|click
      - 前端|界面|页面|样式|布局|组件|按钮|弹窗|对话框|导航栏|侧边栏|动画|颜色|字体|居中|交互|响应式
      - 表单|输入框|菜单|下拉|滚动|图标|点击|适配|弹框
  topicBackEnd:
    description: Servers and their interfaces.
    role: topic
    match:
      - backend|back-end|server-side|server|api|endpoint|=rest
      - grpc|graphql|handler|middleware|microservice|webhook|controller
      - http|status-code|route|queue|worker|session|cron-job|payload|rate-limit|409|401|422
      - 后端|服务端|接口|中间件|微服务|路由|状态码|队列|定时任务|限流|回调
  topicDatabase:
    description: Databases.
    role: topic
    match:
      - database|db|dba|sql|postgres|postgresql|mysql|sqlite|mongodb|redis|query
      - schema|index|indices|table|column|join|orm|foreign-key|primary-key|stored-procedure|migration
      - 数据库|查询|索引|表结构|建表|字段|存储过程|外键|主键|分库|分表|张表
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
      - 运维|部署|容器|镜像|集群|流水线|监控|告警|基础设施|上线|发布|负载均衡|持续集成
      - 服务器|磁盘|证书|域名|防火墙|备份|扩容|回滚|宕机
  topicSecurity:
    description: Security.
    role: topic
    match:
      - security|secure|vulnerability|vulnerable|cve|xss|csrf|ssrf|injection|exploit|auth
      - authentication|authorization|oauth|jwt|encryption|secret|credential|password|pentest|threat|attacker
      - 安全|漏洞|注入|鉴权|认证|加密|越权|渗透|密钥|攻击|权限
  topicData:
    description: Analysing data.
    role: topic
    match:
      - analytics|data-analysis|data-science|dataset|dataframe|pandas|csv|excel|spreadsheet|etl|statistics
      - statistical|chart|plot|histogram|dashboard|visualization|visualize|notebook|cohort|correlation
      - 数据分析|数据集|数据清洗|数据处理|统计|报表|图表|可视化|表格|留存|转化率
      - 指标|日活|月活|漏斗|同比|环比|均值|趋势|分布
  topicDesign:
    description: Architecture and planning.
    role: topic
    match:
      - architecture|architect|design|redesign|plan|roadmap|trade-off|tradeoff|rfc|proposal
      - 架构|设计|规划|方案|选型
  topicPerformance:
    description: Speed.
    role: topic
    match:
      - performance|perf|latency|throughput|optimize|optimise|optimization|profiling|benchmark|slow|speed-up|bottleneck
      - 性能|优化|延迟|吞吐|瓶颈|慢
  topicTranslation:
    description: Translation.
    role: topic
    match:
      - translate|translation|translator|localize|localise|localization|i18n
      - in|into|to english|chinese|french|german|spanish|japanese|korean|portuguese|italian
      - 翻译|译成|译为|翻成|本地化|国际化|中译英|英译中
  topicSummary:
    description: Summaries.
    role: topic
    match: [summary|summarize|summarise|summarization|tldr|recap|condense|key-points|sum-up, 总结|摘要|概括|归纳|要点]
  topicResearch:
    description: Research and explanation.
    role: topic
    match:
      - research|literature|survey|paper|explain|explanation|=questions
      - 调研|研究|文献|论文|解释|讲解|问答|答疑
  topicSearch:
    description: Looking things up.
    role: topic
    match: [search|lookup|look-up|browse|retrieval, 搜索|检索|查找|查一下]
  topicMaths:
    description: Mathematics.
    role: topic
    match:
      - math|mathematics|mathematical|prove|proof|theorem|equation
      - integral|derivative|algebra|calculus|probability|geometry
      - 数学|证明|定理|方程|积分|导数|概率|几何
