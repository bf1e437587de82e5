// What the views share: the pack, the state of the log, and the draft.

export const state = {pack: null, log: null};

export const fileNamed = name => state.pack.files.find(file => file.name === name);

/** The draft's files by name, each with its text and the saved text that it began from. It lives in this tab only. */
export const draft = new Map();

export const edits = () => Object.fromEntries([...draft].map(([name, {text}]) => [name, text]));

export const textOf = name => draft.get(name)?.text ?? fileNamed(name)?.text;

export function edit(name, text) {
  const saved = fileNamed(name)?.text;
  if (text === saved) draft.delete(name);
  else draft.set(name, {base: saved, ...draft.get(name), text});
}

/** Forgets the edits that the folder has caught up with, as when the patch is applied. */
export function settleDraft() {
  for (const [name, {text}] of draft) edit(name, text);
}

/** The drafted files that have since changed on disk. */
export const overtaken = () => [...draft].filter(([name, {base}]) => base !== fileNamed(name)?.text).map(([name]) => name);
