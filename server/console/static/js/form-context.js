// What goes beside a request of any form: the pack's context, and a date for its dated rules.
import {fill, h} from './dom.js';
import {allRules, state} from './state.js';
import {labelled, select} from './widgets.js';

export function contextForm(saved, changed) {
  const element = h('div.stack');
  let {values = {}, on = ''} = saved ?? {};
  const isDated = () => allRules().some(rule => rule.enforceFrom || rule.until);
  // The draft may declare facts that the saved pack doesn't.
  let facts = null, given = {};
  const declared = () => facts ?? state.pack.context;

  function control({name, type, values: allowed, required}) {
    const set = value => { values[name] = value; changed(); };
    const attributes = {name: `context.${name}`};
    const source = Object.keys(given).find(each => Object.hasOwn(given[each], name));
    if (source) return labelled(`${name} (${source})`, h('input', {...attributes, value: given[source][name], disabled: true}));
    const choices = type === 'bool' ? ['true', 'false'] : allowed;
    return labelled(`${name}${required ? ' (required)' : ''}`, choices.length
      ? select([['', 'not given'], ...new Set([...choices, values[name]].filter(Boolean))], values[name] ?? '', set, attributes)
      : h('input', {...attributes, value: values[name] ?? '', placeholder: 'not given', inputmode: type !== 'string' && 'decimal', oninput: event => set(event.target.value)}), type);
  }

  function redraw() {
    const date = (on || isDated()) && labelled('Decide as on', h('input', {type: 'date', value: on, max: '9999-12-31', onchange: event => { on = event.target.value; changed(); }}),
      'The request and the times within it move to this date, to show a rule before and after it starts or ends.');
    const fields = h('div.fields', declared().map(control), date);
    fill(element, declared().length > 0 ? h('fieldset.round', h('legend', 'Context'), fields) : date && fields);
  }

  return {
    element,
    redraw,
    save: () => ({values, on}),
    read: () => ({on, context: Object.fromEntries(declared().map(({name}) => [name, values[name]]).filter(([, value]) => value))}),
    /** Takes a trial's context, over what is filled in, over the trial's sample of what is required. */
    take({context, sample}) {
      values = {...sample, ...Object.fromEntries(Object.entries(values).filter(([, value]) => value)), ...context};
      redraw();
    },
    moveTo(date) {
      on = date;
      redraw();
      changed();
    },
    /** Shows values that come from elsewhere, by their source, in the place of their fields. */
    showGiven(next) {
      if (JSON.stringify(next) === JSON.stringify(given)) return;
      given = next;
      redraw();
    },
    clear() { [values, on] = [{}, '']; },
    /** Shows the facts of the pack that decided, and reports whether they are others than were shown. */
    declare(next) {
      const differ = JSON.stringify(next) !== JSON.stringify(declared());
      facts = next;
      if (differ) redraw();
      return differ;
    },
  };
}
