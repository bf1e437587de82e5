// One logged decision, in a dialog: replayed if its record allows, and otherwise just as it was logged.
import {get, latest} from './api.js';
import {fill, h} from './dom.js';
import {explanationOf, verdict} from './explanation.js';
import {responsible} from './impact.js';
import {state} from './state.js';
import {button, card, failure, note, number, ruleLink, shortDigest, timeOf} from './widgets.js';

export function recordDialog(onclose) {
  const [title, body] = [h('h2', {id: 'record-title'}), h('div.stack.result')];
  const close = () => element.close();
  const element = h('dialog.record', {
    'aria-labelledby': 'record-title',
    onclose: () => element.open || onclose(),
    onclick: event => event.target === element && close(),
  }, h('div', h('header.row', title, h('span.spacer'), button('Close', close)), body));
  const run = latest(body, error => fill(body, failure(error)));

  function open(line) {
    fill(title, `The decision on line ${number(Number(line))}`);
    fill(body);
    if (!element.open) element.showModal();
    run(async signal => fill(body, recordOf(await get('log/line', {line}, signal))));
  }

  return {element, open, close};
}

const descriptionOf = id => state.pack.points.flatMap(point => point.rules).find(rule => rule.id === id)?.description;

function recordOf({logged, explanation, whyNot, samePack, agrees}) {
  const asLogged = () => [
    verdict(logged),
    card('Rules that fired, as logged', null, logged.fired.length
      ? logged.fired.map(id => h('div.body.row', ruleLink(id), samePack && h('span.muted', descriptionOf(id))))
      : h('p.body.muted', 'None.')),
  ];
  const pack = samePack ? 'the pack that decided it' : 'the current pack, which is not the one that decided it';
  return [
    h('p.muted', `${timeOf(logged.time)} UTC · id ${logged.id} · pack ${shortDigest(logged.digest)}`, logged.policy && ` · policy ${logged.policy}`),
    logged.shadow && card('The shadow pack disagreed', h('span.muted', logged.shadow.transition),
      h('div.body.row', logged.shadow.rules.map(responsible)),
      h('pre.patch', h('span.removed', `− ${logged.shadow.before}`), h('span.added', `+ ${logged.shadow.after}`))),
    !explanation ? [note('warn', `This decision can’t be replayed: ${whyNot}. What follows is only what was logged.`), asLogged()]
      : agrees ? [note('plain', `Replayed with ${pack}. The answer and the rules that fire are those in the log.`), explanationOf(explanation)]
      : [asLogged(), note('warn', `Replayed with ${pack}, it falls differently:`), explanationOf(explanation)],
  ];
}
