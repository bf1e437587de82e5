// The Report view: what `signalbox report` says of the log, as charts.
import {get, latest} from './api.js';
import {percent, shareChart} from './charts.js';
import {fill, h} from './dom.js';
import {chips, linkWith, logTrouble, noDecisions} from './log.js';
import {state} from './state.js';
import {button, card, empty, failure, figure, labelled, note, number, paged, plural, ruleLink, timeOf, toneOf} from './widgets.js';

const day = 864e5;

export function reportView(root) {
  // A report reads the whole log, so it is made again only when asked.
  let params, counted;
  const bound = (name, shift) => h('input', {type: 'date', min: '2000-01-01', max: '9999-12-31', onchange({target}) {
    if (!target.validity.valid) return; // the year is still being typed
    location.hash = linkWith('report', params, {[name]: target.value ? target.valueAsNumber + shift : null});
  }});
  const [from, to] = [bound('from', 0), bound('to', day)];
  const update = button('', () => { refresh(); from.focus(); }, {class: 'newer', hidden: true});
  const [about, filters, trouble, body] = [h('span.muted'), h('div.row'), h('div.stack.trouble'), h('div.stack.result')];
  const head = h('div.row.report-head', h('h1', 'Report'), about, h('span.spacer'), update, labelled('From', from), labelled('To', to));
  const run = latest(body, error => {
    [counted, about.textContent] = [0, ''];
    fill(body, failure(error));
  });
  root.append(h('div.stack', head, filters, trouble, body));

  function refresh() {
    const {log} = state;
    [counted, update.hidden, head.hidden] = [log.starting ? 0 : log.decisions, true, !log.decisions];
    fill(filters, chips('report', params));
    showTrouble();
    if (log.starting || !log.decisions) return run(() => fill(body, noDecisions({...log, decisions: 0})));
    about.textContent = `summing up ${log.name}…`;
    run(async signal => {
      const report = await get('report', params, signal);
      about.textContent = report.decisions ? `${plural(report.decisions, 'decision')}, ${timeOf(report.from)} to ${timeOf(report.to)} UTC` : '';
      fill(body, report.decisions ? [packChoice(report.packs, params), sections(report)] : empty('No decision matches', 'Choose a longer period, or remove a filter.'));
    });
  }

  const showTrouble = () => fill(trouble, state.log.decisions > 0 && logTrouble(state.log));

  function show(given) {
    params = given;
    from.valueAsNumber = parseInt(params.get('from'));
    to.valueAsNumber = parseInt(params.get('to')) - 1;
    refresh();
  }

  function logChanged() {
    if (!counted) return refresh();
    showTrouble();
    [update.hidden, update.textContent] = [state.log.decisions === counted, 'Count newer decisions'];
  }

  return {show, logChanged};
}

const chart = (title, shares, options = {}) =>
  shares.some(share => share.of) && card(title, options.about && h('p.muted', options.about), shareChart(title, shares, options));

const section = (title, about, ...cards) => h('section.stack', h('div.row.section-head', h('h2', title), h('span.muted', about)), cards);

/** Packs get different work, so their sum can hide what is true of each. */
const packChoice = (packs, params) => packs.length > 1 && !params.has('pack') && note('plain', `This adds up ${plural(packs.length, 'pack')}. See one alone: `,
  packs.map(({name, servedAs}, i) => [i > 0 && ', ', h('a', {href: linkWith('report', params, {pack: servedAs})}, name)]), '.');

const sections = ({routing, launches, branch, judge, shadow, packs, unreadable, refused}) => [
  unreadable > 0 && note('plain', `${plural(unreadable, 'unreadable line')} could not be counted.`),
  refused > 0 && note('warn', `The service refused ${plural(refused, 'request')}, since it could not log them.`),
  routing && holdSection('Routing', 'held', routing),
  launches && holdSection('Launches', 'denied', launches),
  branch && branchSection(branch),
  judge && judgeSection(judge),
  section('Packs', null, h('div.charts', chart('Shadow disagreements with the main pack', shadow, {tone: () => 'violet'}), packs.map(neverFired))),
  [...branch?.thresholds.primary ?? [], ...judge?.disagreed ?? []].some(share => share.sampled) &&
    h('p.muted', 'A line across a bar is the 95% interval of a sample. Every other count is exact.'),
];

function holdSection(title, verb, {decisions, outcomes, holds, warnings, packs, contexts}) {
  const warn = () => 'warn';
  const reasons = slice => [...slice.holds.map(({name, count}) => `${name} ${number(count)}`),
    ...slice.warnings.map(({name, count}) => `${name} ${number(count)} (warned)`)].join(', ');
  const held = slices => slices.map(slice => ({...slice.held, name: slice.name, detail: reasons(slice)}));
  return section(title, plural(decisions, 'decision'), h('div.charts',
    chart('Outcomes', outcomes, {tone: toneOf}),
    chart(verb === 'held' ? 'Held for' : 'Denied for', holds, {tone: warn}),
    chart('Warned of', warnings, {tone: warn, about: `These will be ${verb} once their rules are enforced.`})),
  h('div.stack.across',
    packs.length > 1 && chart(`Share ${verb}, by pack`, held(packs), {tone: warn, first: 12}),
    chart(`Share ${verb}, by context`, held(contexts.filter(({name}) => !name.endsWith('=(others)')).sort((a, b) => b.decisions - a.decisions)), {tone: warn, first: 12})));
}

function branchSection({turns, outcomes, categories, changes, stages, difficulty, thresholds}) {
  const byGroup = name => name.includes('primary') ? 'violet' : 'blue';
  const badly = stages.map(({group, unscored, badly: share}) => ({...share, name: `run by ${group}`, detail: unscored > 0 && `${number(unscored)} more gave no evidence either way`}));
  return section('Branch choice', plural(turns, 'turn'), h('div.charts',
    chart('Groups', outcomes, {tone: toneOf}),
    chart('Stages that went badly', badly, {tone: () => 'bad', about: 'This is observation, not an experiment: the groups get different tasks, ' +
      'so a gap is not the effect of the model.'}),
    chart('Changed group within a stage', changes)),
  h('div.charts',
    categories.some(({name}) => !name.startsWith('smart_saving/')) && chart('Categories', categories, {tone: byGroup}),
    chart('Difficulty of at least', difficulty, {first: 20}),
    thresholds?.unknown ? card('Other thresholds', null, h('p.body.muted', `Unknown, since ${thresholds.unknown}.`))
      : thresholds && chart('Share on primary, if primaryFrom were', thresholds.primary, {tone: () => 'violet', first: 20,
        about: `From replaying a sample of turns under the latest rules of ${thresholds.pack}.`})));
}

function judgeSection({asked, results, disagreed, delay}) {
  const whole = shares => ({count: shares.reduce((sum, {count}) => sum + count, 0), of: shares[0]?.of ?? 0});
  const [all, failures] = [whole(asked), {...whole(results.filter(({name}) => name !== 'answered')), of: results[0].of}];
  return section('The judge', null,
    h('div.figures',
      figure('Asked about', percent(all), `${number(all.count)} of ${plural(all.of, 'turn')}`),
      figure('Gave no answer', percent(failures), `${number(failures.count)} of ${number(failures.of)}, so the rules decided`),
      figure('Median delay', delay ? `${number(delay.median)} ms` : '–', 'of the calls made'),
      figure('95% within', delay ? `${number(delay.p95)} ms` : '–', delay && `the slowest took ${number(delay.max)} ms`)),
    h('div.charts',
      chart('Asked by', asked),
      chart('What came of asking', results, {tone: name => name === 'answered' ? 'good' : 'bad'}),
      chart('Disagreed, when asked by', disagreed, {tone: () => 'violet'})));
}

const neverFired = ({name, digest, decisions, neverFired: ids, unknown}) => card(`Rules of ${name} that never fired`, h('span.muted', `in ${plural(decisions, 'decision')}`),
  unknown ? h('p.body.muted', `Unknown, since ${unknown}.`)
    : ids.length ? paged(`never ${name}`, ids, 12, some => h('div.body.row', some.map(id => digest === state.pack.digest ? ruleLink(id) : h('span.rule-id', id))))
    : h('p.body.muted', 'None.'));
