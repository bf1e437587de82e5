// Shows a decision and why it fell so, for the Try view and for a row of the log.
import {h} from './dom.js';
import {markedTurns} from './marks.js';
import {code} from './syntax.js';
import {readings, waterfall} from './waterfall.js';
import {badge, card, fold, note, placeOf, ruleLink, sentence, sourceLink, toneOf} from './widgets.js';

export function explanationOf(x, action) {
  return [
    verdict(x, action),
    x.problems.length > 0 && card('The request is not valid', null,
      h('ul.problems', x.problems.map(({path, message}) => h('li', path && h('code', path), h('p', message))))),
    x.turns.length > 0 && markedTurns(x.turns),
    x.points.map(pointCard),
    x.answer && fold('answer', 'The answer as JSON', null, h('div.body', code(JSON.stringify(x.answer, null, 2)))),
  ];
}

/** The answer in a line. It takes an explanation, or a record of the log. */
export function verdict({outcome, answer, error}, action) {
  const a = answer ?? {};
  const facts = Object.entries({
    class: a.taskClass, model: a.route?.model, runtime: a.route?.runtime, effort: a.route?.effort,
    category: a.category, branch: a.branch_id,
    'last stage': a.assessment && `${a.assessment.score?.toFixed(2)}${a.assessment.partial ? ', seen in part' : ''}`,
  }).filter(([, value]) => value);
  return h(`section.card.verdict.${toneOf(outcome)}`,
    h('div.row', h('h2', {role: 'status'}, outcome), h('dl', facts.map(([name, value]) => h('div', h('dt', name), h('dd', value)))), h('span.spacer'), action),
    a.reasons?.length > 0 && h('div.row', a.reasons.map(reason => badge(reason, toneOf(outcome)))),
    error && note('bad', sentence(error)));
}

function pointCard(p) {
  const sums = p.combine.startsWith('sum');
  const value = p.erred ? badge('erred', 'bad')
    : p.value === null ? badge('not assessed')
    : Array.isArray(p.value) ? badge(p.value.length ? 'held' : 'no holds', p.value.length ? 'warn' : 'good')
    : h('strong.value', sums ? p.value.toFixed(2) : p.value);
  const idle = !p.fired.length && !p.erred;
  return card(p.point, [h('span.muted', idle ? 'no rule fired' : p.combine), h('span.spacer'), value],
    sums && p.fired.length ? waterfall(p) : p.fired.map(rule => firing(rule, badge(rule.then, Array.isArray(p.value) ? 'warn' : toneOf(rule.then)))),
    p.erred && firing(p.erred, badge('erred', 'bad')));
}

const firing = (rule, gave) => h('div.firing',
  h('div.row', ruleLink(rule.id), gave, h('span.spacer'), sourceLink(placeOf(rule.at))),
  rule.description && h('p', rule.description),
  readings(rule));
