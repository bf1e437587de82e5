// A conversation's text, marked by how the pack read it.
import {h} from './dom.js';
import {card, plural, signed} from './widgets.js';

const meanings = {matched: 'matched', negated: 'negated', wrapper: 'removed wrapper', pasted: 'pasted output', quoted: 'quoted'};

function mark({text, kind, lists}) {
  if (kind === 'prose') return text;
  const words = text.trimEnd();
  const title = lists ? `${meanings[kind]}: ${lists.join(', ')}` : meanings[kind];
  return [h(`mark.${kind}`, {title}, words), text.slice(words.length)];
}

const termKinds = [
  [/^<bias>$/, 'What every message starts from'],
  [/^@/, 'A match of this word list'],
  [/^\^/, 'This word, among the first few'],
  [/>=\d+$/, 'The message is at least this size'],
];

/** One term of a signal, with its weight. */
export const weighted = ({term, weight, language}) =>
  h(`span.term.${weight < 0 ? 'lowers' : 'raises'}`, {title: termKinds.find(([pattern]) => pattern.test(term))?.[1]}, language && `${language}: `, term, h('small', signed(weight)));

const weighing = ({signal, sum, terms}) => h('div.weighing',
  h('span.rule-id', signal), h('strong.amount', signed(sum)), h('span.row.tight', terms.map(weighted)));

/** The words that gave the rules their numbers, in each message that rules read. The latest is open to begin with. */
const counted = ({message, signals = [], matches = []}) => h('details.counted', {'data-key': `counted ${message}`, open: message === 'latest'},
  h('summary', h('span.rule-id', message), ' ', [signals.length && plural(signals.length, 'signal'), matches.length && plural(matches.length, 'word list')].filter(Boolean).join(', ')),
  signals.map(weighing),
  matches.length > 0 && h('dl.readings', matches.map(({count, phrases}) => h('div', h('dt', count), h('dd', phrases.join(' · '))))));

const said = ({title, spans, attached}, draw) => h('div', h('dt', title), h('dd', h('p', spans.map(draw)),
  (attached || !spans.length) && h('p.muted', attached ? '(an image or another attachment, which rules can’t read)' : '(no text)')));

export function markedTurns(turns, words) {
  const kinds = new Set(turns.flatMap(turn => turn.spans.map(span => span.kind)));
  const legend = Object.entries(meanings).filter(([kind]) => kinds.has(kind)).map(([kind, meaning]) => h(`mark.${kind}`, meaning));
  return card('What was read', [h('span.spacer'), h('span.row.legend', legend)],
    h('dl.turns', turns.map(turn => said(turn, mark))),
    words.length > 0 && h('div.body.stack.close', words.map(counted)));
}

/** What was said, with no sign of what the pack makes of the person's words. */
export const unmarked = turns => h('dl.turns', {tabindex: 0}, turns.map(turn =>
  said(turn, span => ['wrapper', 'pasted'].includes(span.kind) ? mark(span) : span.text)));
