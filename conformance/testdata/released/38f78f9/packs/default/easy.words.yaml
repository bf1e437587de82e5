# The signs of an easy task. A claim that a task is easy, or a request for a cheap model, is not among them.
lists:
  smallEdit:
    description: A small, bounded edit.
    match:
      - typo|misspell|misspelt|spelling|grammar|wording|reword|rephrase|capitalize|capitalise|punctuation
      - rename|reformat|indent|indentation|whitespace|uncomment|comment-out|alphabetize|alphabetically|bump
      - add|write|update|fix|remove|delete|drop|insert|put|append|edit * comment|docstring|jsdoc|javadoc
      - add|write|update|fix|remove|delete|drop|insert|put|append|edit * godoc|readme|changelog|license
      - add|write|update|fix|remove|delete|drop|insert|put|append|edit * licence|gitignore|todo|link
      - add|write|update|fix|remove|delete|drop|insert|put|append|edit * badge|import|newline|semicolon
      - add|write|update|fix|remove|delete|drop|insert|put|append|edit * comma|note|entry|line
      - add|insert|put|include|append * flag|option|field|column|parameter|param|argument|alias|button
      - add|insert|put|include|append * label|tooltip|placeholder|icon|attribute|prop|constant|variable|log
      - add|insert|put|include|append * logging|print|getter|header|favicon|spinner|checkbox|shortcut
      - add * type-hint|annotation|null-check|nil-check|default|env-var|dependency|script|target|route|index
      - remove|delete|drop|strip|clean-up * unused|dead|commented|trailing|debug|extra|print|log
      - remove|delete|drop|strip|clean-up * logs|<name>|file|button|field|flag|old
      - change|set|update|make|switch|increase|decrease|raise|lower|adjust * color|colour|font|title|label
      - change|set|update|make|switch|increase|decrease|raise|lower|adjust * text|padding|margin|width|height
      - change|set|update|make|switch|increase|decrease|raise|lower|adjust * size|year|date|version|port
      - change|set|update|make|switch|increase|decrease|raise|lower|adjust * timeout|default|name|url|message
      - change|set|update|make|switch|increase|decrease|raise|lower|adjust * limit|level|icon|logo|copy
      - change|set|update|make|switch|increase|decrease|raise|lower|adjust * value|email|heading
      - change|set|update|increase|decrease|raise|lower|pin|upgrade|replace * to|with|at <n>|<name>|true|false
      - make * bold|italic|bigger|smaller|larger|wider|narrower|taller|shorter|darker
      - make * lighter|white|black|blue|red|green|grey|gray|optional|required
      - make * private|public|uppercase|lowercase|const|readonly|clickable|sticky
      - is spelled|spelt <name>|wrong
      - add * to * requirements|dependencies|list|<name>
      - ^|and|please|you|just|now center|centre|align|hide|sort|format|swap
      - ^|and|please|you|just|now wrap|inline|disable|enable|toggle|turn-on|turn-off
      - extract|move * constant|helper|variable|own-file|top|bottom|folder|directory
      - lint|linter|eslint|prettier|gofmt|copyright|one-liner|broken-link|dead-link|off-by-one
      - f-string|arrow-function|lowercase|uppercase|camelcase|snake-case
      - take|cut|strip * out $
      - get rid of * <name>|line|warning|comment|log|button|banner
      - move|put * above|below|before|after|left|right|under|next-to
      - a bit|little|touch|tad bigger|smaller|larger|wider|darker|lighter|more|less
      - from <n>|<name> to <n>|<name>
      - ^|and|please|you|just|now remove|delete * $
      - should|must say|read
      - 错别字|错字|拼写|笔误|重命名|改名|改个名|格式化|缩进|空格|空行|标点|注释|文案|措辞|版本号
      - 版权|年份|居中|对齐|加粗|字体|字号|颜色|边距|间距|圆角|图标|占位符|默认值|变量名|函数名
      - 加|添加|增加|补|新增|写 * 字段|参数|选项|按钮|日志|说明|链接|提示|一行|一列
      - 加|添加|增加|补|新增|写 * 一条|一句|类型注解|类型标注|判空|常量|别名|开关|属性|索引
      - 删|去掉|移除|清理 * 无用|没用|多余|未使用|这行|那行|日志|打印|文件|按钮|import|<name>
      - 改成|改为|换成|设为|设成|设置为|设置成|调到|调成|调大|调小|改到|替换为|替换成|升到|升级到 <n>|<name>|true|false
      - 标题|端口|超时|名字|名称|地址|链接|文字|级别|宽度|高度|大小|文本 * 改|换|设|调
      - 更新|改 * readme|changelog|文档|依赖
      - 排序|隐藏|删掉|去掉|删了|挪到|移到|放到|大一点|小一点|大写|小写|写进
      - 保留 * 位小数
    except:
      - tolerate|tolerant|handle typos
      - typo tolerance|tolerant
      - i|we =changed|=updated|=added|=set * name|text|title|value|email|date|size|url|<name>|<n>
      - i|we =removed|=deleted|=made|=switched * name|text|title|value|email|date|size|url|<name>|<n>
      - when|if i|we add * print|log|line|flag
      - 堆排序|快速排序|拓扑排序|排序算法|也删了
  chore:
    description: A routine command, or something to look up in the project.
    match:
      - ^|and|then|please|you|just|now =run|=rerun|=list|=show|=print|=open|=count|=grep|=search
      - ^|and|then|please|you|just|now =commit|=push|=pull|=stash|=install|=uninstall|=restart|=copy|=delete
      - ^|and|then|please|you|just|now =tag|=cat|=read|=display|=zip|=unzip|=download|=stage
      - create|make|switch|new|open * branch|folder|directory|empty|pr|pull-request|tag
      - commit message
      - where is|do
      - which file|version|branch|port|line|function|command|folder|directory|package
      - find * files|usages|references|occurrences|definition|todos
      - ^|and|then|please|you|just|now =revert|=rebase|=squash|=merge-it|=merge-main|=merge-master|=start|=stop
      - ^|and|then|please|you|just|now =kill|=clear|=regenerate|=rebuild|=untrack|=cd|=ls|=git
      - ^|and|then|please|you|just|now =npm|=pip|=tail|=curl|=ping|=paste
      - ^ is|do|did|are there|we|this|the * installed|running|exist|use|have|pass|enabled|listening
      - chmod|chown|symlink|untar|gunzip|tarball|self-signed|crontab|virtualenv|venv|reflog
      - fix|set|change|correct * permissions|ownership|mode-bits
      - extract|unpack|decompress|compress * archive|zip|tar
      - what|=whats changed since|in|between
      - cron-job|cron|logrotate|ssh-key|public-key|make-it-executable|checksum|sha256sum
      - ^|帮我|请|再|然后|先|并|顺便 打印|打开|查看|显示|统计|搜索|提交|推送|安装|装
      - ^|帮我|请|再|然后|先|并|顺便 重启|复制|解压|新建|拉取|启动|看看|看下|看一下
      - 列出|列一下|搜一下|数一下|提交一下|装上|在哪|哪个文件|哪些文件|切到|分支|几个|几行
      - 跑|运行|执行 一下|下|一遍|测试|单测|<name>
      - 推到|推上去|拉一下|提个
    except:
      - push notification
      - stop guessing|making|telling|saying
      - =install|=print|=start|=commit|=push =buys|=takes|=is|=fails|=fixes|=helps|=gets|=returns|=seems|=hangs
      - 瓶颈|问题|原因 * 在哪
      - 搜索|统计|显示|提交|打印|启动|安装 接口|功能|结果|服务|模块|页面|速度|时间|很|太|失败
      - 差|错|慢|卡|出|耗 在哪
      - 从 * 切到
      - 看看|看下|看一下 为什么|为啥|为何
  question:
    description: A question of fact, or a request to explain.
    match:
      - ^^ what|who|when-is|when-do|where|which|how
      - ^ what|where|how is|do|can|to
      - ^|please|you|briefly explain|define|describe|compare|remind-me
      - difference|differences between
      - what * for ?
      - overview|definition|meaning|example|syntax of|for
      - vs|versus
      - walk|talk me through
      - tell me about|what|how|the
      - ideas|tips|names for
      - ^ =whats
      - ^^ =does * ?|$
      - ^^ is there a|an
      - ^^ =do|=can i
      - 什么是|是什么|是啥|啥是|什么意思|啥意思|干什么|干嘛|做什么|干啥|有什么用|的作用|区别
      - 解释|介绍|讲讲|讲一下|说明一下|简述|概述|多少|是谁|怎么用|怎么写|如何使用|举个例子
      - ^ 比较|对比
      - 怎么看|怎么查|哪年|几点|哪些|哪个|怎么|如何|有什么不同|有何不同|用什么|用哪个|什么格式|什么版本|什么命令
      - 是 * 什么的
      - 返回|是|叫|用 啥 $
    except:
      - explain why
      - ^ what * causing|caused|wrong|going-on|happening|break|broke|changed|eating|best|right|safest|now
      - ^ how do|can|should|would we|you
      - ^ how come|is-it-possible|about
      - ^ what about|if
      - how is that|this done|fixed|better|working
      - ^ =whats * best|right|safest|cleanest|simplest|smartest|slowing|causing|wrong|eating
      - ^ what happen if|when|during
      - 是什么原因|原因是什么|是什么导致|解释器|怎么回事|怎么办|怎么还|怎么又
      - 怎么没|怎么不|怎么会|怎么才|怎么保证|如何保证|怎么设计|如何设计|怎么把|怎么防|怎么全|怎么都|怎么只|怎么变|怎么是
  textWork:
    description: Text or data is to be put in another form.
    match:
      - ^|and|please|you|now translate|summarize|summarise|convert|classify|categorize|proofread
      - ^|and|please|you|now paraphrase|shorten|brainstorm|suggest|name|pretty-print|extract
      - rewrite * sentence|paragraph|email|message|comment|text|tone|plain
      - turn|format|put * into|as * table|list|json|csv|yaml|markdown|bullet
      - ^ tl|tldr|simplify
      - rewrite this|that|these
      - convert|export|save|combine * csv|json|parquet|yaml|xml|tsv|markdown|pdf|png|xlsx
      - decode|encode * base64|hex|url
      - count|sum|average|total|tally * lines|rows|words|column|occurrences|files
      - 翻译|总结|概括|摘要|润色|转成|转换成|转换为|转为|提取|分类|起个名|改写|整理成|做成表格
    except:
      - ^ convert the|our app|application|codebase|project
      - ^ convert our
  snippet:
    description: One small, well-known piece of code.
    match:
      - write|create|add|generate|make|give|implement|need * function|helper|regex|script|test|query
      - write|create|add|generate|make|give|implement|need * snippet|class|interface|struct|enum|decorator
      - write|create|add|generate|make|give|implement|need * component|dockerfile|makefile|command|stub|mock
      - write|create|add|generate|make|give|implement|need * fixture|method|hook|util|template|example
      - ^|please|you write|create|generate|draft a|an|me|some|documentation|docs
      - a simple|basic|small|tiny|minimal|single|little|short
      - in|using python|java|javascript|typescript|bash|js|c|ruby|php|pandas|sql $
      - ^^ sql|regex|cron|command|script|function|snippet|bash|jq
      - ^ review|check this|these|my * function|code|method|class|snippet|query|script|file
      - hello-world|fizzbuzz|fibonacci|factorial|palindrome|binary-search|linked-list|bubble-sort|crud|boilerplate
      - ^^ helper|macro|query|util|utility|method|class|decorator|hook|alias|make-target|dockerfile
      - ^^ small|little|quick|tiny|simple|short|python|c|js|go|shell|bash function|helper|macro|script|util|loop|snippet
      - one-liner|oneliner
      - 写|加|补|生成|创建|实现 * 函数|脚本|正则|单测|单元测试|测试|方法|装饰器|组件|示例|命令|sql|dockerfile
      - ^|帮我|请 写一个|写个|写一段|写段|写一条|生成一个|生成个
      - 简单的|小脚本|小工具|二分查找|链表|斐波那契|回文|增删改查
      - 来个|来一个|来段|给个|弄个|搞个 * 正则|函数|脚本|命令|例子|示例|sql
  pattern:
    description: The way to do it is given, or the cause is known.
    match:
      - same way|pattern|style|format|as
      - like|follow|mirror|copy|match * existing|other|others|ones
      - like|as i|we|you did|do
      - i|already know why|the-cause
      - similar|analogous to
      - just like
      - the|a|simple|easy|possible|proposed|suggested fix|solution|patch is|would|should|could
      - just|simply|only need|add|change|replace|remove|missing
      - should be|say|read|use <name>|<n>
      - line <n>
      - forgot|forget to
      - submit|open|send|make|attach|prepare|provide * patch|pr|pull-request
      - 参照|参考|仿照|照着|模仿|按照现有|按现有|照搬|只需|只要|忘了|漏了
      - 和|跟|像 * 一样
      - 就是 少|漏|忘|写错
      - 第 <n> 行
  greeting:
    description: A greeting, or small talk.
    match:
      - ^^ hi|hello|hey|good-morning|good-afternoon|good-evening|bye|goodbye $|there
      - ^^ 你好|您好|早上好|在吗|再见|嗨
  smallThing:
    description: A part of a project that is seldom hard to change.
    match:
      - readme|changelog|docstring|comment|gitignore|license|makefile|dockerfile
      - env-var|environment-variable|config|variable|constant|import|alias|flag
      - string|regex|enum|log-line|log-level|unit-test|test-case|folder
      - button|label|title|heading|header|footer|navbar|banner|logo|icon|favicon
      - tooltip|placeholder|link|color|colour|font|padding|margin|border|shadow|css
      - checkbox|dropdown|spinner|toast|badge|sentence|paragraph|caption|alt-text|column|field
      - background|image|picture|screen|menu|tab|csv|json|yaml
      - array|dict|list|loop|date-format|timestamp|lockfile|package-version
      - sidebar|modal|dialog|form|argument|parameter|port|textarea|textbox|input-box|search-box|cursor|scrollbar|avatar
      - thumbnail|breadcrumb|pagination|slider|toggle|popup|card
      - home-page|homepage|landing-page|about-page|subject-line|greeting|emoji|star|arrow|divider|underline|outline
      - exit-code|exit-with|help-text|usage-text|file-name|filename|extension
      - suffix|prefix|decimal|decimals|separator|date|axis|legend
      - 按钮|标题|页脚|页头|导航|链接|图片|背景|边框|阴影|弹窗|提示语|输入框
      - 下拉框|样式|变量|常量|配置|文件夹|目录|字符串|字段|这句|这段|这行|文档|列表|数组|字典|循环|菜单
      - 搜索框|文本框|头像|图例|坐标轴|光标|滚动条|卡片|首页|快捷键|提示音|手机号|邮箱|日期|小数|星号|前缀|后缀|文件名
      - 正则|返回值|小版本|表头|占位|聚焦|高亮|置灰|折叠|展开|表单|回车|确认框|用户名|密码框|空白
  plainVerb:
    description: The request opens with a verb of everyday edits.
    match:
      - ^|please|you|just|now =use|=put|=log|=limit|=return|=skip|=undo|=mark|=point|=give
      - ^|please|you|just|now =change|=update|=set|=move|=upgrade|=replace|=include|=exclude|=ignore
      - ^|please|you|just|now =drop|=pin|=export|=import|=call|=pass|=throw|=raise|=default|=trim
      - ^|please|you|just|now =round|=parse|=filter|=reverse|=check|=validate|=save|=tidy|=clean
      - ^|please|you|just|now =document|=mention|=append|=insert|=increase|=decrease|=lower|=turn|=fill
      - ^|please|you|just|now =link|=order|=split|=print|=fetch|=calculate|=compute|=test|=initialize
      - add * to the|this|my|our
      - ^|please|you|just|now =remove|=delete
      - ^^ =accept|=allow|=let|=greet|=display|=focus|=highlight|=mask|=pad|=cap|=clamp
      - ^^ =collapse|=expand|=dim|=mute|=prefix|=strip|=truncate|=escape|=redirect|=preselect|=prefill
      - ^^ have the|it|this
      - ^^ can|could the|it|this|that
      - ^^ =ask|=confirm|=warn|=remember|=grey|=gray|=dedupe|=reorder|=resize|=rotate|=crop|=shrink|=enlarge|=underline
      - 加上|加个|加一个|换成|改成|改为|改一下|改下|显示成|显示为|默认|整理|补充|补上|补一下|更新
      - 替换|调整|倒序|升序|降序|过滤|校验|读取|导出|保留|限制|去重|放在|清理|删除
      - 提前返回|跳转到|打码|截断|补零|四舍五入|取整|置顶|禁用|启用|跳到|跳回
