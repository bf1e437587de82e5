// What a pack holds besides its rules, for the Rules view.
import {get, latest} from './api.js';
import {fill, h} from './dom.js';
import {weighted} from './marks.js';
import {code} from './syntax.js';
import {badge, failure, finalBadge, number, paged, plural, sourceLink} from './widgets.js';

const nameOf = (name, final) => h('span.row.tight', h('span.rule-id', name), final && finalBadge());

export const definitions = items => h('dl.definitions', items.map(({name, text, at, final}) =>
  h('div', h('dt', nameOf(name, final)), h('dd', code(text)), h('dd', sourceLink(at)))));

const contextFacts = facts => h('dl.definitions', facts.map(({name, type, values, required, logged, at}) =>
  h('div', h('dt', nameOf(name)),
    h('dd.row', code(values.length ? values.join(' | ') : type), badge(required ? 'required' : 'optional', required ? 'blue' : 'plain'), badge(logged ? 'logged' : 'not logged')),
    h('dd', sourceLink(at)))));

const tables = all => all.map(({name, size, at, final}) => {
  const rows = h('div');
  const run = latest(rows, error => fill(rows, failure(error)));
  const load = delay => run(async signal => {
    const page = await get('table', {name, find: find.value}, signal);
    fill(rows, h('dl.table-rows', page.rows.map(({key, value}) => h('div', key && h('dt', key), h('dd', code(value))))),
      page.matched !== page.rows.length && h('p.muted', `The first ${page.rows.length} of ${number(page.matched)}.`), !page.matched && h('p.muted', 'No row has that.'));
  }, delay);
  const find = h('input', {type: 'search', placeholder: 'Find a row', 'aria-label': `Find a row of ${name}`, oninput: () => load(200)});
  return h('details.part', {'data-key': `table ${name}`, ontoggle: ({target}) => target.open && load()},
    h('summary', nameOf(name, final), h('span.muted', at.file), h('span.muted', plural(size, 'row'))), h('div.row', find, sourceLink(at)), rows);
});

/** A list's phrases, with those that the search found first. */
function phrases(key, label, all, sought) {
  const found = sought ? all.filter(phrase => phrase.toLowerCase().includes(sought)) : [];
  return all.length > 0 && paged(`${key} ${label}`, found.length ? found : all, 300, some => h('p', label && h('strong', `${label}: `), some.join(' · ')));
}

const wordLists = (lists, sought) => lists.map(list => h('details.part', {'data-key': `list ${list.name}`},
  h('summary', nameOf(list.name, list.final), h('span.muted', list.description),
    h('span.muted', plural(list.phrases.length + list.own.length, 'phrase'), list.at.layer && list.own.length > 0 && `, ${number(list.own.length)} added`)),
  phrases(list.name, list.phrases.length ? 'Added here' : '', list.own, sought),
  phrases(list.name, list.own.length ? 'Inherited' : '', list.phrases, sought), sourceLink(list.at)));

/** A signal's heaviest terms each way, or those that the search found. */
const signals = (all, sought) => all.map(({name, description, weights, at, final}) => {
  const found = weights.filter(({term}) => sought && term.toLowerCase().includes(sought));
  const heaviest = (found.length ? found : weights).toSorted((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
  const side = (label, terms) => terms.length > 0 && paged(`${name} ${label}`, terms, 30, some => h('div.row.tight', h('span.muted', label), some.map(weighted)));
  return h('details.part', {'data-key': `signal ${name}`},
    h('summary', nameOf(name, final), h('span.muted', description), h('span.muted', plural(weights.length, 'term'))),
    side('Raise it', heaviest.filter(each => each.weight > 0)), side('Lower it', heaviest.filter(each => each.weight < 0)), sourceLink(at));
});

/** Each kind of part, with its key in the pack's outline. draw(items, sought) shows some. */
export const parts = {
  'Context': {key: 'context', about: 'Facts that the caller adds, and that rules read as context.NAME. They are the caller’s word.', draw: contextFacts},
  'Params': {key: 'params', about: 'Constants that rules read as params.NAME.', draw: definitions},
  'Tables': {key: 'tables', about: 'Data that rules read as tables.NAME.', draw: tables},
  'Word lists': {key: 'lists', about: 'Phrases whose matches rules can count.', draw: wordLists},
  'Signals': {key: 'signals', about: 'Weighted terms that add up to one number for a message, which rules read as latest.signals.NAME.', draw: signals},
  'Rego': {key: 'rego', about: 'Every definition in the pack’s Rego modules.', draw: definitions},
};
