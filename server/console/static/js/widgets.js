// Small pieces that every view uses.
import {fill, h} from './dom.js';

export const number = n => n.toLocaleString('en-GB');
export const plural = (n, noun) => `${number(n)} ${noun}${n === 1 ? '' : 's'}`;
export const sentence = text => text.replace(/^[a-z](?=[a-z]*[ ,:])/, first => first.toUpperCase()) + (/[.?!]$/.test(text) ? '' : '.');
export const signed = n => `${n < 0 ? '−' : '+'}${Math.abs(n).toFixed(2)}`;
export const shortDigest = digest => digest.replace('sha256:', '').slice(0, 10);
export const timeOf = time => new Date(time).toISOString().slice(0, 19).replace('T', ' ');

export const badge = (text, tone = 'plain', title = null) => h(`span.badge.${tone}`, {title}, text);
export const note = (tone, ...children) => h(`div.note.${tone}`, children);
export const empty = (title, ...advice) => h('div.empty', h('h2', title), h('p', advice));
export const failure = error => h('div.note.bad', {role: 'alert'}, sentence(error.message));
export const card = (title, aside, ...children) => h('section.card', h('header', h('h2', title), aside), children);
export const figure = (label, value, detail) => h('div.card.figure', h('span.muted', label), h('strong', value), h('span.muted', detail));
export const button = (label, onclick, attributes = {}) => h('button', {type: 'button', onclick, ...attributes}, label);
export const labelled = (label, control, title = null) => h(`label.field${label.length > 20 ? '.long' : ''}`, {title}, h('span', label), control);

/** The members of an object as small labelled values. */
export const pairs = object => h('dl.readings', Object.entries(object).filter(([, value]) => value !== undefined).map(([name, value]) =>
  h('div', h('dt', name), h('dd', String(value)))));

/** A card that folds away. */
export const fold = (key, title, aside, ...children) =>
  h('details.card', {'data-key': key}, h('summary', h('h2', title), aside), children);

const shownOf = new Map();

/** The first of some items, drawn, and a button for more. How many are shown outlasts a redraw. */
export function paged(key, items, first, draw) {
  const element = h('div.paged');
  function redraw() {
    const shown = Math.max(shownOf.get(key) ?? 0, first);
    const next = Math.min(Math.max(shown, 25), items.length - shown);
    fill(element, draw(items.slice(0, shown)), next > 0 && h('div.paged-more',
      button(`Show ${number(next)} more`, () => { shownOf.set(key, shown + next); redraw(); }, {class: 'quiet', 'data-key': `more ${key}`}),
      next < items.length - shown && h('span.muted', `of ${number(items.length - shown)}`)));
  }
  redraw();
  return element;
}

/** A select of values, or of [value, label] pairs. */
export function select(options, chosen, onchange, attributes = {}) {
  const option = ([value, label]) => h('option', {value, selected: value === chosen}, label);
  return h('select', {...attributes, onchange: event => onchange(event.target.value)},
    options.map(o => option(Array.isArray(o) ? o : [o, o])));
}

/** Every outcome, in the order in which charts stack them, with its colour. */
export const tones = new Map([
  ['RECOMMEND', 'good'], ['HOLD', 'warn'], ['SILENT', 'plain'], ['DENY', 'bad'], ['INVALID', 'plain'],
  ['regular', 'blue'], ['primary', 'violet'], ['refused', 'plain'], ['error', 'bad'],
]);
export const toneOf = outcome => tones.get(outcome) ?? 'plain';

export const href = (view, params) => `#${view}?${new URLSearchParams(params)}`;

/** A link to a line of a file, in the Draft view. From another view it is a line of the saved text, unless drafted is given. */
export const sourceLink = ({file, line, drafted}) =>
  h('a.source', {href: href('draft', {file, line: line || 1, ...drafted !== undefined && {drafted}})}, line ? `${file}:${line}` : file);

/** Reads a place that is written "file:line". */
export function placeOf(at) {
  const colon = at.lastIndexOf(':');
  return {file: at.slice(0, colon), line: Number(at.slice(colon + 1))};
}

export const ruleLink = id => h('a.rule-id', {href: href('rules', {rule: id})}, id);

export function problemList(problems) {
  return h('ul.problems', problems.map(problem => h('li',
    problem.file && sourceLink(problem), h('p', problem.message), problem.source.trim() && h('pre', problem.source.trim()))));
}

const noteKinds = {'loosened': ['may loosen', 'warn'], 'retired': ['retired', 'plain'], 'same-id': ['same id', 'plain'], 'date': ['date', 'blue']};

/** What a reviewer should know of a pack, though it is no fault. */
export const noteList = (notes, title) => notes.length > 0 && card(title, badge(number(notes.length)), paged(title, notes, 5, some =>
  h('ul.notes', some.map(each => h('li.row', badge(...noteKinds[each.kind] ?? [each.kind.replaceAll('-', ' ')]), h('span', sentence(each.message)), h('span.spacer'), sourceLink(each))))));

/** A time at midnight is a date. */
export const dateOf = time => timeOf(time).replace(' 00:00:00', '');

export const finalBadge = () => badge('final', 'blue', 'No later layer can change it or get round it.');

/** Whose a rule is. */
export const standing = ({layer, final, owner}) => [layer && badge(`from ${layer}`), final && finalBadge(), owner && h('span.muted.owner', `owner: ${owner}`)];

export const failed = results => results.filter(result => result.differences);

export function failureList(results) {
  return h('ul.problems', failed(results).map(result => h('li',
    sourceLink(placeOf(result.at)), h('p', result.name), h('pre', result.differences.join('\n')))));
}

export const noPack = () => empty('The pack doesn’t load', 'See its problems under ', h('a', {href: '#rules'}, 'Rules'), '.');
