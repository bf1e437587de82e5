// A text editor: a plain textarea, over a copy of its lines that carries the colours, numbers and problems.
import {h, holdFocus} from './dom.js';
import {coloured} from './syntax.js';

/** Past this many lines the copy makes each key slow, so the textarea stands alone. */
const mostPainted = 1500;

const offsetOfLine = (lines, index) => lines.slice(0, index).reduce((sum, line) => sum + line.length + 1, 0);

/** Finds a line again after others have changed: it is the one whose surroundings are most like those it had. Lines count from 1. */
export function sameLine(old, line, text) {
  const [before, after, was] = [old.split('\n'), text.split('\n'), line - 1];
  const likeness = now => [0, -1, 1, -2, 2, -3, 3, -4, 4].reduce((sum, step) => sum + (before[was + step] === after[now + step] ? 2 ** (5 - Math.abs(step)) : 0), 0);
  const scores = after.map((_, now) => likeness(now) - Math.abs(now - was) / after.length);
  return 1 + scores.reduce((best, score, now) => score > scores[best] ? now : best, 0);
}

function samePlace(old, offset, text) {
  const [lead, lines] = [old.slice(0, offset).split('\n'), text.split('\n')];
  const index = sameLine(old, lead.length, text) - 1;
  return offsetOfLine(lines, index) + Math.min(lead.at(-1).length, lines[index].length);
}

export function editor(onEdit) {
  const lines = h('div.lines', {'aria-hidden': 'true'});
  const newArea = value => h('textarea', {
    value, spellcheck: 'false', autocapitalize: 'off', autocomplete: 'off', 'aria-label': 'The file’s text',
    oninput({target}) {
      if (target !== area) return;
      paint();
      onEdit(area.value);
    },
    onkeydown: keepIndent,
  });
  let area = newArea(''), opened, painted = [];
  const element = h('div.editor', h('div.sheet', lines, area));

  /** Redraws the lines that have changed, so that the others keep their problems. */
  function paint() {
    const all = area.value.split('\n');
    const next = element.classList.toggle('bare', all.length > mostPainted) ? [] : all;
    lines.querySelector('.sought')?.classList.remove('sought');
    const most = Math.min(painted.length, next.length);
    let head = 0, tail = 0;
    while (head < most && painted[head] === next[head]) head++;
    while (head + tail < most && painted.at(-1 - tail) === next.at(-1 - tail)) tail++;
    for (const line of [...lines.children].slice(head, painted.length - tail)) line.remove();
    const after = lines.children[head] ?? null;
    for (const text of next.slice(head, next.length - tail)) lines.insertBefore(h('div.line', coloured(text)), after);
    painted = next;
  }

  function keepIndent(event) {
    if (event.key !== 'Enter' || event.isComposing || area.readOnly) return;
    const line = area.value.slice(0, area.selectionStart).split('\n').at(-1);
    // Unlike setting the value, this leaves undo working.
    if (document.execCommand('insertText', false, `\n${line.match(/^ */)[0]}`)) event.preventDefault();
  }

  return {
    element,
    /** Another file or text gets a new textarea, since the browser's undo would bring back the old one's. */
    open(name, text, readOnly) {
      if (name !== opened || area.value !== text) {
        const [old, restoreFocus] = [area, holdFocus(element)];
        const {selectionStart, selectionEnd, scrollTop} = old;
        area = newArea(text);
        old.replaceWith(area);
        restoreFocus();
        if (name === opened) {
          area.setSelectionRange(samePlace(old.value, selectionStart, text), samePlace(old.value, selectionEnd, text));
          area.scrollTop = scrollTop;
        }
        opened = name;
      }
      area.readOnly = readOnly;
      paint();
    },
    goTo(number) {
      const offset = offsetOfLine(area.value.split('\n'), number - 1);
      const line = lines.children[number - 1];
      area.setSelectionRange(offset, offset);
      area.focus({preventScroll: true});
      if (number > 1) line?.classList.add('sought');
      element.scrollTop = (line?.offsetTop ?? 0) - element.clientHeight / 4;
      if (!painted.length) area.scrollTop = (number - 1) * parseFloat(getComputedStyle(area).lineHeight) - area.clientHeight / 4;
      element.scrollIntoView({block: 'nearest'});
    },
    showProblems(problems) {
      const all = [...lines.children];
      all.forEach((line, i) => line.matches('.faulty') && line.replaceWith(h('div.line', coloured(painted[i]))));
      for (const [number, [first]] of Map.groupBy(problems, problem => problem.line)) {
        const chars = [...painted[number - 1] ?? ''];
        const [, word, rest] = chars.splice(Math.max(first.column - 1, 0)).join('').match(/^(\S*)(.*)$/s);
        lines.children[number - 1]?.replaceWith(h('div.line.faulty', coloured(chars.join('')), h('u', word), coloured(rest), h('span.fault', first.message)));
      }
      area.ariaInvalid = String(problems.length > 0);
    },
  };
}
