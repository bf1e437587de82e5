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

/** Replaces an element's children. What has a data-key keeps its focus, and stays open or shut. */
export function fill(parent, ...children) {
  const keyed = () => parent.querySelectorAll('[data-key]');
  const focused = parent.contains(document.activeElement) && document.activeElement.closest('[data-key]')?.dataset.key;
  const open = new Map([...keyed()].map(element => [element.dataset.key, element.open]));
  parent.replaceChildren(nodes(children));
  for (const element of keyed()) {
    const {key} = element.dataset;
    const folds = element instanceof HTMLDetailsElement;
    if (folds && open.has(key)) element.open = open.get(key);
    if (key === focused) (folds ? element.firstElementChild : element).focus({preventScroll: true});
  }
}
