// The forms for a routing request or a launch, and for any request as text.
import {fill, h} from './dom.js';
import {state} from './state.js';
import {labelled, select} from './widgets.js';

const valueAt = (object, path) => path.reduce((parent, name) => parent?.[name], object);

/** The time and the reviewed policy, which a request takes from outside its body. */
function outsideBody(settings, changed, unnamed = 'the request’s own') {
  const {policies} = state.pack;
  return [
    labelled('Now, in Unix seconds', h('input', {value: settings.now, placeholder: 'the present', inputmode: 'numeric', oninput: event => { settings.now = event.target.value; changed(); }})),
    (policies.length > 0 || settings.policy) && labelled('Policy',
      select([['', unnamed], ...new Set([...policies, settings.policy].filter(Boolean))], settings.policy,
        policy => { settings.policy = policy; changed(); })),
  ];
}

/** The policy goes into the request as it was typed, so a fault in its JSON would be blamed on what follows it. */
function checkPolicy(text) {
  try {
    JSON.parse(text);
  } catch (error) {
    throw new Error(`the request’s own policy is not valid JSON: ${error.message}`);
  }
}

/** A routing request carries a policy unless it names one. A launch seldom carries one, and starts by naming the pack's first. */
export function fieldsForm({contract, fields, base, now}, saved, changed) {
  const element = h('div.stack');
  let {request = structuredClone(base), settings = {now: String(now), policy: !base.policy && state.pack.policies[0] || ''}, policyText = JSON.stringify(base.policy, null, 2)} = saved ?? {};

  const ownPolicy = () => request.policy ?? base.policy;
  const carriesPolicy = () => ownPolicy() && !settings.policy;

  function set(path, value) {
    // A bucket may be null, which means the same as a bucket of nulls.
    const blank = depth => Object.fromEntries(Object.keys(valueAt(base, path.slice(0, depth + 1))).map(name => [name, null]));
    path.slice(0, -1).reduce((parent, name, depth) => parent[name] ??= blank(depth), request)[path.at(-1)] = value;
    changed();
  }

  function control({path, doc, oneOf, nullable}) {
    const [name, value, type] = [path.at(-1), valueAt(request, path), typeof valueAt(base, path)];
    const attributes = {name: path.join('.')};
    if (type === 'boolean') {
      return h('label.check', {title: doc}, h('input', {...attributes, type: 'checkbox', checked: value, onchange: event => set(path, event.target.checked)}), name);
    }
    const parse = text => text === '' && nullable ? null : type === 'number' && text.trim() && isFinite(text) ? Number(text) : text;
    return labelled(name, oneOf.length ? select(oneOf, value, chosen => set(path, chosen), attributes) : h('input', {
      ...attributes, value: value ?? '', placeholder: nullable && 'unknown', inputmode: type === 'number' && 'decimal',
      oninput: event => set(path, parse(event.target.value)),
    }), doc);
  }

  function redraw() {
    const groups = Map.groupBy(fields, field => field.path.slice(0, -1).join('.'));
    fill(element, h('div.fields', outsideBody(settings, changed, ownPolicy() ? undefined : 'none')),
      [...groups].map(([name, members]) => h('fieldset.round', h('legend', name), h('div.fields', members.map(control)))),
      ownPolicy() && h('details', {'data-key': 'policy'}, h('summary', 'The request’s own policy'),
        h('textarea.json', {rows: 14, value: policyText, spellcheck: 'false', 'aria-label': 'Policy', oninput: event => { policyText = event.target.value; changed(); }})));
  }

  return {
    element,
    redraw,
    save: () => ({request, settings, policyText}),
    check: () => carriesPolicy() && checkPolicy(policyText),
    read() {
      const rest = JSON.stringify({...request, policy: undefined});
      return {contract, text: carriesPolicy() ? `{"policy":${policyText},${rest.slice(1)}` : rest, ...settings};
    },
    take(trial) {
      if (trial.contract !== contract || !trial.valid) return false;
      [request, settings] = [JSON.parse(trial.text.trim()), {now: trial.now, policy: trial.policy}];
      policyText = JSON.stringify(ownPolicy(), null, 2);
      redraw();
      return true;
    },
  };
}

export function pasteForm(saved, changed) {
  // A request that came from a form or a test keeps its contract, however broken it is. What a person types speaks for itself.
  let {settings = {now: '', policy: ''}, contract = ''} = saved ?? {};
  const area = h('textarea.json', {
    value: saved?.text ?? '', rows: 22, spellcheck: 'false', 'aria-label': 'Request', placeholder: '{"messages": …}',
    oninput() { contract = ''; changed(); },
  });
  const options = h('div.fields');
  return {
    element: h('div.stack', area, options),
    redraw: () => fill(options, outsideBody(settings, changed)),
    save: () => ({text: area.value, settings, contract}),
    read: () => area.value.trim() && {text: area.value, contract, ...settings},
    isTyped: () => !contract,
    take(trial) {
      [area.value, contract, settings] = [trial.text, trial.contract, {now: trial.now, policy: trial.policy}];
      return true;
    },
  };
}
