// What the browser keeps across a reload. Each pack has its own address, and so its own values.

/** The values that the browser would not store, which last only as long as the page. */
const unkept = new Map();

/** A value in the tab's storage, or in another. A browser may refuse to store, or be full. */
export function stored(name, area = 'sessionStorage') {
  const key = `signalbox ${location.pathname} ${name}`;
  return {
    read() {
      if (unkept.has(key)) return unkept.get(key);
      try {
        return JSON.parse(window[area].getItem(key));
      } catch {
        return null;
      }
    },
    write(value) {
      try {
        window[area].setItem(key, JSON.stringify(value));
        unkept.delete(key);
      } catch {
        unkept.set(key, value);
      }
    },
  };
}

addEventListener('beforeunload', event => {
  if (unkept.size) event.preventDefault();
});
