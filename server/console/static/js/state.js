// What the views share: the pack, the state of the log, and the draft.
import {post} from './api.js';
import {stored} from './storage.js';

export const state = {pack: null, log: null, history: false};

export const fileNamed = (name, pack = state.pack) => pack.files.find(file => file.name === name);

export const allRules = () => state.pack.points.flatMap(point => point.rules);

/** Whether a rule can be edited, or if it is inherited, replaced. */
export const isEditable = rule => !state.pack.bundle && !rule.disabled && !rule.implied && !(rule.at.layer && (rule.final || rule.waivedBy.length));

/** A file that is not in the folder counts as an empty one. */
const savedText = (name, pack) => fileNamed(name, pack)?.text ?? '';

const store = stored('draft');

/**
 * The draft's files by name. Each has its text, the saved text that it began from (base), and the texts
 * that have left in a patch (sent). One that can't be merged with the folder's also has a conflict.
 */
export const draft = new Map(store.read());
let revision = 0;

export const textOf = name => draft.get(name)?.conflict?.drafted ?? draft.get(name)?.text ?? fileNamed(name)?.text;

export const edits = () => Object.fromEntries([...draft.keys()].map(name => [name, textOf(name)]));

export const inConflict = () => [...draft.keys()].filter(name => draft.get(name).conflict);

function keep(name, file) {
  if (file.text === file.base) draft.delete(name);
  else draft.set(name, file);
  revision++;
  store.write([...draft]);
}

/** Gives a file a text that starts from the folder's, and so ends any conflict. */
export const edit = (name, text) => keep(name, {text, base: savedText(name), sent: draft.get(name)?.sent ?? []});

export const revert = name => edit(name, savedText(name));

export function markSent() {
  for (const [name, file] of draft) keep(name, {...file, sent: [...new Set([...file.sent, file.text])]});
}

/** Takes a new version of the pack, and merges its files into the draft, in one step that no key can come between. */
export async function takeIn(pack) {
  const began = revision;
  const merges = await Promise.all([...draft].map(async ([name, {base, sent, text}]) =>
    [name, await post('draft/merge', {base, sent, saved: savedText(name, pack), drafted: text})]));
  if (revision !== began) return takeIn(pack);
  state.pack = pack;
  for (const [name, merged] of merges) {
    if (merged.conflicts.length) keep(name, {...draft.get(name), conflict: merged});
    else edit(name, merged.drafted);
  }
}
