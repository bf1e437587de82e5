// The Rules view: each decision point in order, then the params and word lists.
import {fill, h} from './dom.js';
import {definitions, parts} from './parts.js';
import {allRules, isEditable, state} from './state.js';
import {code} from './syntax.js';
import {badge, button, card, dateOf, empty, failed, failureList, figure, href, note, noteList, number, paged, pairs, plural, problemList, ruleLink, select, sourceLink, standing, timeOf} from './widgets.js';

const pageSize = 100;

const isOwn = item => !item.at.layer || item.disabled || item.own?.length > 0;

// Each filter is asked about rules, which have an id, and about lets, params and word lists.
const filters = {
  'Everything': () => true,
  'This pack’s own': isOwn,
  'Final': item => item.final,
  'Replaced or disabled': item => item.replaces || item.disabled || item.waivedBy?.length > 0,
  'Own, and fired by no test': item => item.id && !item.at.layer && !item.disabled && !item.tests,
};

/** Every text within an item, for the search. */
const textsOf = value => typeof value === 'string' ? [value] : value && typeof value === 'object' ? Object.values(value).flatMap(textsOf) : [];

export function rulesView(root) {
  const search = h('input', {type: 'search', placeholder: 'Search the pack', 'aria-label': 'Search', oninput: () => render()});
  const filter = select(Object.keys(filters), 'Everything', () => render(), {'aria-label': 'Show'});
  const [summary, contents, sections] = [h('div.stack'), h('nav.contents', {'aria-label': 'Contents'}), h('div.stack')];
  const body = h('div.with-sidebar', h('aside', search, filter, contents), sections);
  root.append(h('div.stack', summary, body));

  /** Draws what passes the filter and the search. A long list is cut, but never above the rule that is asked for. */
  function render(asked) {
    const {pack} = state;
    const sought = search.value.trim().toLowerCase();
    const narrowed = sought || filter.value !== 'Everything';
    const found = items => items.filter(item => filters[filter.value](item) && (!sought || textsOf(item).some(text => text.toLowerCase().includes(sought))));
    const shown = [];
    for (const point of pack.points) {
      const [rules, lets] = [found(point.rules), found(point.lets)];
      if (!narrowed || rules.length || lets.length) {
        shown.push({name: point.name, count: rules.length + (narrowed ? lets.length : 0), element: pointSection(point, rules, lets, narrowed, asked)});
      }
    }
    for (const [name, {key, about, draw}] of Object.entries(parts)) {
      const items = found(pack[key]);
      if (items.length) shown.push({name, count: items.length, element: card(name, h('p.muted', about), paged(name, items, pageSize, some => draw(some, sought)))});
    }
    body.hidden = !pack.digest;
    fill(summary, troubles(pack), pack.digest && figures(pack, showOwn), bundleNotes(pack.bundleNotes), noteList(pack.notes, 'For a reviewer to note'));
    fill(contents, shown.map(({name, count, element}) =>
      h('button', {type: 'button', 'data-key': name, onclick: () => reveal(element)}, h('span', name), h('span.muted', number(count)))));
    fill(sections, shown.length ? shown.map(section => section.element) : empty('Nothing matches', 'Try other words, or show everything.'));
  }

  function showOwn() {
    filter.value = 'This pack’s own';
    render();
  }

  function show(params) {
    const id = params.get('rule');
    if (id) [search.value, filter.value] = ['', 'Everything'];
    render(id);
    const rule = id && [...root.querySelectorAll('.rule')].find(element => element.dataset.key === `rule ${id}`);
    if (rule) reveal(rule);
  }

  return {show, packChanged: () => render()};
}

function reveal(element) {
  element.tabIndex = -1;
  element.scrollIntoView();
  element.focus({preventScroll: true});
}

function troubles({problems, loads, digest, tests, failingBelow}) {
  return [
    problems.length > 0 && card(loads ? 'The pack has problems' : 'The pack doesn’t load', badge(plural(problems.length, 'problem'), 'bad'),
      problemList(problems)),
    !loads && note('plain', digest && 'Below is the last version that loaded. ', 'This page follows the folder, so fix the files and it will catch up.'),
    failed(tests).length > 0 && card('Tests fail', badge(plural(failed(tests).length, 'test'), 'bad'), failureList(tests)),
    failingBelow.length > 0 && card('An inherited layer fails its own tests', badge(plural(failingBelow.length, 'test'), 'bad'), failureList(failingBelow)),
  ];
}

const bundleNotes = notes => Object.keys(notes).length > 0 && card('The bundle’s notes', null, h('div.body', pairs(notes)));

function figures(pack, showOwn) {
  const all = allRules();
  const rules = all.filter(rule => !rule.disabled);
  const own = rules.filter(rule => !rule.at.layer);
  const tested = own.filter(rule => rule.tests).length;
  const failures = failed(pack.tests).length;
  return h('div.figures',
    figure('Pack', pack.name, [pack.embedded && 'embedded in the binary', pack.bundle && 'a bundle', pack.extends.length && `extends ${pack.extends.join(' → ')}`,
      pack.baseline && `under the final rules of ${pack.baseline}`]
      .filter(Boolean).join(', ') || 'stands alone'),
    figure('Rules', number(rules.length), pack.extends.length
      ? [button(`${own.length} own`, showOwn, {class: 'link'}), `, ${own.filter(rule => rule.replaces).length} replacing, ${all.length - rules.length} disabled`]
      : `at ${plural(pack.points.filter(point => point.rules.length).length, 'decision point')}`),
    pack.testsUnread ? figure('Tests', pack.tests.length ? `${number(pack.tests.length)}+` : '?', 'some can’t be read')
      : figure('Tests', number(pack.tests.length), failures ? `${failures} failing` : pack.tests.length ? 'all pass' : 'copy one from Try'),
    pack.testsUnread ? figure('Coverage', '?', 'unknown until every test can be read')
      : figure('Coverage', own.length ? `${Math.floor(100 * tested / own.length)}%` : '–',
        own.length ? `of its own rules fired by a test: ${tested} of ${own.length}` : 'it has no rules of its own'));
}

function pointSection(point, rules, lets, narrowed, asked) {
  const positions = new Map(point.rules.map((rule, i) => [rule, i + 1]));
  const first = Math.max(pageSize, rules.findIndex(rule => rule.id === asked) + 1);
  return h('section.card', h('header', h('h2', point.name), badge(point.combine),
    point.finalIn && badge(`final in ${point.finalIn}`, 'blue', 'No later layer decides here, even if no rule fires.'), h('p.muted', point.doc)),
    lets.length > 0 && h('details.lets', {'data-key': `lets ${point.name}${narrowed ? ' found' : ''}`, open: Boolean(narrowed)},
      h('summary', plural(lets.length, 'named expression')), definitions(lets)),
    rules.length ? paged(point.name, rules, first, some => h('ol.rules', some.map(rule => ruleItem(rule, positions.get(rule)))))
      : !narrowed && h('p.body.muted', 'No rules.'));
}

function ruleItem(rule, position) {
  const outcome = ['then', 'pick', 'add'].find(key => rule[key]);
  return h(`li.rule${rule.disabled ? '.disabled' : ''}`, {'data-key': `rule ${rule.id}`},
    h('span.position', !rule.disabled && position),
    h('div',
      h('div.row',
        h('h3.rule-id', rule.id), marks(rule), h('span.spacer'), !rule.implied && sourceLink(rule.at),
        isEditable(rule) && h('a.action', {href: href('draft', {rule: rule.id}), 'aria-label': `Edit ${rule.id}`}, rule.at.layer ? 'Replace' : 'Edit')),
      rule.description && h('p', rule.description),
      waivers(rule),
      h('dl.clauses',
        h('dt', rule.rego ? 'rego' : 'when'),
        h('dd', rule.when || rule.rego ? code(rule.when ?? rule.rego) : h('span.muted', 'always'),
          rule.bodies.map(body => h('div.rego', code(body.text), sourceLink(body.at)))),
        h('dt', outcome), h('dd', code(rule[outcome])))));
}

/** A rule with dates that replaces another stands in for it only while it is in force. */
function waivers(rule) {
  const waived = rule.replaces ? allRules().filter(other => other.waivedBy.includes(rule.id)) : [];
  return [
    waived.map(other => h('p.muted.waiver', 'Stands in for ', ruleLink(other.id), ', which applies whenever this rule is not in force.')),
    rule.waivedBy.map(id => h('p.muted.waiver', 'Applies only while ', ruleLink(id), ' is not in force.')),
  ];
}

function marks(rule) {
  return [
    standing({...rule, layer: !rule.implied && rule.at.layer}),
    dates(rule),
    rule.replaces && badge('replaces the inherited rule', 'violet'),
    rule.hidden && badge('never reached', 'warn', 'Another rule always gets ahead of it.'),
    rule.implied && badge('implied', 'plain', 'The pack has no file for this point, so this rule is supplied.'),
    isWaived(rule) && badge('waived today', 'warn'),
    rule.disabled ? badge('disabled', 'bad')
      : rule.tests ? badge(plural(rule.tests, 'test'), 'good')
      : !rule.at.layer && !state.pack.testsUnread && badge('no test', 'warn'),
  ];
}

const past = time => new Date(time) <= new Date();

const isWaived = rule => rule.waivedBy.length > 0 && allRules().some(({id, enforceFrom, until}) =>
  rule.waivedBy.includes(id) && (!enforceFrom || past(enforceFrom)) && !(until && past(until)));

function dates({enforceFrom, until}) {
  // A rule that is written to last until a date stops at the midnight after it.
  const last = until && (dateOf(until).includes(':') ? `${dateOf(until)} UTC` : timeOf(new Date(until) - 1).slice(0, 10));
  return [
    enforceFrom && (past(enforceFrom) ? badge(`holds since ${dateOf(enforceFrom)}`) : badge(`warns, and holds from ${dateOf(enforceFrom)}`, 'warn')),
    until && (past(until) ? badge(`ended ${last}`, 'bad') : badge(`until ${last}`, 'warn')),
  ];
}
