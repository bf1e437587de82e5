// The form for a conversation. Like each form, it can read() its trial, take() one that it can show,
// and save() its state, from which it can start again.
import {fill, h} from './dom.js';
import {button, labelled, select} from './widgets.js';

const toolTones = {completed: 'good', failed: 'bad', unknown: 'plain'};
const roundStatuses = [['', 'completed'], 'failed', 'interrupted', 'unknown'];
const groupChoices = [['regular,primary', 'both groups'], ['regular', 'one group']];

const isUsers = message => message.user || message.unavailable || !(message.tools?.length || message.assistant || message.status);

/** Pairs each of the user's messages with its reply. The last round has none. */
function toRounds(conversation) {
  const rounds = [];
  for (const message of conversation) {
    if (isUsers(message)) rounds.push({user: message.user, unavailable: message.unavailable, tools: [], assistant: '', status: ''});
    const round = rounds.at(-1);
    round.tools.push(...message.tools ?? []);
    round.assistant = message.assistant || round.assistant;
    round.status = message.status || round.status;
  }
  return rounds;
}

const toConversation = rounds => rounds.flatMap(({user, unavailable, tools, assistant, status}, i) => {
  const reply = {assistant, status, ...tools.length && {tools}};
  return [{user, unavailable}, ...i < rounds.length - 1 && !isUsers(reply) ? [reply] : []];
});

export function chatForm(saved, changed) {
  const element = h('div.stack');
  let {rounds = toRounds([{user: ''}]), categories = [], stage = {ranOn: '', ranIn: ''}, now = ''} = saved ?? {};

  const reshape = change => () => { change(); redraw(); changed(); };
  const text = (tag, owner, key, attributes) =>
    h(tag, {...attributes, value: owner[key], oninput: event => { owner[key] = event.target.value; changed(); }});
  const choice = (options, owner, key) => select(options, owner[key], value => { owner[key] = value; changed(); });
  const remove = (list, i, label) => button('Remove', reshape(() => list.splice(i, 1)), {class: 'quiet', 'aria-label': label, 'data-key': label});

  const said = (round, label) => [
    labelled(label, text('textarea', round, 'user', {rows: 2, placeholder: 'What the user says'})),
    round.unavailable && h('p.muted', `With a part that rules can’t read: ${round.unavailable}`),
  ];

  const earlier = (round, i) => h('fieldset.round', {'data-key': `round ${i}`}, h('legend', `Earlier round ${i + 1}`), remove(rounds, i, `Remove round ${i + 1}`),
    said(round, 'User'),
    h('div.field', {'data-key': `tools ${i}`}, h('span', 'Tool calls'),
      round.tools.length > 0 && h('div.row.tight', round.tools.map((call, n) => button(`${call} ×`, reshape(() => round.tools.splice(n, 1)),
        {class: `badge ${toolTones[call.split(' ').at(-1)]}`, 'aria-label': `Remove the ${call} tool call`}))),
      h('div.row.tight', Object.keys(toolTones).map(status => button(`+ ${status}`, reshape(() => round.tools.push(status)),
        {class: 'small', 'aria-label': `Add a tool call: ${status}`, 'data-key': `add ${status} ${i}`})))),
    labelled('Assistant', text('textarea', round, 'assistant', {rows: 1})),
    h('div.fields', labelled('The round ended', choice(roundStatuses, round, 'status')),
      i === 0 && labelled('Earlier rounds ran on', choice([['', 'regular'], 'primary'], stage, 'ranOn'))));

  const offered = (category, i) => h('fieldset.round', h('legend', i === categories.length - 1 ? 'Default category' : 'Category'),
    remove(categories, i, `Remove category ${i + 1}`),
    h('div.fields', labelled('Id', text('input', category, 'id')),
      labelled('Groups', select(groupChoices, category.groups.join(), value => { category.groups = value.split(','); changed(); }))),
    labelled('Description', text('input', category, 'condition')));

  function redraw() {
    if (!categories.length) stage.ranIn = '';
    fill(element,
      rounds.slice(0, -1).map(earlier),
      said(rounds.at(-1), 'Latest message'),
      categories.map(offered),
      categories.length > 0 && rounds.length > 1 && labelled('Earlier rounds ran in', text('input', stage, 'ranIn', {placeholder: 'the default category'})),
      h('div.row',
        button('Add a round', reshape(() => rounds.push(...toRounds([{user: ''}]))), {'data-key': 'add round'}),
        button('Offer a category', reshape(() => categories.unshift(
          {id: `category-${categories.length + 1}`, condition: 'Anything else.', groups: ['regular', 'primary']})), {'data-key': 'add category'})));
  }

  return {
    element,
    redraw,
    save: () => ({rounds, categories, stage, now}),
    read: () => ({now, chat: {conversation: toConversation(rounds), categories, ...stage}}),
    take({chat, now: its}) {
      if (!chat) return false;
      now = its;
      [rounds, categories, stage] = [toRounds(chat.conversation), chat.categories.map(each => ({...each, groups: each.groups.length ? each.groups : ['regular', 'primary']})), {ranOn: chat.ranOn, ranIn: chat.ranIn}];
      redraw();
      return true;
    },
  };
}
