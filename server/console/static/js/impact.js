// What a draft would change: in the pack's tests, the fixtures and the log.
import {latest, post, whenStill} from './api.js';
import {fill, h} from './dom.js';
import {edits, state} from './state.js';
import {badge, button, card, failed, failure, failureList, href, note, number, paged, plural} from './widgets.js';

/** How many of the log's latest decisions are compared as you type. */
const quickReplay = 10_000;

const signs = {'+': 'now fires', '-': 'no longer fires', '~': 'gives another value', '!': 'errs', '?': 'warns'};

/** A rule that a report holds responsible, such as "+change-freeze". */
export const responsible = rule => h('span', h('span.rule-id', rule.slice(1)), h('span.muted', ` ${signs[rule[0]] ?? ''}`));

/** Green only if something was compared, nothing was left out, and nothing changes. */
function tally({changed, compared, invalid, notReplayable}) {
  const checked = compared > invalid;
  return [
    notReplayable > 0 && badge(`${number(notReplayable)} left out`, 'warn'),
    changed ? badge(`${number(changed)} of ${number(compared)} change`, 'warn')
      : checked ? badge(`none of ${number(compared)} change`, notReplayable ? 'plain' : 'good')
      : badge('nothing to compare'),
  ];
}

export const beforeAndAfter = ({before, after}) => h('pre.patch', h('span.removed', `− ${before}`), h('span.added', `+ ${after}`));

export const linesOf = (text, kind) => h('pre.patch', text ? text.trimEnd().split('\n').map(line => h(`span.${kind}`, line || ' ')) : h('span.muted', '(no lines)'));

const groups = (kind, report, link) => report.groups.map(({transition, rules, count, examples}) => {
  const key = `${kind} ${transition} ${rules}`;
  return h('details.change', {'data-key': key},
    h('summary', h('strong.amount', number(count)), h('span.change-name', h('span', transition), rules.map(responsible))),
    paged(key, examples, 5, shown => h('ul', shown.map(example => h('li', link(example), beforeAndAfter(example))))),
    count > examples.length && h('p.body.muted', `The first ${number(examples.length)} are listed.`));
});

/** What differs between the packs. Both lists are of the same differences, as the tests and the fixtures met them. */
function differenceList(byTests, byFixtures) {
  const all = byTests.map((each, i) => ({...each, exercised: each.exercised || byFixtures[i].exercised}));
  return all.length > 0 && card('What differs', null, paged('differences', all, 6, some => h('ul.notes', some.map(({kind, name, change, detail, exercised}) =>
    h('li.row', h('span.muted', kind), h('span.rule-id', name), h('span', detail ?? change), h('span.spacer'),
      !exercised && badge('not tried', 'warn', 'No test or fixture shows what this does. Copy a test for it from Try.'))))));
}

export function impactOf({results, tests, fixtures}) {
  const failures = failed(results).length;
  const inTry = from => ({request: name}) => h('a', {href: href('try', {from, name, draft: ''})}, name);
  return [
    tests && differenceList(tests.differences, fixtures.differences),
    card('Tests', [h('span.spacer'), tests && tally(tests), badge(failures ? `${failures} failing` : `${results.length} passing`, failures ? 'bad' : 'good')],
      failures > 0 && failureList(results), tests && groups('tests', tests, inTry('tests'))),
    fixtures ? card('Fixtures', [h('span.spacer'), tally(fixtures)], groups('fixtures', fixtures, inTry('fixtures')))
      : note('plain', 'The draft loads. The folder’s pack doesn’t, so there is nothing to compare it with.'),
  ];
}

export function logImpact() {
  const element = h('div.stack');
  const show = (aside, ...body) => fill(element, card('Logged decisions', [h('span.spacer'), aside], body));
  const run = latest(element, error => show(null, h('div.body', failure(error))));

  let asked = null; // how many decisions the card is of, with 0 for all

  function compare(count = quickReplay) {
    const {name, decisions} = state.log;
    asked = count;
    if (!name) return run(() => show(null, h('p.body.muted', 'Start the console with ', h('code', '--log FILE'), ' to compare real traffic too.')));
    run(async signal => {
      if (!count) show(badge(`replaying ${plural(decisions, 'decision')}…`));
      const report = await post('draft/log', {edits: edits(), latest: count}, signal);
      show(tally(report),
        groups('log', report, ({id}) => h('a', {href: href('draft', {id}), 'data-key': `id ${id}`}, id)),
        Object.entries(report.whyNotReplayable ?? {}).map(([why, n]) => note('warn', `${plural(n, 'record')} left out, which may change too: ${why}.`)),
        (!count || report.compared + report.notReplayable >= count) && h('div.body.row',
          h('span.muted', count ? `Only the latest ${number(count)} were replayed.` : `The log had ${plural(decisions, 'decision')} at the time.`), h('span.spacer'),
          button(count ? 'Replay all' : 'Replay again', () => compare(0), {'data-key': 'replay'})));
    });
  }

  function clear() {
    asked = null;
    run(() => fill(element), 700); // the pause keeps the card from blinking between keystrokes
  }

  // A replay of the whole log can take minutes, so it is not repeated unasked.
  return {element, compare, clear, catchUp: whenStill(element, () => asked && compare())};
}

export function patchOf(patch) {
  const kindOf = line => /^(---|\+\+\+|@@) /.test(line) ? 'muted' : {'+': 'added', '-': 'removed'}[line[0]] ?? 'kept';
  return card('Patch', h('p.muted', state.pack.embedded
    ? ['This pack is embedded in the binary. Copy it with ', h('code', 'signalbox init --full DIR'), ', and in that folder run ']
    : 'In the pack’s folder, run ', h('code', 'git apply signalbox.patch')),
  h('pre.patch', patch.trimEnd().split(/\r*\n|\r/).map(line => h(`span.${kindOf(line)}`, line))));
}
