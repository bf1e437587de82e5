// A conversation's text, marked by how the pack read it.
import {h} from './dom.js';
import {card, signed} from './widgets.js';

const meanings = {matched: 'matched', negated: 'negated', wrapper: 'removed wrapper', pasted: 'pasted output', quoted: 'quoted'};

function mark({text, kind, lists}) {
  if (kind === 'prose') return text;
  const words = text.trimEnd();
  const title = lists ? `${meanings[kind]}: ${lists.join(', ')}` : meanings[kind];
  return [h(`mark.${kind}`, {title}, words), text.slice(words.length)];
}

/** One term of a signal, with its weight. */
export const weighted = ({term, weight}) => h(`span.term.${weight < 0 ? 'lowers' : 'raises'}`, term, h('small', signed(weight)));

const weighing = ({signal, sum, terms}) => h('div.weighing',
  h('span.rule-id', signal), h('strong.amount', signed(sum)), h('span.row.tight', terms.map(weighted)));

/** Each list that matched, with its phrases. */
function matches(spans) {
  const pairs = spans.filter(span => span.kind === 'matched').flatMap(({text, lists = []}) => lists.map(list => [list, text.trim()]));
  return [...Map.groupBy(pairs, ([list]) => list)].map(([list, found]) =>
    h('div', h('dt', list), h('dd', [...new Set(found.map(([, text]) => text))].join(' · '))));
}

/** What the pack counted in one message. That of the latest is open to begin with. */
function counted({title, spans, signals}, i) {
  const lists = matches(spans);
  return (signals.length > 0 || lists.length > 0) && h('details.counted', {'data-key': `counted ${i} ${title}`, open: title === 'latest'},
    h('summary', [signals.length && 'signals', lists.length && 'word lists'].filter(Boolean).join(' and ')),
    signals.map(weighing), lists.length > 0 && h('dl.readings', lists));
}

export function markedTurns(turns) {
  const kinds = new Set(turns.flatMap(turn => turn.spans.map(span => span.kind)));
  const legend = Object.entries(meanings).filter(([kind]) => kinds.has(kind)).map(([kind, meaning]) => h(`mark.${kind}`, meaning));
  return card('What was read', [h('span.spacer'), h('span.row.legend', legend)],
    h('dl.turns', turns.map((turn, i) => h('div', h('dt', turn.title), h('dd', h('p', turn.spans.map(mark)), counted(turn, i))))));
}

/** What was said, with no sign of what the pack makes of the person's words. */
export const unmarked = turns => h('dl.turns', {tabindex: 0}, turns.map(({title, spans}) =>
  h('div', h('dt', title), h('dd', h('p', spans.map(span => ['wrapper', 'pasted'].includes(span.kind) ? mark(span) : span.text))))));
