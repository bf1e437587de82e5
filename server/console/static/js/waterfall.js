// A sum point as a waterfall: each rule moves the sum on from where the last one left it.
import {h, svg} from './dom.js';
import {signed} from './widgets.js';

/** A long decimal is cut, never rounded, so that it stays on its own side of a threshold. */
const shorten = value => typeof value === 'number' ? String(value).replace(/(\.\d{4})\d{3,}$/, '$1…') : JSON.stringify(value);

/** The values that a rule read. */
export const readings = ({read}) => read && h('dl.readings', read.map(({name, value}) =>
  h('div', h('dt', name), h('dd', {title: JSON.stringify(value)}, shorten(value)))));

/** details(rule) draws what an opened step shows. */
export function waterfall({point, fired, value}, details) {
  let sum = 0;
  const steps = fired.map(rule => ({rule, from: sum, to: sum += rule.add}));
  const ends = steps.map(step => step.to);
  const [least, most] = [Math.min(-0.5, ...ends), Math.max(0.5, ...ends)];
  const percent = n => 2 + 96 * (n - least) / (most - least);
  const upright = (kind, n, y1, y2) => svg('line', {class: kind, x1: `${percent(n)}%`, x2: `${percent(n)}%`, y1, y2});
  const bar = (from, to, kind, ...links) => svg('svg', {'aria-hidden': 'true'},
    upright('zero', 0, '0', '100%'), links,
    svg('rect', {class: kind, x: `${percent(Math.min(from, to))}%`, width: `${Math.max(Math.abs(percent(to) - percent(from)), 0.4)}%`, y: '24%', height: '52%', rx: 2}));

  return h('div.waterfall',
    steps.map(({rule, from, to}, i) => h('details', {'data-key': `${point} ${rule.id}`},
      h('summary.step',
        h('span.step-name', h('span.rule-id', rule.id), h('span.muted', rule.description)),
        bar(from, to, rule.add < 0 ? 'down' : 'up', i > 0 && upright('link', from, '0', '50%'), upright('link', to, '50%', '100%')),
        h('span.amount', signed(rule.add))),
      details(rule))),
    value !== null && h('div.step.total',
      h('span.step-name', h('strong', 'Sum'), h('span.muted', `which the logistic makes ${value.toFixed(2)}`)),
      bar(0, sum, 'sum', upright('link', sum, '0', '50%')),
      h('strong.amount', signed(sum))));
}
