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
    except:
      - tolerate typos
      - i =changed|=updated|=added|=set * name|<name>|<n>
      - we =made * <name>
      - when i add * print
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
    except:
      - push notification
      - stop guessing
      - =start =is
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
    except:
      - explain why
      - ^ what * causing|wrong|going-on|break|changed|best|right|now
      - ^ how do|can|should|would we|you
      - ^ what about|if
      - how is that done
      - ^ =whats * best|right|causing
      - ^ what happen during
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
  smallThing:
    description: A part of a project that is seldom hard to change.
    match:
      - readme|changelog|docstring|comment|gitignore|license|dockerfile|env-var|environment-variable|config
      - variable|constant|import|alias|flag|string|regex|enum|unit-test|test-case|folder|button|label|title
      - heading|header|footer|banner|logo|icon|placeholder|link|color|colour|font|margin|border|shadow|css
      - dropdown|toast|badge|sentence|paragraph|column|field|background|image|screen|menu|tab|csv|json|yaml
      - array|list|loop|timestamp|sidebar|dialog|form|argument|parameter|port|cursor|avatar|toggle|card|home-page
      - homepage|star|outline|file-name|filename|extension|suffix|prefix|decimal|date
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
  evidentFix:
    description: An error whose message says what to do about it.
    match:
      - no module named
      - not find|resolve module|package|name|symbol
      - module|command|package not found
      - do you mean
      - is not defined|installed
      - declared|imported|defined|assigned and|but not|never used|read
      - unused import|variable
      - missing semicolon|comma|bracket|parenthesis|import|script
      - unexpected indent|token|eof
      - address|port * already in use
      - modulenotfounderror|nameerror|indentationerror|syntaxerror|eaddrinuse|no-unused-vars|line-too-long|trailing-whitespace
