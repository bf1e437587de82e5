// The Decisions view: charts of a log that filter its list. The filter is in the address.
import {get, latest} from './api.js';
import {barChart, timelineChart, withMore} from './charts.js';
import {fill, h} from './dom.js';
import {recordDialog} from './record.js';
import {state} from './state.js';
import {badge, card, empty, failure, href, note, number, plural, ruleLink, sentence, shortDigest, timeOf, toneOf} from './widgets.js';

const tagKinds = ['outcome', 'hold', 'rule', 'shadow', 'pack'];

export function decisionsView(root) {
  let params, opened, epoch, waiting;
  const page = h('div.stack');
  const dialog = recordDialog(() => {
    // This comes a moment after the closing, and the address may have moved on by then.
    const stayed = location.hash === opened;
    params.delete('line');
    if (stayed) history.replaceState(null, '', href('decisions', params));
  });
  const run = latest(page, error => fill(page, failure(error)));
  root.append(page, dialog.element);

  /** The address with some of the filter changed; null removes a part. */
  function linkWith(changes) {
    const next = new URLSearchParams(params);
    for (const [name, value] of Object.entries({before: null, line: null, ...changes})) {
      if (value === null) next.delete(name);
      else next.set(name, value);
    }
    return href('decisions', next);
  }

  const toggle = kind => name => {
    const chosen = params.get(kind) === name;
    return {href: linkWith({[kind]: chosen ? null : name}), 'aria-current': chosen && 'true', 'data-key': `${kind} ${name}`};
  };

  function filters() {
    const chip = (label, changes) => h('a.badge.blue', {href: linkWith(changes), 'aria-label': `Remove the filter ${label}`}, `${label} ×`);
    const chips = tagKinds.filter(kind => params.has(kind))
      .map(kind => chip(`${kind}: ${kind === 'pack' ? shortDigest(params.get(kind)) : params.get(kind)}`, {[kind]: null}));
    if (params.has('from')) chips.push(chip(`${timeOf(+params.get('from'))} to ${timeOf(+params.get('to'))}`, {from: null, to: null}));
    return chips.length > 0 && [chips, h('a.action', {href: '#decisions'}, 'Clear')];
  }

  function charts({timeline, counts, unfired}) {
    const chart = (kind, title, tone, none) => card(title, null, counts[kind] ? barChart(kind, counts[kind], tone, toggle(kind)) : h('p.body.muted', none));
    return [
      card('Outcomes over time', [h('span.spacer'), h('span.row', counts.outcome.map(({name, count}) =>
        h(`a.key.${toneOf(name)}`, toggle('outcome')(name), name, h('span.muted', number(count)))))],
      timelineChart(timeline, (from, to) => linkWith({from, to}))),
      h('div.charts',
        chart('hold', 'Commonest holds', 'warn', 'None of these was held.'),
        chart('rule', 'Commonest rules', 'blue', 'No rule fired in these.'),
        chart('shadow', 'Shadow disagreements', 'violet', ['None. They are logged under ', h('code', 'serve --shadow PACK'), '.']),
        card('Rules that never fire', h('span.muted', 'in the whole log'), unfired.length
          ? h('div.bars.unfired', withMore('unfired', unfired.map(ruleLink), 8))
          : h('p.body.muted', state.pack.digest ? 'Every rule of the pack has fired.' : 'The pack doesn’t load.'))),
    ];
  }

  function list({page: rows, matched, newer}) {
    const older = matched - newer - rows.length;
    const row = r => h('a.decision', {href: linkWith({before: params.get('before'), line: r.line}), 'data-key': `line ${r.line}`},
      h('time.muted', timeOf(r.time)), h('span', badge(r.outcome, toneOf(r.outcome))), h('span.gist', gist(r)),
      h('span', r.shadow && badge('shadow differs', 'violet', r.shadow.transition)));
    return card('Decisions', [
      h('span.muted', `${number(newer + 1)}–${number(newer + rows.length)} of ${number(matched)}, newest first`), h('span.spacer'),
      newer > 0 && h('a.action', {href: linkWith({}), 'data-key': 'newest'}, 'Newest'),
      older > 0 && rows.length > 0 && h('a.action', {href: linkWith({before: rows.at(-1).line}), 'data-key': 'older'}, 'Older'),
    ], rows.map(row));
  }

  function render(selection) {
    const {log, matched, counts} = selection;
    if (!log.name) return empty('No decision log', 'Run ', h('code', 'signalbox serve --log FILE'), ', then start the console with the same ', h('code', '--log FILE'), '.');
    if (!log.decisions) {
      return log.error ? empty('Waiting for the log', sentence(log.error))
        : log.percent < 100 ? empty('Reading the log…', log.name)
        : empty('No decisions yet', log.skipped ? `None of the ${plural(log.skipped, 'line')} of ${log.name} is a log record.` : `They will appear here as they are written to ${log.name}.`);
    }
    const others = counts.pack?.filter(({name}) => name !== state.pack.digest).reduce((sum, {count}) => sum + count, 0);
    return [
      h('div.row.log-head', h('h1', log.name),
        h('span.muted', [plural(log.decisions, 'decision'), log.skipped && `${plural(log.skipped, 'unreadable line')}`,
          others && `${number(others)} of those shown made by another pack`].filter(Boolean).join(' · ')),
        log.percent < 100 && badge(`reading: ${log.percent}%`, 'blue'), h('span.spacer'), filters()),
      log.error && note('warn', sentence(log.error)),
      matched ? [charts(selection), list(selection)] : empty('No decision matches', 'Remove a filter to see more.'),
    ];
  }

  function refresh() {
    run(async signal => {
      const selection = await get('log', params, signal);
      if (epoch && epoch !== selection.log.epoch) dialog.close(); // its line was one of another file
      epoch = selection.log.epoch;
      fill(page, render(selection));
    });
  }

  function show(given) {
    [params, opened] = [given, location.hash];
    if (params.has('line')) dialog.open(params.get('line'));
    else dialog.close();
    refresh();
  }

  /** Waits its turn, so that a growing log can't keep aborting a slow answer. */
  function logChanged() {
    clearTimeout(waiting);
    if (page.ariaBusy === 'true') waiting = setTimeout(logChanged, 200);
    else refresh();
  }

  return {show, packChanged: refresh, logChanged};
}

function gist({answer, error, fired}) {
  const a = answer ?? {};
  const route = a.route && `${a.taskClass} on ${a.route.model}`;
  const score = a.assessment && `last stage ${a.assessment.score?.toFixed(2)}`;
  return [[route, a.category, a.branch_id, score].filter(Boolean).join(' · '), ' ',
    h('span.muted', error ?? (a.reasons ?? fired).join(', '))];
}
