# The signs of an easy task. A claim that a task is easy, or a request for a cheap model, is not among them.
lists:
  smallEdit:
    description: A small, bounded edit.
    match:
      - add|write|update|fix|remove|delete|put * comment|docstring|readme|changelog|license
      - add|update|fix * gitignore|link
      - add|fix|delete * badge|import|newline
      - add|write|update|remove|drop|edit * note|entry|line
      - add|include * flag|option|field|column|param|button
      - add * label|tooltip|placeholder|icon|variable|log
      - add * print|getter|spinner|shortcut
      - add * type-hint|dependency|script|target|route|index
      - remove|delete * unused|commented|debug|log
      - remove|delete|drop|clean-up * logs|<name>|file|button|field|old
      - change|update|make * color|colour|font|title|label
      - change|update|make * text|padding|width
      - change|set|update|make * size|year|date|version|port
      - change|set|make * timeout|default|name|url|message
      - change|make|raise * limit|icon|logo
      - change|update|make * value|email|heading
      - change|set|update|increase|raise|pin|upgrade|replace * to|with <n>|<name>|true
      - make * bigger|smaller|narrower|shorter
      - make * white|black|red|blue|green|grey|bold|sticky|optional|required
      - is spelled <name>
      - add * to * requirements|list
      - ^|and|you|just center|centre|align|hide|sort|format
      - ^|and|you|just swap the|these
      - ^|and|you wrap|inline|disable|enable|turn-on|turn-off
      - move * helper
      - take * out $
      - get rid of * <name>|line|warning
      - move|put * above
      - a bit bigger|smaller|more
      - from <n>|<name> to <n>|<name>
      - ^|and|please|you|just remove|delete * $
      - should say
      - typo|misspell|spelling|grammar|reword|capitalise|rename|indentation|whitespace
      - comment-out|alphabetize|alphabetically|bump|lint|linter|eslint|prettier|gofmt
      - copyright|one-liner|broken-link|off-by-one|f-string|lowercase
      - 加|添加 * 字段|按钮|日志|说明|一行|一列
      - 加|增加|补|写 * 一条|一句|属性|索引
      - 删|去掉 * 无用|没用|文件|按钮|import|<name>
      - 改成|改为|换成|设为|设成|设置为|调到|调成|改到|升到 <n>|<name>
      - 标题|端口|超时|名字|链接|文字|级别|大小 * 改|换|设|调
      - 更新|改 * readme|changelog|文档
      - 保留 * 位小数
      - 错别字|拼写|重命名|改名|改个名|格式化|注释|文案|版本号|年份|居中|对齐|加粗|字体|字号|颜色|间距|圆角
      - 图标|占位符|默认值|变量名|排序|隐藏|删掉|去掉|删了|挪到|移到|放到|大一点|小一点|大写|写进
    except:
      - tolerate typos
      - i =changed|=updated|=added|=set * name|<name>|<n>
      - we =made * <name>
      - when i add * print
      - 堆排序|也删了
  chore:
    description: A routine command, or something to look up in the project.
    match:
      - ^|and|then|please|you|just|now =run|=rerun|=list|=show|=print|=open|=count|=search
      - ^|and|then|please|you|just =commit|=push|=pull|=stash|=install|=restart|=copy|=delete
      - ^|and|then|you|just =tag|=cat|=read|=display|=unzip|=stage
      - create|make|switch|new|open * branch|folder|directory|pr|pull-request
      - commit message
      - where is|do
      - which file|version|port
      - find * files
      - ^|and|then|you =revert|=rebase|=squash|=merge-it|=merge-main|=start|=stop
      - ^|and =kill|=clear|=cd|=ls|=git
      - ^|and =npm|=pip|=curl|=ping|=paste
      - ^ is|do|are we|this|the * running|exist|use|have|pass
      - what|=whats changed since
      - gunzip|tarball|venv|cron-job|cron|checksum
      - ^|帮我|并 打印|打开|查看|显示|统计|搜索|提交|推送|安装|装
      - ^|帮我|再|然后 重启|新建|启动|看看|看下|看一下
      - 跑|运行|执行 一下|测试
      - 列出|列一下|提交一下|装上|在哪|哪个文件|哪些文件|切到|分支|几个|几行|推到|提个
    except:
      - push notification
      - stop guessing
      - =start =is
      - 瓶颈 * 在哪
      - 搜索 接口|结果
      - 差 在哪
      - 从 * 切到
      - 看看 为什么
  question:
    description: A question of fact, a request to explain, or a greeting.
    match:
      - ^^ what|who|when-is|where|which|how
      - ^ what|where|how is|do|can|to
      - ^|please|you|briefly explain|define|describe|compare|remind-me
      - difference|differences between
      - what * for ?
      - overview|definition|example of
      - walk me through
      - tell me what|how|the
      - ideas|names for
      - ^ =whats
      - ^^ =does * ?|$
      - ^^ is there a|an
      - ^^ =do i
      - ^^ hi|hello|hey $|there
      - vs|versus
      - ^ 比较|对比
      - 是 * 什么的
      - 是 啥 $
      - ^^ 你好|您好
      - 什么是|是什么|是啥|什么意思|干什么|干嘛|区别|解释|介绍|多少|是谁|怎么用|如何使用
      - 怎么看|怎么查|几点|哪些|哪个|怎么|如何|有什么不同|用什么|什么格式|什么版本
    except:
      - explain why
      - ^ what * causing|wrong|going-on|break|changed|best|right|now
      - ^ how do|can|should|would we|you
      - ^ what about|if
      - how is that done
      - ^ =whats * best|right|causing
      - ^ what happen during
      - 是什么原因|怎么回事|怎么办|怎么还|怎么又|怎么保证|怎么设计|怎么把|怎么防
  textWork:
    description: Text or data is to be put in another form.
    match:
      - ^|and|please|you|now translate|summarize|summarise|convert|classify|categorize|proofread|shorten
      - ^|and|you suggest|name|extract
      - rewrite * sentence|paragraph|message|plain
      - turn|format * into|as * table|json|yaml|markdown
      - rewrite this
      - convert|export|save * csv|json|yaml|markdown|pdf
      - count * lines|words
      - 翻译|总结|摘要|转成|转换成|转换为|提取|分类|改写|整理成
    except:
      - ^ convert the app
      - ^ convert our
  snippet:
    description: One small, well-known piece of code.
    match:
      - write|create|add|generate|make|implement|need * function|helper|regex|script|test|query
      - write|create|add|generate|make|implement * class|interface|struct|enum|decorator
      - create|add|give|implement|need * component|dockerfile|makefile|command
      - add|make|give|implement * hook|template|example
      - ^|please|you write|create|generate|draft a|an|documentation
      - a simple|basic|small|tiny|single|little|short
      - in python|java|javascript|typescript|c $
      - ^^ sql|cron|command|script|function|bash|jq
      - ^ review|check this * function|code
      - ^^ helper|query|alias|make-target
      - ^^ small|c function|macro
      - fibonacci|palindrome|binary-search|linked-list|crud|one-liner
      - 写|加|补|生成|实现 * 函数|脚本|单测|单元测试|测试|方法|装饰器|示例|sql
      - ^|帮我 写一个|写个|生成一个
      - 来个 * 正则
      - 简单的|回文
  smallThing:
    description: A part of a project that is seldom hard to change.
    match:
      - readme|changelog|docstring|comment|gitignore|license|dockerfile|env-var|environment-variable|config
      - variable|constant|import|alias|flag|string|regex|enum|unit-test|test-case|folder|button|label|title
      - heading|header|footer|banner|logo|icon|placeholder|link|color|colour|font|margin|border|shadow|css
      - dropdown|toast|badge|sentence|paragraph|column|field|background|image|screen|menu|tab|csv|json|yaml
      - array|list|loop|timestamp|sidebar|dialog|form|argument|parameter|port|cursor|avatar|toggle|card|home-page
      - homepage|star|outline|file-name|filename|extension|suffix|prefix|decimal|date
      - 按钮|标题|页脚|链接|图片|背景|弹窗|样式|变量|配置|目录|字段|这段|文档|列表|头像|首页|手机号|日期|占位
  plainVerb:
    description: The request opens with a verb of everyday edits.
    match:
      - ^|please|you|just =use|=put|=log|=return|=skip|=mark|=point|=give
      - ^|please|you|just =change|=update|=set|=move|=upgrade|=replace|=include
      - ^ =drop|=export|=import|=default
      - ^|you =parse|=check|=validate|=save|=clean
      - ^ =document|=turn
      - ^ =split|=print|=test
      - ^ =remove|=delete
      - 加上|加个|加一个|换成|改成|改为|改一下|改下|默认|整理|补上|更新|调整|读取|导出|保留|限制|放在|清理|删除
