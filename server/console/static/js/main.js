// Shows the view that the address names, and keeps it in step with the folder and the log.
import {connection, get} from './api.js';
import {fill, h} from './dom.js';
import {packName} from './log.js';
import {state, takeIn} from './state.js';
import {folder} from './storage.js';
import {failure, href, note, plural, select, shortDigest} from './widgets.js';
import {rulesView} from './rules.js';
import {tryView} from './try.js';
import {draftView} from './draft.js';
import {decisionsView} from './decisions.js';
import {reportView} from './report.js';
import {labelView} from './label.js';

const pollEvery = 1000;
const byName = ['decisions', 'report']; // the views that can show any pack's decisions
const byId = id => document.getElementById(id);

// A view has show(params, arriving), and may have packChanged() and logChanged(), which are called while it is shown.
const views = new Map(Object.entries({rules: rulesView, try: tryView, draft: draftView, decisions: decisionsView, report: reportView, label: labelView})
  .map(([name, view]) => [name, view(byId(`view-${name}`))]));
let current;

function route() {
  const [asked, query] = location.hash.slice(1).split('?');
  const name = views.has(asked) ? asked : 'rules';
  const arriving = name !== current;
  if (arriving) {
    document.querySelector('dialog[open]')?.close();
    scrollTo(0, 0);
  }
  current = name;
  for (const link of document.querySelectorAll('.masthead nav a')) {
    const shown = link.dataset.view === name;
    link.ariaCurrent = shown ? 'page' : null;
    byId(`view-${link.dataset.view}`).hidden = !shown;
    if (shown) document.title = `${link.textContent} · Signalbox`;
  }
  showPack();
  views.get(name).show(new URLSearchParams(query), arriving);
}

function showPack() {
  const {name, revision, digest, loads, problems} = state.pack;
  fill(byId('pack-name'), digest && [h('strong', name), h('span', revision), h('code', {title: digest}, shortDigest(digest))]);
  fill(byId('banner'), problems.length > 0 && note('bad',
    'The pack has ', h('a', {href: '#rules', onclick: () => scrollTo(0, 0)}, plural(problems.length, 'problem')),
    !loads && digest ? ', so the last version that loaded is in use.' : '.'));
}

/** Each pack has a page of its own. The views of the log start from the pack's own decisions. */
function listPacks(packs) {
  const {name, address} = packs.find(pack => pack.current);
  if (packs.length === 1 && !name) return;
  const open = chosen => location.assign(`${chosen}#${current}${byName.includes(current) ? `?pack=${packs.find(pack => pack.address === chosen).name}` : ''}`);
  fill(byId('packs'), select(packs.map(pack => [pack.address, packName(pack.name)]), address, open, {'aria-label': 'Pack'}));
  const cameFromAnother = packs.some(pack => !pack.current && document.referrer === location.origin + pack.address);
  if (cameFromAnother && !current) byId('packs').firstChild.focus();
  for (const view of byName) document.querySelector(`[data-view=${view}]`).href = href(view, {pack: name});
}

async function refresh() {
  const status = await get('status');
  if (status.folder !== folder) return location.reload(); // another pack was started at this address
  const {lost} = connection; // if so, the view may be showing that in the place of an answer
  connection.lost = false;
  const packChanged = lost || status.pack !== state.pack?.id;
  const logChanged = lost || JSON.stringify(status.log) !== JSON.stringify(state.log);
  [state.log, state.history] = [status.log, status.history];
  if (!current || lost) listPacks(status.packs);
  if (packChanged) await takeIn(await get('pack'));
  if (!current) return route();
  if (packChanged) {
    showPack();
    views.get(current).packChanged?.();
  }
  if (logChanged) views.get(current).logChanged?.();
}

async function poll() {
  try {
    if (!document.hidden || !current) await refresh();
  } catch (error) {
    connection.lost = true;
    if (!byId('banner').querySelector('[role=alert]')) fill(byId('banner'), failure(error));
  }
  setTimeout(poll, pollEvery);
}

addEventListener('hashchange', () => current && route());
poll();
