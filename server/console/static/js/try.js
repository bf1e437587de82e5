// The Try view: a request in one of three forms, decided again as it is typed.
import {get, latest, post} from './api.js';
import {fill, h} from './dom.js';
import {explanationOf} from './explanation.js';
import {chatForm} from './form-chat.js';
import {pasteForm, routingForm} from './form-request.js';
import {draft, edits, state} from './state.js';
import {code} from './syntax.js';
import {button, empty, failure, fold, noPack, note, sentence} from './widgets.js';

const typingPause = 150;

export function tryView(root) {
  let form, forms, mode, name = '';
  const examples = h('select', {'aria-label': 'Example', onchange: () => load(...JSON.parse(examples.value))});
  const useDraft = h('input', {type: 'checkbox', onchange: () => decide()});
  const draftSwitch = h('label.check', useDraft, 'Decide with the draft');
  const [modes, input, result] = [h('div.segments', {role: 'group', 'aria-label': 'Form'}), h('div'), h('div.stack.result')];
  const page = h('div.try', h('div.card.request', h('div.body.stack', examples, modes, input, draftSwitch)), result);
  const run = latest(result, error => fill(result, failure(error)));

  function changed() {
    name = examples.value = '';
    decide(typingPause);
  }

  function choose(chosen) {
    mode = chosen;
    fill(modes, Object.keys(forms).map(label => button(label, () => { choose(label); changed(); },
      {'aria-pressed': String(label === mode), 'data-key': label})));
    fill(input, forms[mode].element);
  }

  function decide(delay) {
    run(async signal => {
      const trial = forms[mode].read();
      if (!trial) return fill(result, empty('Paste a request', 'It can be of either contract, or one line of a file for ', h('code', '--lines'), '.'));
      const verdict = await post('try', {...trial, name, draft: useDraft.checked ? edits() : {}}, signal);
      fill(result, verdict.notice ? note('warn', verdict.notice) : [
        explanationOf(verdict.explanation, verdict.test && copyButton(verdict.test)),
        fold('test', 'As a pack test', h('span.muted', 'for a *_test.yaml file'),
          h('div.body.test-text', verdict.test ? code(verdict.test) : sentence(verdict.noTest))),
      ]);
    }, delay);
  }

  function load(from, wanted) {
    run(async signal => {
      const trial = await get('example', {from, name: wanted}, signal);
      choose(Object.keys(forms).find(label => forms[label].take(trial)));
      forms.Paste.take(trial);
      name = wanted;
      examples.value = JSON.stringify([from, wanted]);
      examples.value ||= '';
      decide();
    });
  }

  function listExamples() {
    const chosen = examples.value;
    const group = (label, from, names) => names.length > 0 &&
      h('optgroup', {label}, names.map(each => h('option', {value: JSON.stringify([from, each])}, each)));
    fill(examples, h('option', {value: '', disabled: true}, 'Choose an example…'),
      group('Examples', 'examples', form.examples), group('This pack’s tests', 'tests', state.pack.tests.map(test => test.name)));
    examples.value = chosen;
  }

  function show(params = new URLSearchParams()) {
    if (!state.pack.digest) return fill(root, noPack());
    if (!page.isConnected) fill(root, page);
    draftSwitch.hidden = !draft.size;
    if (params.has('name')) useDraft.checked = params.has('draft');
    run(async signal => {
      form ??= await get('form', {}, signal);
      forms ??= {Conversation: chatForm(changed), Routing: routingForm(form, changed), Paste: pasteForm(form, changed)};
      forms.Routing.redraw();
      forms.Paste.redraw();
      listExamples();
      if (params.has('name')) load(params.get('from'), params.get('name'));
      else if (mode) decide();
      else load('examples', form.examples[0]);
    });
  }

  return {show, packChanged: show};
}

function copyButton(text) {
  return button('Copy as a pack test', async ({target}) => {
    try {
      await navigator.clipboard.writeText(text);
      target.textContent = 'Copied';
    } catch { // the browser said no, so the text is selected for copying by hand
      const shown = document.querySelector('.test-text');
      shown.closest('details').open = true;
      shown.scrollIntoView();
      getSelection().selectAllChildren(shown);
    }
  }, {'data-key': 'copy'});
}
