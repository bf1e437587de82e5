// The log's charts. Each part of one is a link that narrows the list.
import {h, svg} from './dom.js';
import {number, paged, plural, timeOf, toneOf, tones} from './widgets.js';

const shownBars = 5;

/** Outcomes over time. linkTo(from, to) gives the address for one bar. */
export function timelineChart({from, step, bars, series}, linkTo) {
  const order = [...tones.keys()];
  const outcomes = Object.keys(series).sort((a, b) => order.indexOf(a) - order.indexOf(b));
  const totals = Array.from({length: bars}, (_, i) => outcomes.reduce((sum, outcome) => sum + series[outcome][i], 0));
  const top = roundUp(Math.max(...totals));

  const column = (total, i) => {
    if (!total) return h('span');
    const start = from + i * step;
    const present = outcomes.filter(outcome => series[outcome][i]);
    const label = `${timeOf(start)}: ${present.map(outcome => `${number(series[outcome][i])} ${outcome}`).join(', ')}`;
    let y = 100;
    return h('a', {href: linkTo(start, start + step), title: label, 'aria-label': label, 'data-key': `bar ${start}`, tabindex: -1},
      svg('svg', {viewBox: '0 0 1 100', preserveAspectRatio: 'none'}, present.map(outcome => {
        const height = 100 * series[outcome][i] / top;
        return svg('rect', {class: toneOf(outcome), width: 1, height, y: y -= height});
      })));
  };
  const columns = h('div.columns', {role: 'group', 'aria-label': 'Outcomes over time; the arrow keys move between bars', onkeydown: moveFocus}, totals.map(column));
  columns.querySelector('a').tabIndex = 0;
  return h('div.timeline',
    h('div.scale', [top, top / 2, 0].map(n => h('span', number(n)))), columns,
    h('div.axis', h('span', timeOf(from)), h('span', `each bar is ${duration(step)}, in UTC`), h('span', timeOf(from + bars * step))));
}

function moveFocus(event) {
  const links = [...event.currentTarget.querySelectorAll('a')];
  links[links.indexOf(event.target) + {ArrowLeft: -1, ArrowRight: 1}[event.key]]?.focus();
}

/** The least round, even number that is n or more. */
function roundUp(n) {
  const unit = 10 ** Math.floor(Math.log10(n));
  return [1, 1.2, 1.6, 2, 3, 4, 5, 6, 8, 10].map(m => m * unit).find(top => top >= n && top % 2 === 0);
}

function duration(ms) {
  const [size, unit] = [[864e5, 'day'], [36e5, 'hour'], [6e4, 'minute'], [1e3, 'second']].find(([each]) => ms >= each);
  return plural(ms / size, unit);
}

/** The commonest of some counts as bars, with the rest folded away. link(name) gives a bar's attributes. */
export const barChart = (key, counts, tone, link, label = String) => paged(`bars ${key}`, counts, shownBars, some => h('div.bars', some.map(({name, count}) =>
  h('a.bar', link(name), h('span.bar-name', {title: label(name)}, label(name)), h('span.amount', number(count)),
    svg('svg', {'aria-hidden': 'true'}, svg('rect', {class: tone, width: `${Math.max(100 * count / counts[0].count, 0.8)}%`, height: '100%', rx: 2}))))));

export const percent = ({count, of}) => of ? `${(100 * count / of).toFixed(1)}%` : 'unknown';

/** Shares of a whole. Those of a sample have an interval. */
export function shareChart(key, shares, {tone = () => 'blue', first = 8}) {
  const x = share => `${100 * share}%`;
  return paged(`shares ${key}`, shares, first, some => h('div.bars', some.map(({name, count, of, sampled, low, high, detail}) =>
    h('div.bar.share', {title: sampled && `95% interval: ${(100 * low).toFixed(1)}% to ${(100 * high).toFixed(1)}%`},
      h('span.bar-name', name), h('span.amount', h('span.muted', `${number(count)} of ${number(of)}`), h('strong', percent({count, of}))),
      of > 0 && svg('svg', {'aria-hidden': 'true'},
        svg('rect', {class: tone(name), width: x(count / of), height: '100%', rx: 2}),
        sampled && svg('line', {x1: x(low), x2: x(high), y1: '50%', y2: '50%'})),
      detail && h('span.muted.detail', detail)))));
}
