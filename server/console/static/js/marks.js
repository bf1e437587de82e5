// A conversation's text, marked by how the pack read it.
import {h} from './dom.js';
import {card} from './widgets.js';

const meanings = {matched: 'matched', negated: 'negated', wrapper: 'removed wrapper', pasted: 'pasted output', quoted: 'quoted'};

function mark({text, kind, lists}) {
  if (kind === 'prose') return text;
  const words = text.trimEnd();
  const title = lists ? `${meanings[kind]}: ${lists.join(', ')}` : meanings[kind];
  return [h(`mark.${kind}`, {title, 'data-lists': lists?.join(', ')}, words), text.slice(words.length)];
}

let namesLists = false;

export function markedTurns(turns) {
  const kinds = new Set(turns.flatMap(turn => turn.spans.map(span => span.kind)));
  const legend = Object.entries(meanings).filter(([kind]) => kinds.has(kind)).map(([kind, meaning]) => h(`mark.${kind}`, meaning));
  const naming = h('label.check',
    h('input', {type: 'checkbox', checked: namesLists, onchange: event => { namesLists = event.target.checked; }}), 'name the word lists');
  return card('What was read', [h('span.spacer'), h('span.row.legend', legend, naming)],
    h('dl.turns', turns.map(({title, spans}) => h('div', h('dt', title), h('dd', spans.map(mark))))));
}
