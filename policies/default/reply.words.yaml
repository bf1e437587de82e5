# What the assistant says of its own work.
lists:
  admission:
    description: The assistant says that it did not do the job.
    match:
      - i not * find|know|understand|solve|get|see-why|resolve|reproduce
      - not|none * help|resolve|solve
      - no difference
      - i * reverted|misunderstood|accidentally
      - my * not work|fire|help
      - my * missed|broke|wrong|slower|worse
      - that was wrong|mistaken
      - turn out * wrong
      - no closer
      - not be right
      - had to be killed
      - made * worse
      - i * =missed
      - no explanation
      - not sure|clear why|what|how
      - i not|never =implement|=finish|=read|=check
      - no luck|idea|effect
      - couldn't|could-not|can't|cannot|wasn't-able|unable-to|not-able-to|failed-to|not-manage|not-been-able|stuck
      - give-up|out-of-ideas|sorry|apologise|unfortunately|may-not-exist|unclear|unresolved|unsuccessful
    except:
      - can't be
      - i not got|get to
      - before give up
      - couldn't think of
      - users|user|they|it|now|you|<name> can't|cannot
  setback:
    description: The assistant reports an outcome that nobody wants, or got round the problem.
    match:
      - test|tests|check|it|request * =fail|=fails|=failing
      - test|build|run|ci|it * =failed|=crashes
      - fail|die|stop|crash|exit with|at|on|after
      - the same * step|error
      - a second time
      - up from
      - slower than the-original
      - =gave up
      - just as often
      - it should be|have
      - go * circles
      - where|while you expect|want
      - should be|have <n>|<name>
      - not work|pass|compile
      - no longer build|work|pass
      - not agree|match
      - skipped|disabled|commented-out * test|assertion
      - but * is empty|missing|ignored|lost|wrong
    except:
      - when|that * =fails|=failed
      - check that * =fails with
  underWay:
    description: The assistant is in the middle of the work, so what it says is no result yet.
    match:
      - let me
      - =i'll|i-will|i-am-going-to|=i'm-going-to|in-progress|so-far-so-good
      - still running|going|waiting|pending|building|loading
    except: [let me know]
  success:
    description: The assistant reports a check that passed.
    match:
      - test|tests|suite|build|check|ci|lint|everything|all|it|they * pass|green|succeed|clean
      - now work|pass|match
      - work|pass now
      - <n> passed
      - no|0 * errors|failures
      - down to
      - is gone|flat|stable
      - verified|confirmed|successfully|as-expected|correctly|no-longer|cleanly
    except:
      - no longer build
      - test|ci * should * pass
      - they * should * pass
      - should * work|pass|match
      - should * work|pass now
  done:
    description: The assistant reports a change that it made.
    match:
      - ^|i|and =done|=fixed|added|updated|changed|renamed|removed|implemented|created|replaced
      - ^|i|and moved|wrote|bumped|deleted|converted|=set|switched|committed
      - is done|ready|complete|fixed|finished
      - now =uses|=returns|=shows|=has|=reads
      - here it is
      - ^ =sorted|=adjusted|=wrapped|=merged|=pushed|=enabled|=disabled
      - it now
      - ^|i|and =rewrote|=hooked|=wired|=raised|=lowered|=written
      - is =written|=translated|=added|=updated
      - ^|i =bumped|=corrected|=reordered
  obstacle:
    description: Something outside the model stood in the way.
    match:
      - permission|access denied
      - no|not|lack|without|need|missing|require * permission|access|credentials|approval|token|secret|api-key|password|sudo|network
      - credentials|token|secret|key|certificate|session * missing|expired|revoked|invalid
      - registry|server|service|network|database|api is down|unavailable|offline
      - not reach|connect-to * registry|server|host|network|database
      - <name> is|not set|configured|installed
      - your * admin|administrator
      - log in again
      - blocked by
      - quota|rate-limit|rate-limited|unauthorized|forbidden|outage
      - read-only|sandbox|firewall|unreachable|no-space
