// Small pieces that every view uses.
import {h} from './dom.js';

export const number = n => n.toLocaleString('en-GB');
export const plural = (n, noun) => `${number(n)} ${noun}${n === 1 ? '' : 's'}`;
export const sentence = text => text[0].toUpperCase() + text.slice(1) + (text.endsWith('.') ? '' : '.');
export const shortDigest = digest => digest.replace('sha256:', '').slice(0, 10);
export const timeOf = time => new Date(time).toISOString().slice(0, 19).replace('T', ' ');

export const badge = (text, tone = 'plain', title = null) => h(`span.badge.${tone}`, {title}, text);
export const note = (tone, ...children) => h(`div.note.${tone}`, children);
export const empty = (title, ...advice) => h('div.empty', h('h2', title), h('p', advice));
export const failure = error => note('bad', sentence(error.message));
export const card = (title, aside, ...children) => h('section.card', h('header', h('h2', title), aside), children);
export const button = (label, onclick, attributes = {}) => h('button', {type: 'button', onclick, ...attributes}, label);
export const labelled = (label, control, title = null) => h('label.field', {title}, h('span', label), control);

/** A card that folds away. */
export const fold = (key, title, aside, ...children) =>
  h('details.card', {'data-key': key}, h('summary', h('h2', title), aside), children);

/** A select of values, or of [value, label] pairs. */
export function select(options, chosen, onchange, attributes = {}) {
  const option = ([value, label]) => h('option', {value, selected: value === chosen}, label);
  return h('select', {...attributes, onchange: event => onchange(event.target.value)},
    options.map(o => option(Array.isArray(o) ? o : [o, o])));
}

/** Every outcome, in the order in which charts stack them, with its colour. */
export const tones = new Map([
  ['RECOMMEND', 'good'], ['HOLD', 'warn'], ['INVALID', 'plain'],
  ['regular', 'blue'], ['primary', 'violet'], ['refused', 'plain'], ['error', 'bad'],
]);
export const toneOf = outcome => tones.get(outcome) ?? 'plain';

export const href = (view, params) => `#${view}?${new URLSearchParams(params)}`;

/** A link to a line of a file, in the Draft view. */
export const sourceLink = ({file, line}) =>
  h('a.source', {href: href('draft', {file, line: line || 1})}, line ? `${file}:${line}` : file);

/** Reads a place that is spelt "file:line". */
export function placeOf(at) {
  const colon = at.lastIndexOf(':');
  return {file: at.slice(0, colon), line: Number(at.slice(colon + 1))};
}

export const ruleLink = id => h('a.rule-id', {href: href('rules', {rule: id})}, id);

export function problemList(problems) {
  return h('ul.problems', problems.map(problem => h('li',
    problem.file && sourceLink(problem), h('p', problem.message), problem.source.trim() && h('pre', problem.source.trim()))));
}

export const failed = results => results.filter(result => result.differences);

export function failureList(results) {
  return h('ul.problems', failed(results).map(result => h('li',
    sourceLink(placeOf(result.at)), h('p', result.name), h('pre', result.differences.join('\n')))));
}

export const noPack = () => empty('The pack doesn’t load', 'See its problems under ', h('a', {href: '#rules'}, 'Rules'), '.');
