// What a draft would change: for every request, in the tests and fixtures, and in the log.
import {latest, post, whenStill} from './api.js';
import {fill, h} from './dom.js';
import {edits, state} from './state.js';
import {code} from './syntax.js';
import {badge, button, card, failed, failure, failureList, href, note, number, paged, plural, sentence} from './widgets.js';

/** How many of the log's latest decisions are compared as you type. */
const quickReplay = 10_000;

const signs = {'+': 'now fires', '-': 'no longer fires', '~': 'gives another value', '!': 'errs', '?': 'warns'};

/** The rules that a report holds responsible, such as "+change-freeze", or else the cause in words, which older log lines lack. */
export const responsible = ({rules, cause = 'the packs differ outside their rules'}) => rules.length
  ? rules.map(rule => h('span', h('span.rule-id', rule.slice(1)), h('span.muted', ` ${signs[rule[0]] ?? ''}`)))
  : h('span.muted', `because ${cause}`);

/** It is never green, since requests that don't change say nothing of all the others. */
function tally({changed, compared, invalid, notReplayable}) {
  const checked = compared > invalid;
  return [
    notReplayable > 0 && badge(`${number(notReplayable)} left out`, 'warn'),
    changed ? badge(`${number(changed)} of ${number(compared)} change`, 'warn')
      : checked ? badge(`none of ${number(compared)} change`)
      : badge('nothing to compare'),
  ];
}

export const beforeAndAfter = ({before, after}) => h('pre.patch', h('span.removed', `− ${before}`), h('span.added', `+ ${after}`));

export const linesOf = (text, kind) => h('pre.patch', text ? text.trimEnd().split('\n').map(line => h(`span.${kind}`, line || ' ')) : h('span.muted', '(no lines)'));

const groups = (kind, report, link) => report.groups.map(({transition, rules, cause, count, examples}) => {
  const key = `${kind} ${transition} ${cause ?? rules}`;
  return h('details.change', {'data-key': key},
    h('summary', h('strong.amount', number(count)), h('span.change-name', h('span', transition), responsible({rules, cause}))),
    paged(key, examples, 5, shown => h('ul', shown.map(example => h('li', link(example), beforeAndAfter(example))))),
    count > examples.length && h('p.body.muted', `The first ${number(examples.length)} are listed.`));
});

const differenceList = all => all.length > 0 && card('What differs', null, paged('differences', all, 6, some =>
  h('ul.notes', some.map(({kind, name, change, detail, exercised}) =>
    h('li.row', h('span.muted', kind), h('span.rule-id', name), h('span', detail ?? change), h('span.spacer'),
      !exercised && badge('not tried', 'warn', 'No proof, test or fixture shows what this does. Copy a test for it from Try.'))))));

const inTry = (trial, label) => h('a', {href: href('try', {trial: JSON.stringify(trial)})}, label);

/** The verdict in a word or two, and its tone. It is green only if the proof covers all that differs. */
function headline({report: {proof, changed, touchesBranch}, harmless}) {
  if (proof.loosens === 'yes') return ['It loosens', 'bad'];
  if (proof.loosens === 'unknown' || proof.changes === 'unknown') return ['Not proved', 'warn'];
  if (proof.changes === 'yes' || changed) return ['Some answers change', 'warn'];
  return harmless && !touchesBranch ? ['Nothing changes', 'good'] : ['Only partly proved', 'warn'];
}

/** The proof's verdict, with an example for each rule responsible. */
function proofCard(comparison) {
  const {report: {proof, touchesBranch}, proofTrials} = comparison, [title, tone] = headline(comparison);
  const effectOf = (effect, i) => h('div.effect.body.stack.close',
    h('div.row', h('strong', effect.transition), responsible(effect), h('span.spacer'), inTry(proofTrials[i], 'Open in Try')),
    code(effect.fields.join('\n') || 'the built-in request'), beforeAndAfter(effect),
    h('details', {'data-key': `test ${effect.rules}`}, h('summary.muted', 'As a pack test'), code(effect.test)));
  return h(`section.card.proof.${tone}`,
    h('div.verdict', h('h2', {role: 'status'}, title), h('p', proof.summary), proof.why && h('p.reason', sentence(proof.why)),
      touchesBranch && h('p.reason', 'The draft bears on branch choice, which no proof covers. Only the requests below show what it does there.')),
    proof.effects.map(effectOf), proof.more && h('p.effect.body.muted', 'Other rules may be responsible too.'));
}

/** What `signalbox diff` says of the draft. */
export function diffImpact() {
  const element = h('div.stack.result');
  const run = latest(element, error => fill(element, failure(error)));
  const compare = () => run(async signal => {
    if (!element.firstChild) fill(element, h('section.card.proof.plain', h('div.verdict', h('h2', 'Comparing…'))));
    const comparison = await post('draft/diff', {edits: edits()}, signal);
    const {report, trials} = comparison;
    fill(element, proofCard(comparison), differenceList(report.differences),
      card('Tests and fixtures', [h('span.spacer'), tally(report)], groups('fixtures', report, ({request}) => trials[request] ? inTry(trials[request], request) : request)));
  });
  // A verdict on an earlier text is not left standing, but the cards keep their places between keystrokes.
  function clear() {
    const verdict = element.querySelector('.proof');
    if (verdict) verdict.className = 'card proof plain';
    verdict?.querySelector('h2').replaceChildren('Comparing…');
    run(() => fill(element), 700);
  }
  return {element, compare, clear};
}

export function testResults(results) {
  const failures = failed(results).length;
  return card('The draft’s tests', [h('span.spacer'), badge(failures ? `${failures} failing` : `${results.length} passing`, failures ? 'bad' : 'plain')], failures > 0 && failureList(results));
}

export function logImpact() {
  const element = h('div.stack.logged');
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
