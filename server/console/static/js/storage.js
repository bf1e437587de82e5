// What the browser keeps across a reload.
import {get} from './api.js';

/** Tells this page's pack from any other that is served at the same address, before or after it. */
export const {folder} = await get('status');

/** The values that the browser would not store, which last only as long as the page. */
const unkept = new Map();

/** A browser may refuse to store, or be full. */
const storedIn = (area, key) => ({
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
});

/** A value of this tab and this pack. */
export const stored = name => storedIn('sessionStorage', `signalbox ${folder} ${name}`);

/** A value that all tabs at this address share, and that outlasts them. */
export const shared = name => storedIn('localStorage', `signalbox ${location.pathname} ${name}`);

addEventListener('beforeunload', event => {
  if (unkept.size) event.preventDefault();
});
