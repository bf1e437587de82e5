// The Decisions view: charts of a log that filter its list. The filter is in the address.
import {get, latest, whenStill} from './api.js';
import {barChart, timelineChart} from './charts.js';
import {fill, h} from './dom.js';
import {chips, linkWith, logTrouble, noDecisions, packName, toggle} from './log.js';
import {recordDialog} from './record.js';
import {state} from './state.js';
import {badge, button, card, empty, failure, href, number, paged, plural, ruleLink, timeOf, toneOf} from './widgets.js';

export function decisionsView(root) {
  // The list stays at the decision that was newest when it was drawn (pinned), so that rows don't move as the log grows.
  let params, pinned, listed;
  const sought = h('input', {type: 'search', placeholder: 'Find a decision by its id', 'aria-label': 'A decision’s id, or the caller’s request or trace id', spellcheck: 'false'});
  const search = h('form.find', {role: 'search', onsubmit: find}, sought, h('button', 'Find'));
  const [title, filters, overview, facets, rows, range] = [h('div.row'), h('div.row'), h('div.stack'), h('aside.facets'), h('div'), h('span.muted')];
  const newer = button('', showNewest, {class: 'small newer'});
  const older = h('span');
  const list = card('Decisions', [range, h('span.spacer'), newer, older], rows);
  const page = h('div.stack', h('div.row.log-head', title, h('span.spacer'), search), filters, overview, h('div.faceted', list, facets));
  const dialog = recordDialog('decisions');
  const run = latest(page, error => fill(overview, failure(error)));
  root.append(page, dialog.element);

  /** Lists the decisions with an id, and opens the one if there is only one. A whole header may be pasted. */
  function find(event) {
    event.preventDefault();
    const find = sought.value.trim();
    run(async signal => {
      const found = find ? (await get('log', {find}, signal)).page : [];
      const next = href('decisions', {...find && {find}, ...found.length === 1 && {id: found[0].id}});
      if (location.hash === next) refresh();
      else location.hash = next;
    });
  }

  function showNewest() {
    pinned = null;
    if (params.has('top')) location.hash = linkWith('decisions', params, {});
    else refresh();
    Object.assign(range, {tabIndex: -1}).focus();
  }

  const link = kind => toggle('decisions', params, kind);

  const timelineOf = ({timeline, counts}) => card('Outcomes over time',
    [h('span.spacer'), h('span.row', counts.outcome.map(({name, count}) => h(`a.key.${toneOf(name)}`, link('outcome')(name), name, h('span.muted', number(count)))))],
    timelineChart(timeline, (from, to) => linkWith('decisions', params, {from, to})));

  function facetsOf({counts, unfired}) {
    const chart = (kind, name, tone, label) => counts[kind] && card(name, null, barChart(kind, counts[kind], tone, link(kind), label));
    return [
      counts.pack.some(({name}) => name) && chart('pack', 'Packs', 'plain', packName),
      counts.contract.length > 1 && chart('contract', 'Contracts', 'plain'),
      chart('hold', counts.contract.some(({name}) => name === 'launch') ? 'Commonest holds and denials' : 'Commonest holds', 'warn'),
      chart('warning', 'Warnings', 'warn'),
      chart('judge', 'The judge', 'violet'),
      chart('shadow', 'Shadow disagreements', 'violet'),
      chart('context', 'Context', 'plain'),
      chart('rule', 'Commonest rules', 'blue'),
      unfired?.rules.length > 0 && card('Rules that never fire', h('span.muted', `in the ${plural(unfired.decisions, 'decision')} of ${unfired.pack}`),
        paged('unfired', unfired.rules, 5, some => h('div.bars.unfired', some.map(id => unfired.here ? ruleLink(id) : h('span.rule-id', id))))),
    ];
  }

  const rowOf = r => h('a.decision', {href: linkWith('decisions', params, {top: params.get('top'), id: r.id}), 'data-key': `id ${r.id}`},
    h('time.muted', timeOf(r.time)), h('span', badge(r.outcome, toneOf(r.outcome))), h('span.gist', gist(r)), h('span.row.tight', marks(r)));

  function drawList({page: shown, matched, newer: above, next, log}) {
    if (!log.starting) pinned = shown[0]?.id;
    list.hidden = !matched;
    range.textContent = `${number(above + 1)}–${number(above + shown.length)} of ${number(matched)}, newest first`;
    [newer.hidden, newer.textContent] = [!above, `Show ${number(above)} newer`];
    const drawn = JSON.stringify([linkWith('decisions', params, {top: params.get('top')}), shown, next]);
    if (drawn === listed) return;
    listed = drawn;
    fill(rows, shown.map(rowOf));
    fill(older, next && h('a.action', {href: linkWith('decisions', params, {top: next})}, 'Older'));
  }

  function draw(selection) {
    const {log, matched, counts} = selection;
    const others = counts.digest?.filter(({name}) => name !== state.pack.digest).reduce((sum, {count}) => sum + count, 0);
    search.hidden = !log.decisions;
    fill(title, log.decisions > 0 && [h('h1', log.name),
      h('span.muted', [plural(log.decisions, 'decision'), log.files > 1 && `in ${log.files} files`, log.skipped && `${plural(log.skipped, 'unreadable line')}`,
        others && `${number(others)} of those shown made by another pack or version`].filter(Boolean).join(' · ')),
      log.starting && badge('reading…', 'blue')]);
    fill(filters, chips('decisions', params));
    fill(facets, matched > 0 && facetsOf(selection));
    fill(overview, noDecisions(log) || [logTrouble(log), matched ? timelineOf(selection)
      : params.has('find') ? empty('No decision has this id', 'It may be in another replica’s log, or in a file that has been removed.')
      : empty('No decision matches', 'Remove a filter to see more.')]);
    drawList(selection);
  }

  function refresh() {
    run(async signal => draw(await get('log', {...pinned && {top: pinned}, ...Object.fromEntries(params)}, signal)));
  }

  function show(given) {
    const withoutId = each => linkWith('decisions', each, {top: each?.get('top')});
    if (withoutId(given) !== withoutId(params) || !given.has('id') && !dialog.element.open) pinned = null;
    params = given;
    sought.value = params.get('find') ?? '';
    if (params.has('id')) dialog.open(params);
    else dialog.close();
    refresh();
  }

  return {show, packChanged: refresh, logChanged: whenStill(page, refresh, [overview, facets])};
}

function gist({answer, error, fired, facts}) {
  const a = answer ?? {};
  const route = a.route && `${a.taskClass} on ${a.route.model}`;
  const score = a.assessment && `last stage ${a.assessment.score?.toFixed(2)}`;
  const launch = facts?.launch && `${facts.launch.agent ?? 'a subagent'} on ${facts.launch.model ?? 'an unknown model'}`;
  return [[route, launch, a.category, a.branch_id, score].filter(Boolean).join(' · '), ' ',
    h('span.muted', error ?? (a.reasons ?? fired).join(', '))];
}

const marks = ({warnings, judge, disagreement, pack, context = {}}) => [
  warnings && badge(plural(warnings.length, 'warning'), 'warn', warnings.join(', ')),
  judge && (judge.theirs ? badge('by the judge', 'violet') : badge(`judge: ${judge.result}`, 'bad')),
  disagreement && badge('shadow differs', 'violet', disagreement),
  Object.entries(context).filter(([, value]) => typeof value === 'string' && value !== pack).slice(0, 2).map(([name, value]) => h('span.muted.fact', {title: name}, value)),
  pack && badge(pack),
];
