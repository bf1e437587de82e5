// The Label view: turns of the log and of saved conversations, least certain first, labelled by one key each for `fit` and `score`.
import {latest, post} from './api.js';
import {fill, h, save} from './dom.js';
import {noDecisions} from './log.js';
import {unmarked} from './marks.js';
import {state} from './state.js';
import {shared, stored} from './storage.js';
import {badge, button, card, empty, failure, noPack, note, number, plural, sentence, timeOf} from './widgets.js';

const choices = [
  {key: '1', label: 'simple', name: 'Simple', tone: 'blue', meaning: 'The cheaper model would do it well.'},
  {key: '2', label: 'complex', name: 'Complex', tone: 'violet', meaning: 'It needs the stronger model.'},
  {key: '3', label: 'same', name: 'Only goes on', tone: 'good', meaning: 'It approves, or says to carry on.'},
  {key: '4', label: 'either', name: 'Either', tone: 'plain', meaning: 'A tiny routine step; either model is right.'},
];
const stages = [{key: 'f', value: 'failure', name: 'Failed'}, {key: 'w', value: 'success', name: 'Went well'}];

/** More turns are fetched when this few are left, so that no key has to wait. */
const refillAt = 4;

export function labelView(root) {
  // Labels hold no text, and can be hours of work, so they outlast the tab. A skipped turn has no label.
  const store = shared('labels');
  const done = () => store.read() ?? [];
  const isDone = ({id}) => done().some(each => each.id === id);
  // A tab only ever adds to the labels, but for undoing those that it gave itself.
  const given = stored('labelled here');
  const undoable = () => { const ids = new Set(given.read()); return done().filter(({id}) => ids.has(id)); };
  let turns = [], left = 0, lastStage, loaded = false, unread;
  const [shown, keys, progress, trouble] = [h('div.stack'), h('div.stack.close.body'), h('div.stack'), h('div.stack')];
  const panel = h('aside.stack', h('section.card', h('header', h('h2', 'What does the latest message need?')), keys), progress, trouble);
  const page = h('div.label', shown, panel);
  const run = latest(page, error => fill(trouble, failure(error)));
  root.append(page);

  const shortcuts = new Map([
    ...choices.map(({key, label}) => [key, () => give(label)]),
    ...stages.map(({key, value}) => [key, () => markStage(value)]),
    ['s', () => give()], ['u', undo],
  ]);
  addEventListener('keydown', event => {
    const act = shortcuts.get(event.key.toLowerCase());
    if (root.hidden || !act || event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.target.closest('input, textarea')) return;
    event.preventDefault();
    act();
  });
  addEventListener('storage', () => { // another tab has changed the labels
    if (turns[0] && isDone(turns[0])) lastStage = undefined;
    turns = turns.filter(turn => !isDone(turn));
    if (!root.hidden) show();
  });

  const hasStage = turn => turn?.followsStage;

  function give(label) {
    if (!turns.length) return;
    const {id} = turns.shift();
    if (!isDone({id})) {
      store.write([...done(), {id, label, lastStage: label && lastStage}]);
      given.write([...given.read() ?? [], id]);
    }
    [left, lastStage] = [left - 1, undefined];
    draw();
    scrollTo(0, 0);
    if (turns.length <= refillAt) fetchTurns();
  }

  function markStage(value) {
    if (!hasStage(turns[0])) return;
    lastStage = lastStage === value ? undefined : value;
    drawKeys();
  }

  function undo() {
    const last = undoable().at(-1);
    if (!last) return;
    store.write(done().filter(({id}) => id !== last.id));
    given.write(given.read().filter(id => id !== last.id));
    [turns, lastStage] = [[], last.lastStage];
    fetchTurns(last.id);
  }

  /** The turn on show stays first, even if a less certain one has been logged since. */
  function fetchTurns(first = turns[0]?.id) {
    run(async signal => {
      const queue = await post('label/turns', {done: done().map(({id}) => id), first}, signal);
      const finished = new Set(done().map(({id}) => id));
      const fresh = queue.turns.filter(({id}) => !finished.has(id));
      const current = turns[0];
      turns = current ? [current, ...fresh.filter(({id}) => id !== current.id)] : fresh;
      [left, loaded, unread] = [queue.left - (queue.turns.length - fresh.length), true, queue.note];
      if (trouble.querySelector('[role=alert]')) fill(trouble);
      if (current) drawProgress();
      else draw();
    });
  }

  async function download() {
    try {
      const {text, missing, needs} = await post('label/rows', done().filter(({label}) => label));
      if (text) save('labels.jsonl', text);
      fill(trouble, missing > 0 && note('warn', `${plural(missing, 'label')} could not be given, since the turn is no longer there to read.`),
        needs.length > 0 && note('warn', `The pack requires ${needs.join(' and ')}, which some rows lack. Give `, h('code', 'fit'), ' and ', h('code', 'score'), ' a value: ',
          h('code', needs.map(name => `--context ${name}=VALUE`).join(' ')), '. To have a fact in the log, declare it with ', h('code', 'logged: true'), '.'));
    } catch (error) {
      fill(trouble, failure(error));
    }
  }

  function forget(keep) {
    store.write(done().filter(keep));
    fetchTurns();
  }

  const keyed = (key, children, attributes) =>
    button([h('kbd', key.toUpperCase()), children], shortcuts.get(key), {'aria-keyshortcuts': key, 'data-key': key, ...attributes});

  function drawKeys() {
    const disabled = !turns.length;
    fill(keys,
      h('div.choices', choices.map(({key, name, tone, meaning}) => keyed(key, h('span', h('strong', name), h('span.muted', meaning)), {class: `choice ${tone}`, disabled}))),
      h('div.row.tight', h('span.muted.asks', 'First, if you can tell: how did the last stage go?'),
        stages.map(({key, value, name}) => keyed(key, name, {'aria-pressed': String(lastStage === value), disabled: !hasStage(turns[0])}))),
      h('div.row.tight', keyed('s', 'Skip', {disabled}), keyed('u', 'Undo', {disabled: !undoable().length})));
  }

  function drawProgress() {
    const all = done(), labelled = all.filter(({label}) => label), skipped = all.length - labelled.length;
    const last = all.at(-1) && (choices.find(({label}) => label === all.at(-1).label)?.name ?? 'skipped');
    fill(progress, card(`${number(labelled.length)} labelled`, [h('span.spacer'), h('span.muted', `${number(left)} to go`)],
      h('div.body.stack.close',
        h('div.row.tight', choices.map(({label, name, tone}) => badge(`${name} ${number(labelled.filter(each => each.label === label).length)}`, tone))),
        last && h('p.muted', {role: 'status'}, `The last was: ${last.toLowerCase()}.`),
        h('div.row.tight', button('Download labels', download, {class: 'main', disabled: !labelled.length, 'data-key': 'download'}),
          skipped > 0 && button(`Bring back ${number(skipped)} skipped`, () => forget(({label}) => label), {class: 'quiet'}),
          all.length > 0 && button('Clear', () => confirm('Forget every label that this browser holds?') && forget(() => false), {class: 'quiet'})),
        h('p.muted.small', 'The file holds the conversations’ text, for ', h('code', 'fit'), ' and ', h('code', 'score'), '.'))));
  }

  function nothingToLabel() {
    if (!state.pack.digest) return noPack();
    if (state.history) return !loaded ? empty('Reading the saved conversations…') : left === 0 && empty('Nothing is left to label', 'Start the console again to read newer conversations.');
    const sources = ['Start the console with ', h('code', '--history FOLDER'), ' to label the conversations that your harness has saved, or with the ', h('code', '--log FILE'), ' of ', h('code', 'signalbox serve --log-capture'), '.'];
    if (!state.log.name) return empty('No turns to label', sources);
    return noDecisions(state.log) ?? (loaded && left === 0 && (done().length
      ? empty('Nothing is left to label', 'New turns will appear here as they are logged.')
      : empty('The log holds no turn’s text', sources)));
  }

  const turnCard = ({source, time, tools, failedTools, said}) => card(source ? `A turn from ${source}` : 'A turn from the log',
    [time > 0 && h('span.muted', `${timeOf(time)} UTC`), h('span.spacer'),
      tools > 0 && badge(`last round: ${plural(tools, 'tool call')}${failedTools ? `, ${failedTools} failed` : ''}`, failedTools ? 'bad' : 'plain')],
    said.length > 1 && h('div.earlier', unmarked(said.slice(0, -1))), h('div.asked', unmarked(said.slice(-1))));

  function draw() {
    const [turn] = turns;
    panel.hidden = !turn && !done().length;
    fill(shown, unread && note('warn', sentence(unread)), turn ? turnCard(turn) : nothingToLabel());
    shown.querySelector('.earlier .turns')?.scrollTo(0, 1e6);
    drawKeys();
    drawProgress();
  }

  function show() {
    draw();
    if (state.pack.digest && (state.log.name || state.history)) fetchTurns();
  }

  return {show, packChanged: show, logChanged: () => turns.length || page.ariaBusy === 'true' || show()};
}
