// Builds elements. A string only ever becomes a text node, never markup.

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else if (name === 'value') element.value = value;
    else if (value === true) element.setAttribute(name, '');
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(nodes(children));
  return element;
}

function nodes(children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) {
    if (child instanceof Node) fragment.append(child);
    else if (child || child === 0) fragment.append(document.createTextNode(child));
  }
  return fragment;
}

/** h('p.note', {title}, …children) makes an element. The attributes may be left out, and so are false children. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes.filter(Boolean));
  return build(element, children[0]?.constructor === Object ? children.shift() : {}, children);
}

export function svg(tag, attributes, ...children) {
  return build(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

const controlsIn = element => [...element.querySelectorAll('a[href], button:enabled, input, select, textarea, summary')];

/** Notes where the focus is within a parent, and returns a function that puts it back once the parent is redrawn. */
export function holdFocus(parent) {
  const focused = document.activeElement;
  if (focused === parent || !parent.contains(focused)) return () => {};
  const {selectionStart, selectionEnd} = focused;
  const owners = [];
  for (let owner = focused; owner !== parent; owner = owner.parentElement) {
    if (owner.dataset.key) owners.push([owner.dataset.key, controlsIn(owner).indexOf(focused)]);
  }
  const position = controlsIn(parent).indexOf(focused);

  /** The control in the same place within an element, or the nearest that is left. At -1 it is the element itself. */
  function controlAt(owner, index) {
    if (index < 0) return Object.assign(owner, {tabIndex: owner.tabIndex});
    return controlsIn(owner).slice(0, index + 1).findLast(control => control.checkVisibility());
  }

  function successor() {
    for (const [key, index] of owners) {
      const owner = parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
      if (owner) return controlAt(owner, index);
    }
    return controlAt(parent, position);
  }

  return () => {
    const next = focused.isConnected ? focused : successor() ?? controlAt(parent.parentElement, -1);
    next?.focus({preventScroll: true});
    if (selectionStart != null && next?.selectionStart != null) next.setSelectionRange(selectionStart, selectionEnd);
  };
}

/** Replaces an element's children, and keeps the focus. What has a data-key stays open or shut. */
export function fill(parent, ...children) {
  const folds = () => [...parent.querySelectorAll('details[data-key]')];
  const open = new Map(folds().map(fold => [fold.dataset.key, fold.open]));
  const restoreFocus = holdFocus(parent);
  parent.replaceChildren(nodes(children));
  for (const fold of folds()) fold.open = open.get(fold.dataset.key) ?? fold.open;
  restoreFocus();
}

/** Hands a text to the browser as a download. */
export function save(name, text) {
  const url = URL.createObjectURL(new Blob([text], {type: 'application/octet-stream'}));
  h('a', {href: url, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
