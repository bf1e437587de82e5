// A text editor: a plain textarea, over a copy of its lines that carries the colours, numbers and problems.
import {h, holdFocus} from './dom.js';
import {coloured} from './syntax.js';

/** Past this many lines the copy makes each key slow, so the textarea stands alone. */
const mostPainted = 1500;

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
        [area, opened] = [newArea(text), name];
        old.replaceWith(area);
        restoreFocus();
      }
      area.readOnly = readOnly;
      paint();
    },
    goTo(number) {
      const offset = area.value.split('\n', number - 1).reduce((sum, line) => sum + line.length + 1, 0);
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
