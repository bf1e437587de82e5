// The Draft view: edit the pack's files in this tab, see what would change, and take the edit away as a patch.
import {latest, post} from './api.js';
import {fill, h} from './dom.js';
import {editor} from './editor.js';
import {impactOf, logImpact, patchOf} from './impact.js';
import {draft, edit, edits, fileNamed, overtaken, state, textOf} from './state.js';
import {badge, button, card, empty, failure, note, plural, problemList, sentence} from './widgets.js';

const typingPause = 250;

export function draftView(root) {
  let current, patch = '';
  const text = editor(edited => { edit(current, edited); showFiles(); review(typingPause); });
  const files = h('select', {'aria-label': 'File', onchange: () => { open(files.value, 1); review(); }});
  const add = button('New file', () => {
    const name = prompt('The new file’s name, such as team.words.yaml or holds_test.yaml');
    if (name) show(new URLSearchParams({file: name, line: 1}));
  });
  const revert = button('Revert file', () => { draft.delete(current); show(); });
  const discard = button('Discard all', () => {
    if (!confirm('Discard the whole draft?')) return;
    draft.clear();
    show();
  });
  const download = button('Download patch', () => save(patch), {class: 'main'});
  const [advice, findings, patchCard] = [h('div'), h('div.stack'), h('div.stack')];
  const log = logImpact();
  const outcome = h('div.stack.result', findings, log.element, patchCard);
  const run = latest(outcome, error => fill(findings, failure(error)));
  root.append(h('div.draft', h('div.card.workspace', h('header', files, add, revert, discard, download), advice, text.element), outcome));

  function showFiles() {
    const own = new Set([...state.pack.files.filter(file => !file.inherited).map(file => file.name), ...draft.keys(), current]);
    const inherited = state.pack.files.filter(file => file.inherited).map(file => file.name);
    const option = name => h('option', {value: name, selected: name === current}, name, draft.has(name) && ' (edited)');
    fill(files, [...own].filter(name => !inherited.includes(name)).sort().map(option),
      inherited.length > 0 && h('optgroup', {label: 'Inherited'}, inherited.map(option)));
    [revert.disabled, discard.disabled] = [!draft.has(current), !draft.size];
  }

  function open(name, line) {
    current = name;
    const inherited = fileNamed(name)?.inherited ?? false;
    text.open(textOf(name) ?? '', inherited);
    fill(advice, inherited && inheritedAdvice());
    showFiles();
    if (line) text.goTo(line);
  }

  function review(delay) {
    download.disabled = true;
    log.clear();
    run(async signal => {
      const r = await post('draft', {edits: edits()}, signal);
      patch = r.patch;
      download.disabled = !patch;
      text.showProblems(r.problems.filter(problem => problem.file === current));
      fill(findings,
        overtaken().map(name => note('warn', `${name} has changed on disk since this draft began, and the patch would undo that. Revert the file to start from the new text.`)),
        r.noPatch && note('bad', sentence(r.noPatch)),
        r.problems.length > 0 && card(r.loads ? 'The draft has problems' : 'The draft doesn’t load', badge(plural(r.problems.length, 'problem'), 'bad'), problemList(r.problems)),
        draft.size ? r.loads && impactOf(r) : empty('No changes yet',
          'Edit a file to see which tests, fixtures and logged decisions would change. Nothing is saved to the pack: the draft leaves as a patch.'));
      fill(patchCard, patch && patchOf(patch));
      if (draft.size && r.fixtures) log.compare();
    }, delay);
  }

  /** Opens a rule. One that is inherited is first drafted as a replacement. */
  function openRule(rule) {
    history.replaceState(null, '', '#draft'); // so that going back doesn't draft it again
    run(async signal => {
      const replacement = await post('draft/replace', {edits: edits(), rule}, signal);
      for (const [name, edited] of Object.entries(replacement.edits)) edit(name, edited);
      open(replacement.at.file, replacement.at.line);
      review();
    });
  }

  function show(params = new URLSearchParams()) {
    const firstRule = state.pack.points.flatMap(point => point.rules).find(rule => !rule.inherited);
    const known = [current, firstRule?.at.file].find(name => textOf(name) !== undefined);
    open(params.get('file') ?? known ?? 'pack.yaml', Number(params.get('line')));
    // A link to the same line must work a second time.
    if (params.has('file')) history.replaceState(null, '', '#draft');
    if (params.has('rule')) openRule(params.get('rule'));
    else review();
  }

  return {show, packChanged: show};
}

const inheritedAdvice = () => note('plain',
  'This file is inherited, so it is read-only. To change one of its rules, choose Replace beside it under ', h('a', {href: '#rules'}, 'Rules'),
  '. To turn a rule off or set a param, edit ', h('a', {href: '#draft?file=pack.yaml'}, 'pack.yaml'),
  '. To add words, give a list of the same name in a *.words.yaml file of your own.');

function save(patch) {
  const url = URL.createObjectURL(new Blob([patch], {type: 'text/x-diff'}));
  h('a', {href: url, download: 'signalbox.patch'}).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
