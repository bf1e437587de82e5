// Shows the view that the address names, and keeps it in step with the folder and the log.
import {get} from './api.js';
import {fill, h} from './dom.js';
import {draft, settleDraft, state} from './state.js';
import {failure, note, plural, shortDigest} from './widgets.js';
import {rulesView} from './rules.js';
import {tryView} from './try.js';
import {draftView} from './draft.js';
import {decisionsView} from './decisions.js';

const pollEvery = 1000;
const byId = id => document.getElementById(id);

// A view has show(params), and may have packChanged() and logChanged(), which are called while it is shown.
const views = new Map(Object.entries({rules: rulesView, try: tryView, draft: draftView, decisions: decisionsView})
  .map(([name, view]) => [name, view(byId(`view-${name}`))]));
let current;

function route() {
  const [asked, query] = location.hash.slice(1).split('?');
  const name = views.has(asked) ? asked : 'rules';
  if (name !== current) {
    document.querySelector('dialog[open]')?.close();
    scrollTo(0, 0);
  }
  current = name;
  for (const link of document.querySelectorAll('.masthead nav a')) {
    const shown = link.hash === `#${name}`;
    link.ariaCurrent = shown ? 'page' : null;
    byId(`view-${link.hash.slice(1)}`).hidden = !shown;
    if (shown) document.title = `${link.textContent} · Signalbox`;
  }
  showPack();
  views.get(name).show(new URLSearchParams(query));
}

function showPack() {
  const {name, revision, digest, loads, problems} = state.pack;
  fill(byId('pack-name'), digest && [h('strong', name), h('span', revision), h('code', {title: digest}, shortDigest(digest))]);
  fill(byId('banner'), !loads && digest && current !== 'rules' && note('bad',
    'The folder has ', h('a', {href: '#rules'}, plural(problems.length, 'problem')), ', so the last version that loaded is in use.'));
}

async function refresh() {
  const status = await get('status');
  const packChanged = status.pack !== state.pack?.id;
  const logChanged = JSON.stringify(status.log) !== JSON.stringify(state.log);
  state.log = status.log;
  if (packChanged) {
    state.pack = await get('pack');
    settleDraft();
  }
  if (!current) return route();
  if (packChanged) {
    showPack();
    views.get(current).packChanged?.();
  }
  if (logChanged) views.get(current).logChanged?.();
}

async function poll(wasLost = false) {
  let lost = false;
  try {
    if (!document.hidden || !current) await refresh();
    if (wasLost) showPack();
  } catch (error) {
    lost = true;
    if (!wasLost) fill(byId('banner'), failure(error));
  }
  setTimeout(poll, pollEvery, lost);
}

addEventListener('hashchange', () => current && route());
addEventListener('beforeunload', event => {
  if (draft.size) event.preventDefault();
});
poll();
