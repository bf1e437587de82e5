// What the views share: the pack, the state of the log, and the draft.
import {post} from './api.js';
import {stored} from './storage.js';

export const state = {pack: null, log: null};

export const fileNamed = name => state.pack.files.find(file => file.name === name);

export const allRules = () => state.pack.points.flatMap(point => point.rules);

const store = stored('draft');

/**
 * The draft's files by name. Each has its text, the saved text that it began
 * from (base), and the texts that have left in a patch (sent).
 */
export const draft = new Map(store.read());

export const edits = () => Object.fromEntries([...draft].map(([name, {text}]) => [name, text]));

export const textOf = name => draft.get(name)?.text ?? fileNamed(name)?.text;

function change(name, changes) {
  const saved = fileNamed(name)?.text;
  const file = {base: saved, sent: [], ...draft.get(name), ...changes};
  if (file.text === saved) draft.delete(name);
  else draft.set(name, file);
  store.write([...draft]);
}

export const edit = (name, text) => change(name, {text});

export const revert = name => edit(name, fileNamed(name)?.text);

/** Takes the folder's text as the one that a drafted file starts from. */
export const rebase = (name, text = textOf(name)) => change(name, {base: fileNamed(name)?.text, text});

export function markSent() {
  for (const [name, {sent, text}] of draft) change(name, {sent: [...new Set([...sent, text])]});
}

/** The drafted files whose text on disk has changed, in a way that the draft has not taken in. */
export const overtaken = () => [...draft].filter(([name, {base}]) => base !== fileNamed(name)?.text).map(([name]) => name);

/** Takes in what has changed on disk: one of the draft's own patches, or an edit to other lines. */
export async function settleDraft() {
  for (const name of overtaken()) {
    const file = draft.get(name), saved = fileNamed(name)?.text;
    if (!file || saved === undefined) continue;
    const {text, conflict} = await post('draft/merge', {base: file.base ?? '', sent: file.sent, saved, drafted: file.text});
    if (draft.get(name) !== file) return settleDraft(); // it was edited meanwhile
    if (!conflict) rebase(name, text);
  }
}
