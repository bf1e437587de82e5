// What a draft would change: in the pack's tests, the fixtures and the log.
import {latest, post} from './api.js';
import {fill, h} from './dom.js';
import {edits, state} from './state.js';
import {badge, button, card, failed, failure, failureList, href, note, number, placeOf, plural} from './widgets.js';

/** How many of the log's latest decisions are compared as you type. */
const quickReplay = 10_000;

const signs = {'+': 'now fires', '-': 'no longer fires', '~': 'gives another value', '!': 'errs'};

/** A rule that a report holds responsible, such as "+change-freeze". */
export const responsible = rule => h('span', h('span.rule-id', rule.slice(1)), h('span.muted', ` ${signs[rule[0]] ?? ''}`));

const tally = report => report.changed
  ? badge(`${number(report.changed)} of ${number(report.compared)} change`, 'warn')
  : badge(`none of ${number(report.compared)} change`, report.compared ? 'good' : 'plain');

const groups = (key, report, link) => report.groups.map(group => h('details.change', {'data-key': `${key} ${group.transition} ${group.rules}`},
  h('summary', h('strong.amount', number(group.count)), h('span.change-name', h('span', group.transition), group.rules.map(responsible))),
  h('ul', group.examples.map(example => h('li', h('a', {href: link(example.request)}, example.request),
    h('pre.patch', h('span.removed', `− ${example.before}`), h('span.added', `+ ${example.after}`)))))));

export function impactOf({results, tests, fixtures}) {
  const failures = failed(results).length;
  const inTry = from => name => href('try', {from, name, draft: ''});
  return [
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

  function compare(count = quickReplay) {
    const {name, decisions} = state.log;
    if (!name) return run(() => show(null, h('p.body.muted', 'Start the console with ', h('code', '--log FILE'), ' to compare real traffic too.')));
    run(async signal => {
      if (!count) show(badge(`replaying ${plural(decisions, 'decision')}…`));
      const report = await post('draft/log', {edits: edits(), latest: count}, signal);
      show(tally(report),
        groups('log', report, request => href('decisions', {line: placeOf(request).line})),
        Object.entries(report.whyNotReplayable ?? {}).map(([why, n]) => h('p.body.muted', `${plural(n, 'record')} left out: ${why}.`)),
        count > 0 && decisions > count && h('div.body.row', h('span.muted', `Only the latest ${number(count)} were replayed.`), h('span.spacer'),
          button(`Replay all ${number(decisions)}`, () => compare(0))));
    });
  }

  // The pause keeps the card from blinking between one keystroke's comparison and the next.
  return {element, compare, clear: () => run(() => fill(element), 700)};
}

export function patchOf(patch) {
  const kindOf = line => /^(---|\+\+\+|@@) /.test(line) ? 'muted' : {'+': 'added', '-': 'removed'}[line[0]] ?? 'kept';
  return card('Patch', h('p.muted', state.pack.embedded
    ? ['This pack is embedded in the binary. Copy it with ', h('code', 'signalbox init --full DIR'), ', and in that folder run ']
    : 'In the pack’s folder, run ', h('code', 'git apply signalbox.patch')),
  h('pre.patch', patch.trimEnd().split(/\r?\n/).map(line => h(`span.${kindOf(line)}`, line))));
}
