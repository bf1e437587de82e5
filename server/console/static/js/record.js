// One logged decision, in a dialog: replayed if its record allows, and otherwise just as it was logged.
import {latest, post} from './api.js';
import {fill, h} from './dom.js';
import {explanationOf, verdict} from './explanation.js';
import {beforeAndAfter, responsible} from './impact.js';
import {badge, button, card, failure, href, note, number, paged, pairs, ruleLink, sentence, shortDigest, timeOf, toneOf} from './widgets.js';

/** The dialog of a view, whose address names the decision as id. With edits, it replays under the draft. */
export function recordDialog(view, edits) {
  const [title, body] = [h('h2', {id: `${view}-record`}), h('div.stack.result')];
  let address, params;
  const close = () => element.close();
  const element = h('dialog.record', {'aria-labelledby': title.id, onclose: closed, onclick: event => event.target === element && close()},
    h('div', h('header.row', title, h('span.spacer'), button('Close', close)), body));
  const run = latest(body, error => fill(body, failure(error)));

  /** This comes a moment after the closing, and the address may have moved on by then. */
  function closed() {
    if (element.open || location.hash !== address) return;
    const opener = element.parentElement.querySelector(`[data-key="${CSS.escape(`id ${params.get('id')}`)}"]`);
    params.delete('id');
    history.replaceState(null, '', href(view, params));
    (opener ?? element.parentElement.querySelector('input, select'))?.focus();
  }

  function open(given) {
    [address, params] = [location.hash, given];
    const id = params.get('id');
    fill(title, 'Decision ', h('code', id));
    fill(body);
    if (!element.open) element.showModal();
    run(async signal => fill(body, recordOf(await post('log/decision', {id, edits: edits?.() ?? {}}, signal))));
  }

  return {element, open, close};
}

const packs = {
  own: 'the pack that decided it',
  kept: 'the pack of its day, which is kept beside the log',
  current: 'the current pack, which is not the one that decided it',
  draft: 'the draft',
};

function recordOf({logged, shadow, shadowDiffers, shadowUnknown, mended, explanation, whyNot, under, notes, agrees, since, elsewhere}) {
  const asLogged = () => [
    verdict(logged),
    card('Rules that fired, as logged', null, h('div.body.row', logged.fired.length ? logged.fired.map(ruleLink) : h('span.muted', 'None.'))),
  ];
  // A link would lead to this page's pack, as it is today.
  const explained = () => {
    const element = h('div.stack', explanationOf(explanation));
    if (elsewhere) for (const link of element.querySelectorAll('a')) link.removeAttribute('href');
    return element;
  };
  const {time, pack, digest, baseline, contract, codec, policy, requestId, traceparent, context = {}, judge} = logged;
  return [
    pairs({time: `${timeOf(time)} UTC`, pack, digest: shortDigest(digest), baseline: baseline && shortDigest(baseline),
      contract, codec: contract === 'branch' ? codec : undefined, policy, 'request id': requestId, traceparent,
      ...prefixed('context.', context), ...prefixed('bundle: ', notes)}),
    judge && judgeCard(judge),
    shadow && changeCard('The shadow pack disagreed', shadow, differences(shadowDiffers, shadowUnknown)),
    since && changeCard('The current pack would decide otherwise', since),
    !explanation ? [note('warn', `This decision can’t be replayed: ${whyNot}. What follows is only what was logged.`), asLogged()]
      : agrees ? [note('plain', `Replayed with ${packs[under]}. `, judge?.theirs ? 'This is the rules’ own answer, before the judge’s.' : 'The answer and the rules that fire are those in the log.'), explained()]
      : [asLogged(), note('warn', `Replayed with ${packs[under]}, it falls differently. `, mended && sentence(mended)), explained()],
  ];
}

const prefixed = (prefix, object) => Object.fromEntries(Object.entries(object).map(([name, value]) => [prefix + name, value]));

const differences = (list, unknown) => unknown ? h('p.body.muted', `What differs in that pack is unknown, since ${unknown}.`)
  : [h('p.body.muted', 'What differs in that pack:'), paged('shadow differences', list, 6, some => h('ul.notes', some.map(({kind, name, change, detail}) =>
    h('li.row', h('span.muted', kind), h('span.rule-id', name), h('span', detail ?? change)))))];

const changeCard = (title, change, more) => card(title, h('span.muted', change.transition),
  h('div.body.row', responsible(change)),
  beforeAndAfter(change), more);

const judgeFailures = {
  timeout: 'it did not answer in time',
  unreachable: 'it could not be reached',
  refused: 'it refused the request',
  invalid: 'its answer was not valid',
  busy: 'too many calls to it were under way',
  limited: 'that minute’s calls to it were spent',
  suspended: 'it had kept failing, and was left alone',
};

function judgeCard({asked, result, ms, rules, theirs}) {
  const choice = (who, {group, category, score}) => h('div.row', h('span.muted.who', who), badge(group, toneOf(group)), category,
    score !== undefined && h('span.muted', `last stage ${score.toFixed(2)}`));
  const agreed = theirs?.group === rules.group && theirs.category === rules.category;
  return card(theirs ? 'The judge decided' : 'The rules decided', [
    h('span.muted', asked === 'sample' ? 'this turn was drawn at random for the judge' : 'a rule asked for the judge'), h('span.spacer'),
    ms > 0 && h('span.muted', `${number(Math.round(ms))} ms`), theirs ? badge(agreed ? 'agreed' : 'disagreed', agreed ? 'good' : 'violet') : badge(result, 'bad'),
  ], h('div.body.stack.close', choice('The rules', rules), theirs ? choice('The judge', theirs) : h('p', `The judge gave no opinion: ${judgeFailures[result] ?? result}.`)));
}
