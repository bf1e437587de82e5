// What the views of the log share: its state, and the filter in the address.
import {h} from './dom.js';
import {empty, href, note, plural, sentence, shortDigest, timeOf} from './widgets.js';

const filterKinds = ['find', 'pack', 'contract', 'outcome', 'hold', 'warning', 'context', 'rule', 'judge', 'shadow', 'digest'];

/** The pack of --rules has no name in a log. */
export const packName = name => name || '(--rules)';

/** The address with some of the filter changed; null removes a part. */
export function linkWith(view, params, changes) {
  const next = new URLSearchParams(params);
  for (const [name, value] of Object.entries({top: null, id: null, ...changes})) {
    if (value == null) next.delete(name);
    else next.set(name, value);
  }
  return href(view, next);
}

/** Gives the attributes of a link that turns one part of the filter on or off. */
export const toggle = (view, params, kind) => name => {
  const chosen = params.get(kind) === name;
  return {href: linkWith(view, params, {[kind]: chosen ? null : name}), 'aria-current': chosen && 'true', 'data-key': `${kind} ${name}`};
};

export function chips(view, params) {
  const chip = (label, changes) => h('a.badge.blue', {href: linkWith(view, params, changes), 'aria-label': `Remove the filter ${label}`}, `${label} ×`);
  const shown = kind => ({digest: shortDigest, pack: packName}[kind] ?? String)(params.get(kind));
  const bound = name => Number.isNaN(new Date(parseInt(params.get(name))).getTime()) ? '…' : timeOf(parseInt(params.get(name)));
  const all = filterKinds.filter(kind => params.has(kind)).map(kind => chip(`${kind === 'find' ? 'id' : kind}: ${shown(kind)}`, {[kind]: null}));
  if (params.has('from') || params.has('to')) all.push(chip(`${bound('from')} to ${bound('to')}`, {from: null, to: null}));
  return all.length > 0 && [all, h('a.action', {href: `#${view}`}, 'Clear')];
}

const goneWords = ({gone}) => gone > 0 && `${plural(gone, 'decision')} seen earlier went with files that have been removed, emptied or moved away.`;

export const logTrouble = log => [log.errors.map(error => note('warn', sentence(error))), goneWords(log) && note('plain', goneWords(log)),
  log.lost > 0 && note('warn', `The service could not write ${plural(log.lost, 'line')} of this log.`)];

/** What to show in the place of a view, if the log has nothing for it. */
export function noDecisions(log) {
  if (!log.name) return empty('No decision log', 'Run ', h('code', 'signalbox serve --log FILE'), ', then start the console with the same ', h('code', '--log FILE'), '.');
  if (log.decisions) return null;
  return log.starting ? empty('Reading the log…', log.name)
    : log.errors.length ? empty('Waiting for the log', log.errors.map(sentence).join(' '), ' ', goneWords(log))
    : empty('No decisions yet', log.skipped ? `None of the ${plural(log.skipped, 'line')} of ${log.name} is a log record. ` : `They will appear here as they are written to ${log.name}. `, goneWords(log));
}
