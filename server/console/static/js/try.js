// The Try view: a request in a form or as text, decided again as it is typed.
import {get, latest, post} from './api.js';
import {fill, h} from './dom.js';
import {explanationOf} from './explanation.js';
import {chatForm} from './form-chat.js';
import {contextForm} from './form-context.js';
import {fieldsForm, pasteForm} from './form-request.js';
import {draft, edits, state} from './state.js';
import {stored} from './storage.js';
import {code} from './syntax.js';
import {button, empty, failure, fold, noPack, note, sentence, timeOf} from './widgets.js';

const typingPause = 150;

export function tryView(root) {
  const store = stored('try');
  // The answer is always that of the form on show, which is the mode.
  let form, forms, {mode = 'Conversation', example = '', withDraft = false, saved = {}} = store.read() ?? {};
  const examples = h('select', {'aria-label': 'Example', onchange: () => run(signal => load(...JSON.parse(examples.value), signal))});
  const useDraft = h('input', {type: 'checkbox', checked: withDraft, onchange: () => decide()});
  const draftSwitch = h('label.check', useDraft, 'Decide with the draft');
  const [modes, input, result] = [h('div.segments', {role: 'group', 'aria-label': 'Form'}), h('div'), h('div.stack.result')];
  const beside = contextForm(saved.beside, () => decide(typingPause));
  const page = h('div.try', h('div.card.request', h('div.body.stack', examples, draftSwitch, beside.element, modes, input)), result);
  const run = latest(result, error => fill(result, failure(error)));

  function changed() {
    [example, examples.value] = ['', ''];
    decide(typingPause);
  }

  function showForm(chosen) {
    mode = chosen;
    fill(modes, Object.keys(forms).map(label => button(label, () => switchTo(label), {'aria-pressed': String(label === mode), 'data-key': label})));
    forms[mode].redraw();
    if (!input.contains(forms[mode].element)) fill(input, forms[mode].element);
  }

  /** Shows another form. The request goes with it to Paste, and from Paste to a form that can show it. */
  function switchTo(chosen) {
    if (chosen === mode) return;
    if (![mode, chosen].includes('Paste')) return arrive(chosen, false); // at once, so that the next click can't overtake it
    run(async signal => {
      const trial = forms[mode].read();
      const converted = trial && await post('try/forms', trial, signal);
      const taken = converted && forms[chosen].take(converted);
      if (taken) beside.take({context: converted.context});
      else if (trial && forms[mode].isTyped() && !confirm(`The ${chosen} form can’t show what you pasted. Discard it?`)) return decide();
      arrive(chosen, taken);
    });
  }

  function arrive(chosen, withRequest) {
    if (!withRequest) [example, examples.value] = ['', ''];
    showForm(chosen);
    decide();
  }

  function ask(signal) {
    forms[mode].check?.();
    const trial = forms[mode].read();
    return trial && post('try', {...trial, ...beside.read(), draft: useDraft.checked ? edits() : {}}, signal);
  }

  /** Says so if the request was decided as on another day, when dated rules may not stand as Rules shows them. */
  function otherDay({now, nowPasted}) {
    const [time, today] = [timeOf(now * 1000), timeOf(Date.now()).slice(0, 10)];
    const whose = beside.read().on ? 'as you chose' : nowPasted ? 'the time in the pasted envelope' : 'the request’s own time';
    return !time.startsWith(today) && h('div.note.plain.row.as-on', `Decided as on ${time.slice(0, 16)} UTC, ${whose}.`, h('span.spacer'),
      button('Decide as on today', () => beside.moveTo(today), {class: 'small'}));
  }

  function decide(delay) {
    saved = Object.fromEntries(Object.entries({...forms, beside}).map(([label, each]) => [label, each.save()]));
    store.write({mode, example, withDraft: useDraft.checked, saved});
    run(async signal => {
      const verdict = await ask(signal);
      if (verdict?.explanation && beside.declare(verdict.context)) return decide();
      beside.showGiven({pasted: verdict?.pasted ?? {}, 'set by --pack-context': verdict?.bound ?? {}});
      fill(result, !verdict ? empty('Paste a request', 'It can be a routing request, a launch, a conversation as HiRoute sends it, the body of an Anthropic or OpenAI request, or one line of a file for ', h('code', '--lines'), '.')
        : verdict.notice ? note('warn', verdict.notice)
        : [
          explanationOf(verdict.explanation, verdict.test && button('Copy as a pack test', copy, {'data-key': 'copy'})).toSpliced(1, 0, otherDay(verdict)),
          fold('test', 'As a pack test', h('span.muted', 'for a *_test.yaml file'),
            h('div.body.test-text', verdict.test ? code(verdict.test) : sentence(verdict.noTest))),
        ]);
    }, delay);
  }

  /** Copies the form as it is now, which the answer on show may not have caught up with. */
  async function copy() {
    const tell = text => result.querySelector('[data-key=copy]')?.replaceChildren(text);
    try {
      const {test} = await ask();
      if (!test) return tell('Not copied');
      await navigator.clipboard.writeText(test);
      tell('Copied');
    } catch { // the browser said no, so the text is selected for copying by hand
      const shown = result.querySelector('.test-text');
      if (!shown) return;
      shown.closest('details').open = true;
      shown.scrollIntoView();
      getSelection().selectAllChildren(shown);
    }
  }

  async function load(from, name, signal) {
    const trial = await get('example', {from, name}, signal);
    if (from !== 'examples') beside.clear();
    open(trial, JSON.stringify([from, name]));
  }

  /** Opens an example of what the draft changes. */
  async function loadFromDraft(given, signal) {
    const trial = await post('try/forms', JSON.parse(given), signal);
    beside.clear();
    useDraft.checked = true;
    open(trial, '');
  }

  function open(trial, listedAs) {
    beside.take(trial);
    example = listedAs;
    showForm(Object.keys(forms).find(label => forms[label].take(trial)));
    listExamples();
    decide();
  }

  function listExamples() {
    const group = (label, from, names) => names.length > 0 &&
      h('optgroup', {label}, names.map(each => h('option', {value: JSON.stringify([from, each])}, each)));
    fill(examples, h('option', {value: '', disabled: true}, 'Choose an example…'),
      group('Examples', 'examples', form.examples), group('This pack’s tests', 'tests', state.pack.tests.map(test => test.name)));
    examples.value = example;
    examples.value ||= '';
  }

  function show(params = new URLSearchParams()) {
    if (!state.pack.digest) return fill(root, noPack());
    if (!page.isConnected) fill(root, page);
    draftSwitch.hidden = !draft.size;
    if (params.has('trial')) history.replaceState(null, '', '#try'); // so that a reload keeps what is typed next
    run(async signal => {
      form ??= await get('form', {}, signal);
      forms ??= {
        Conversation: chatForm(saved.Conversation, changed),
        Routing: fieldsForm(form.routing, saved.Routing, changed),
        Launch: fieldsForm(form.launch, saved.Launch, changed),
        Paste: pasteForm(saved.Paste, changed),
      };
      showForm(mode);
      beside.redraw();
      listExamples();
      if (params.has('trial')) await loadFromDraft(params.get('trial'), signal);
      else if (store.read()) decide();
      else await load('examples', form.examples[0], signal);
    });
  }

  return {show, packChanged: show};
}
