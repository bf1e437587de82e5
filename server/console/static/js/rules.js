// The Rules view: each decision point in order, then the params and word lists.
import {fill, h} from './dom.js';
import {state} from './state.js';
import {code} from './syntax.js';
import {badge, card, empty, failed, failureList, href, note, number, plural, problemList, select, sourceLink} from './widgets.js';

const kinds = {
  'All rules': () => true,
  'This pack’s own': rule => !rule.inherited,
  'Replaced or disabled': rule => rule.replaces || rule.disabled,
  'Not fired by a test': rule => !rule.tests && !rule.disabled,
};

export function rulesView(root) {
  let kind = 'All rules';
  const search = h('input', {type: 'search', placeholder: 'Search rules and words', 'aria-label': 'Search', oninput: render});
  const kindPicker = select(Object.keys(kinds), kind, chosen => { kind = chosen; render(); }, {'aria-label': 'Show'});
  const [summary, contents, sections] = [h('div.stack'), h('nav.contents', {'aria-label': 'Contents'}), h('div.stack')];
  const body = h('div.with-sidebar', h('aside', search, kindPicker, contents), sections);
  root.append(h('div.stack', summary, body));

  function render() {
    const {pack} = state;
    const sought = search.value.trim().toLowerCase();
    const has = (...texts) => texts.flat().some(text => text?.toLowerCase().includes(sought));
    const everything = kind === 'All rules';
    const shown = [];
    const add = (name, items, section) => {
      if (items.length || everything && !sought) shown.push({name, count: items.length, element: section(items)});
    };
    for (const point of pack.points) {
      const rules = point.rules.filter(r => kinds[kind](r) && has(r.id, r.description, r.when, r.rego, r.then, r.pick, r.add));
      add(point.name, rules, () => pointSection(point, rules));
    }
    if (everything) {
      add('Params', pack.params.filter(param => has(param.name)), paramSection);
      add('Word lists', pack.lists.filter(list => has(list.name, list.description, list.phrases)), listSection);
    }
    body.hidden = !pack.digest;
    fill(summary, troubles(pack), pack.digest && figures(pack));
    fill(contents, shown.map(({name, count, element}) =>
      h('button', {type: 'button', 'data-key': name, onclick: () => reveal(element)}, h('span', name), h('span.muted', count))));
    fill(sections, shown.length ? shown.map(section => section.element) : empty('Nothing matches', 'Try other words, or show all rules.'));
  }

  function show(params) {
    const id = params.get('rule');
    if (id) [search.value, kindPicker.value, kind] = ['', 'All rules', 'All rules'];
    render();
    const rule = id && [...root.querySelectorAll('.rule')].find(element => element.dataset.key === `rule ${id}`);
    if (rule) reveal(rule);
  }

  return {show, packChanged: render};
}

function reveal(element) {
  element.tabIndex = -1;
  element.scrollIntoView();
  element.focus({preventScroll: true});
}

function troubles({problems, loads, digest, tests}) {
  return [
    problems.length > 0 && card(loads ? 'The pack has problems' : 'The pack doesn’t load', badge(plural(problems.length, 'problem'), 'bad'),
      problemList(problems)),
    !loads && note('plain', digest && 'Below is the last version that loaded. ', 'This page follows the folder, so fix the files and it will catch up.'),
    failed(tests).length > 0 && card('Tests fail', badge(plural(failed(tests).length, 'test'), 'bad'), failureList(tests)),
  ];
}

function figures(pack) {
  const all = pack.points.flatMap(point => point.rules);
  const rules = all.filter(rule => !rule.disabled);
  const own = rules.filter(rule => !rule.inherited);
  const tested = own.filter(rule => rule.tests).length;
  const failures = failed(pack.tests).length;
  const figure = (label, value, detail) => h('div.card.figure', h('span.muted', label), h('strong', value), h('span.muted', detail));
  return h('div.figures',
    figure('Pack', pack.name, pack.embedded ? 'embedded in the binary' : pack.extends ? 'extends the default pack' : 'stands alone'),
    figure('Rules', number(rules.length), pack.extends
      ? `${own.length} own, ${own.filter(rule => rule.replaces).length} replacing, ${all.length - rules.length} disabled`
      : `at ${plural(pack.points.filter(point => point.rules.length).length, 'decision point')}`),
    figure('Tests', number(pack.tests.length), failures ? `${failures} failing` : pack.tests.length ? 'all pass' : 'copy one from Try'),
    figure('Coverage', own.length ? `${Math.floor(100 * tested / own.length)}%` : '–', `${tested} of its ${plural(own.length, 'rule')} fired by a test`));
}

function pointSection(point, rules) {
  return h('section.card', h('header', h('h2', point.name), badge(point.combine), h('p.muted', point.doc)),
    point.lets.length > 0 && h('details.lets', {'data-key': `lets ${point.name}`},
      h('summary', plural(point.lets.length, 'named expression')), definitions(point.lets)),
    rules.length ? h('ol.rules', rules.map(rule => ruleItem(rule, point.rules.indexOf(rule) + 1))) : h('p.body.muted', 'No rules.'));
}

function ruleItem(rule, position) {
  const outcome = ['then', 'pick', 'add'].find(key => rule[key]);
  return h(`li.rule${rule.disabled ? '.disabled' : ''}`, {'data-key': `rule ${rule.id}`},
    h('span.position', !rule.disabled && position),
    h('div',
      h('div.row',
        h('h3.rule-id', rule.id), marks(rule), h('span.spacer'), sourceLink(rule.at),
        !rule.disabled && h('a.action', {href: href('draft', {rule: rule.id}), 'aria-label': `Edit ${rule.id}`}, rule.inherited ? 'Replace' : 'Edit')),
      rule.description && h('p', rule.description),
      h('dl.clauses',
        h('dt', rule.rego ? 'rego' : 'when'),
        h('dd', rule.when || rule.rego ? code(rule.when ?? rule.rego) : h('span.muted', 'always'),
          rule.bodies.map(body => h('div.rego', code(body.text), sourceLink(body.at)))),
        h('dt', outcome), h('dd', code(rule[outcome])))));
}

function marks(rule) {
  return [
    rule.inherited && badge('inherited'),
    rule.replaces && badge('replaces the default', 'violet'),
    rule.hidden && badge('never reached', 'warn', 'One of this pack’s rules always gets ahead of it.'),
    rule.disabled ? badge('disabled', 'bad')
      : rule.tests ? badge(plural(rule.tests, 'test'), 'good')
      : !rule.inherited && badge('no test', 'warn'),
  ];
}

const definitions = items => h('dl.definitions', items.map(({name, text, at}) =>
  h('div', h('dt.rule-id', name), h('dd', code(text)), h('dd', sourceLink(at)))));

const paramSection = params =>
  card('Params', h('p.muted', 'Constants that rules read as params.NAME.'), params.length ? definitions(params) : h('p.body.muted', 'No params.'));

const listSection = lists =>
  card('Word lists', h('p.muted', 'Phrases whose matches rules can count.'), lists.length ? lists.map(list =>
    h('details.word-list', {'data-key': `list ${list.name}`},
      h('summary', h('span.rule-id', list.name), h('span.muted', list.description), h('span.muted', plural(list.phrases.length, 'phrase'))),
      h('p', list.phrases.join(' · ')), sourceLink(list.at))) : h('p.body.muted', 'No word lists.'));
