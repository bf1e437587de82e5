// Shows a decision and why it fell so, for the Try view and for a row of the log.
import {h} from './dom.js';
import {markedTurns} from './marks.js';
import {state} from './state.js';
import {code} from './syntax.js';
import {readings, waterfall} from './waterfall.js';
import {badge, card, dateOf, fold, href, note, placeOf, plural, ruleLink, sentence, sourceLink, standing, toneOf} from './widgets.js';

const requestKinds = {routing: 'a routing request', launch: 'a launch', branch: 'a conversation'};

export function explanationOf(x, action) {
  return [
    verdict(x, action),
    x.problems.length > 0 && card('The request is not valid', h('span.muted', `read as ${requestKinds[x.contract]}`),
      h('ul.problems', x.problems.map(({path, message}) => h('li', path && h('code', path), h('p', message))))),
    x.turns.length > 0 && markedTurns(x.turns, x.words),
    x.points.filter(p => p.fired.length || p.erred || p.point !== 'branch.judge').map(p => pointCard(p, x.digest !== state.pack.digest)),
    x.answer && fold('answer', 'The answer as JSON', null, h('div.body', code(JSON.stringify(x.answer, null, 2)))),
  ];
}

const referrals = {ask: 'wanted', keep: 'not allowed', sure: 'not needed'};

/** The answer in a line. It takes an explanation, or a record of the log. */
export function verdict({outcome, answer, error, difficulty, referral, points = [], problems = []}, action) {
  const a = answer ?? {};
  const reason = a.reason ?? a.assessment?.reason ?? (problems.length ? `${plural(problems.length, 'fault')} in the request.` : !error && reasonOf(outcome, points, a.reasons));
  const facts = Object.entries({
    class: a.taskClass, model: a.route?.model, runtime: a.route?.runtime, effort: a.route?.effort,
    difficulty: (difficulty ?? points.find(({point}) => point === 'branch.difficulty')?.value)?.toFixed(2),
    category: a.category, branch: a.branch_id,
    'last stage': a.assessment && `${a.assessment.score?.toFixed(2)}${a.assessment.partial ? ', seen in part' : ''}`,
    'second opinion': referrals[referral],
  }).filter(([, value]) => value);
  return h(`section.card.verdict.${toneOf(outcome)}`,
    h('div.row', h('h2', {role: 'status'}, outcome), h('dl', facts.map(([name, value]) => h('div', h('dt', name), h('dd', value)))), h('span.spacer'), action),
    h('div.row', a.reasons?.map(code => badge(code, toneOf(outcome))), a.warnings?.map(code => badge(`warning: ${code}`, 'warn'))),
    reason && h('p.reason', reason),
    error && note('bad', sentence(error)));
}

/** The reason, for an answer that gives none in words. */
function reasonOf(outcome, points, reasons = []) {
  const deciding = points.find(({point}) => ['routing.holds', 'routing.launch', 'branch.group'].includes(point));
  const fired = deciding?.fired.filter(rule => !rule.enforceFrom) ?? [];
  if (fired.length) return fired.map(rule => rule.description ?? `The rule ${rule.id} fired.`).join(' ');
  if (reasons.includes('NO_RULE')) return 'No rule applies to launches, so a hook would deny them all. Name a policy, or add a rule at routing.launch.';
  if (outcome === 'SILENT') return 'No rule denies this launch, so a hook would say nothing.';
  return outcome === 'RECOMMEND' ? 'No rule holds this request.' : deciding?.point === 'branch.group' && `No rule chose a group, so it is ${outcome}.`;
}

function pointCard(p, drafted) {
  const sums = p.combine.startsWith('sum');
  const holds = Array.isArray(p.value);
  const value = p.erred ? badge('erred', 'bad')
    : p.value === null ? badge('not assessed')
    : holds ? badge(p.value.length ? plural(p.value.length, 'reason') : 'no reasons', p.value.length ? 'warn' : 'good')
    : h('strong.value', sums ? p.value.toFixed(2) : p.value);
  const idle = !p.fired.length && !p.erred;
  const outcomeOf = rule => rule.enforceFrom ? badge(`warns of ${rule.then}, and holds from ${dateOf(rule.enforceFrom)}`, 'warn')
    : badge(rule.then, holds ? 'warn' : toneOf(rule.then));
  const firing = (rule, gave) => firingOf(rule, gave, drafted);
  return card(p.point, [h('span.muted', idle ? 'no rule fired' : p.combine), h('span.spacer'), value],
    sums && p.fired.length ? waterfall(p, firing) : p.fired.map(rule => firing(rule, outcomeOf(rule))),
    p.erred && firing(p.erred, badge('erred', 'bad')));
}

/** Rules shows the saved pack, so a rule that fired under the draft is linked to its text there. */
function firingOf(rule, gave, drafted) {
  const at = {...placeOf(rule.at), ...drafted && {drafted: ''}};
  return h('div.firing',
    h('div.row', drafted ? h('a.rule-id', {href: href('draft', at)}, rule.id) : ruleLink(rule.id), gave, standing(rule), h('span.spacer'), sourceLink(at)),
    rule.description && h('p', rule.description),
    rule.error && note('bad', sentence(rule.error)),
    readings(rule));
}
