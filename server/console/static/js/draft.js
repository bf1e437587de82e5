// The Draft view: edit the pack's files in this tab, see what would change, and take the edit away as a patch.
import {latest, post} from './api.js';
import {fill, h, save} from './dom.js';
import {editor, sameLine} from './editor.js';
import {diffImpact, linesOf, logImpact, patchOf, testResults} from './impact.js';
import {recordDialog} from './record.js';
import {allRules, draft, edit, edits, fileNamed, inConflict, isEditable, markSent, revert, state, textOf} from './state.js';
import {stored} from './storage.js';
import {badge, button, card, empty, failure, href, note, noteList, plural, problemList, sentence} from './widgets.js';

const typingPause = 250;

export function draftView(root) {
  const store = stored('file');
  let current = store.read(), patch = '';
  const text = editor(edited => { edit(current, edited); showFiles(); review(typingPause); });
  const files = h('select', {'aria-label': 'File', onchange: () => { open(files.value); text.element.scrollTop = 0; review(); }});
  const naming = namePrompt(name => takeStep('draft/add', {name}));
  const revertButton = button('Revert file', revertFile);
  const discard = button('Discard all', () => {
    if (!confirm('Discard the whole draft?')) return;
    for (const name of draft.keys()) revert(name);
    show();
    files.focus();
  });
  const download = button('Download patch', () => { markSent(); save('signalbox.patch', patch); }, {class: 'main'});
  const [advice, findings, checks, patchCard] = [h('div'), h('div.stack'), h('div.stack'), h('div.stack')];
  const [diff, log] = [diffImpact(), logImpact()];
  const record = recordDialog('draft', edits);
  const outcome = h('div.stack.result', findings, diff.element, checks, log.element, patchCard);
  const run = latest(outcome, error => fill(findings, failure(error)));
  root.append(h('div.draft', h('div.card.workspace',
    h('header', files, naming.opener, revertButton, discard, download), naming.element, advice, text.element), outcome), record.element);

  function showFiles() {
    const own = new Set([...state.pack.files.filter(file => !file.layer).map(file => file.name), ...draft.keys(), current]);
    const inherited = state.pack.files.filter(file => file.layer);
    const option = name => h('option', {value: name, selected: name === current}, name, draft.has(name) && (fileNamed(name) ? ' (edited)' : ' (new)'));
    fill(files, [...own].filter(name => !fileNamed(name)?.layer).sort().map(option),
      [...Map.groupBy(inherited, file => file.layer)].map(([layer, its]) => h('optgroup', {label: `From ${layer}`}, its.map(file => option(file.name)))));
    [revertButton.disabled, discard.disabled] = [!draft.has(current), !draft.size];
  }

  function open(name, line) {
    current = name;
    store.write(name);
    const readOnly = whyReadOnly(name, line);
    text.open(name, textOf(name) ?? '', Boolean(readOnly));
    fill(advice, readOnly && note('plain', readOnly));
    naming.opener.disabled = state.pack.bundle || inConflict().length > 0;
    showFiles();
    if (line) text.goTo(line);
  }

  /** Asks for further edits, such as a new file and its entry in the manifest, and makes them. */
  async function takeStep(path, request, signal) {
    if (inConflict().length) throw new Error('first choose which text to keep where the folder has changed');
    const step = await post(path, {edits: edits(), ...request}, signal);
    for (const [name, edited] of Object.entries(step.edits)) edit(name, edited);
    if (step.at.file) open(step.at.file, step.at.line);
    if (step.note) fill(advice, note('warn', step.note));
    review();
  }

  /** The draft is reviewed even if the step is refused, so that its problems and its patch stay on show. */
  const editRule = rule => run(signal => takeStep('draft/rule', {rule}, signal).catch(error => {
    signal.throwIfAborted();
    fill(advice, failure(error));
    review();
  }));

  function revertFile() {
    const name = current, isNew = !fileNamed(name);
    if (!confirm(isNew ? `Remove ${name} from the draft?` : `Discard your edits to ${name}?`)) return;
    run(async signal => {
      if (isNew && !inConflict().length) await takeStep('draft/drop', {name}, signal);
      revert(name);
      show();
      files.focus();
    });
  }

  function conflictCard(name) {
    const {conflicts, drafted, saved, both} = draft.get(name).conflict;
    const choose = (label, chosen) => button(label, () => { edit(name, chosen); show(); files.focus(); });
    return h('section.card.conflict', h('header', h('h2', name), badge('conflict', 'warn')),
      note('warn', fileNamed(name)
        ? 'This file has changed on disk, in lines that the draft changes too. Choose which of these to keep. Other changes are kept either way.'
        : 'This file is no longer in the folder. If you keep your text, the patch brings it back.'),
      conflicts.map(each => h('div.body.stack.close',
        h('span.muted', 'The folder’s'), linesOf(each.saved, 'removed'), h('span.muted', 'Yours'), linesOf(each.drafted, 'added'))),
      h('div.body.row', choose('Keep my text', drafted), choose('Take the folder’s', saved), fileNamed(name) && choose('Keep both', both)));
  }

  function review(delay) {
    [patch, download.disabled] = ['', true];
    diff.clear();
    log.clear();
    if (inConflict().length) return run(() => { fill(findings, inConflict().map(conflictCard)); fill(checks); fill(patchCard); });
    run(async signal => {
      const r = await post('draft', {edits: edits()}, signal);
      patch = r.patch;
      download.disabled = !patch;
      text.showProblems(r.problems.filter(problem => problem.file === current));
      fill(findings,
        r.noPatch && note('bad', sentence(r.noPatch)),
        r.problems.length > 0 && card(r.loads ? 'The draft has problems' : 'The draft doesn’t load', badge(plural(r.problems.length, 'problem'), 'bad'), problemList(r.problems)),
        r.loads && !state.pack.digest && note('plain', 'The draft loads. The folder’s pack doesn’t, so there is nothing to compare it with.'),
        !draft.size && empty('No changes yet',
          'Edit a file to see which decisions would change. Nothing is saved to the pack: the draft leaves as a patch.'));
      fill(checks, draft.size > 0 && r.loads && [testResults(r.results),
        noteList(r.notes.filter(each => !state.pack.notes.some(saved => saved.message === each.message)), 'For a reviewer to note')]);
      fill(patchCard, patch && patchOf(patch));
      if (draft.size && r.loads && state.pack.digest) for (const impact of [diff, log]) impact.compare();
    }, delay);
  }

  function show(params = new URLSearchParams()) {
    const firstRule = allRules().find(rule => !rule.at.layer);
    const asked = params.get('file');
    const known = [asked, current, firstRule?.at.file].find(name => textOf(name) !== undefined) ?? 'pack.yaml';
    open(known, known === asked && Number(params.get('line')));
    // A link to the same line must work a second time, and going back must not draft a rule again.
    if (params.has('file') || params.has('rule')) history.replaceState(null, '', '#draft');
    if (params.has('rule')) editRule(params.get('rule'));
    else if (!params.has('id') || !patch) review();
  }

  function visit(params, arriving) {
    const file = params.get('file');
    if (arriving && draft.has(file) && !params.has('drafted')) params.set('line', sameLine(fileNamed(file)?.text ?? '', Number(params.get('line')), textOf(file)));
    show(params);
    if (params.has('id')) record.open(params);
    else record.close();
  }

  return {show: visit, packChanged: show, logChanged: log.catchUp};
}

/** A button that opens a form for a new file's name. The form stays, with the reason, if add refuses the name. */
function namePrompt(add) {
  const name = h('input', {'aria-label': 'The new file’s name', placeholder: 'limits.yaml, team.words.yaml, limits_test.yaml…', spellcheck: 'false', required: true});
  const refusal = h('div');
  const opener = button('New file', () => { element.hidden = false; name.focus(); });
  const close = () => { element.hidden = true; name.value = ''; fill(refusal); };
  const cancel = () => { close(); opener.focus(); };
  const element = h('form.naming', {
    hidden: true,
    onkeydown: event => event.key === 'Escape' && cancel(),
    onsubmit(event) {
      event.preventDefault();
      add(name.value).then(close, error => fill(refusal, failure(error)));
    },
  }, h('div.row', name, h('button.main', 'Add'), button('Cancel', cancel)), refusal);
  return {opener, element};
}

function whyReadOnly(name, line) {
  const {layer, tooLarge} = fileNamed(name) ?? {};
  if (tooLarge) return 'This file is too large to show here. Open it in your own editor.';
  if (state.pack.bundle) return 'This pack is a bundle, so it is read-only. To draft a change, open the folder that it was built from, or a pack that extends it.';
  if (draft.get(name)?.conflict) return 'This file can be edited again once its conflict is settled.';
  return layer && [`This file comes from ${layer}, so it is read-only. `, howToChange(allRules().find(({at}) => at.file === name && at.line === line))];
}

function howToChange(rule) {
  if (rule?.final) return `The rule ${rule.id} is final, so only ${rule.at.layer} can change it.`;
  if (rule && isEditable(rule)) return [h('a', {href: href('draft', {rule: rule.id})}, `Replace ${rule.id}`), ' drafts a copy of the rule for you to edit.'];
  return ['Under ', h('a', {href: '#rules'}, 'Rules'), ', each rule that is not final has a Replace link. To turn a rule off or set a param, edit ',
    h('a', {href: '#draft?file=pack.yaml'}, 'pack.yaml'), '. To add words, give a list of the same name in a *.words.yaml file of your own.'];
}
