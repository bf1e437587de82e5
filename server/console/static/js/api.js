// Talks to the console's server.

/** Whether a request has gone unanswered since the page last caught up. */
export const connection = {lost: false};

// A click is lost if its target is redrawn between the press and the release, so answers wait for the release.
let pressing;
addEventListener('pointerdown', ({button, target}) => {
  if (button === 0 && target.closest('a, button, summary, .check')) pressing ??= Promise.withResolvers();
});
for (const type of ['pointerup', 'pointercancel', 'contextmenu', 'blur']) {
  addEventListener(type, () => {
    if (pressing) setTimeout(pressing.resolve);
    pressing = null;
  });
}

async function ask(path, options) {
  let response;
  try {
    response = await fetch(`api/${path}`, options);
  } catch (error) {
    if (error.name === 'AbortError') throw error;
    connection.lost = true;
    throw new Error('the console is not answering; is it still running?');
  }
  const body = await response.json();
  await pressing?.promise;
  options.signal?.throwIfAborted();
  if (!response.ok) throw new Error(body.detail);
  return body;
}

export const get = (path, params = {}, signal = null) => ask(`${path}?${new URLSearchParams(params)}`, {signal});

export const post = (path, body, signal = null) =>
  ask(path, {method: 'POST', headers: {'Content-Type': 'application/json'}, body: JSON.stringify(body), signal});

/**
 * Runs tasks of which only the last counts: each one aborts the one before.
 * The element is marked as busy until the last has ended.
 */
export function latest(element, onError) {
  let controller, timer;
  return (task, delay = 0) => {
    controller?.abort();
    clearTimeout(timer);
    const {signal} = controller = new AbortController();
    element.ariaBusy = 'true';
    timer = setTimeout(async () => {
      try {
        await task(signal);
      } catch (error) {
        if (!signal.aborted) onError(error);
      }
      if (!signal.aborted) element.ariaBusy = 'false';
    }, delay);
  };
}

/**
 * Returns a function that asks for a view to catch up with a growing log. The view waits
 * until it isn't busy, or it might never finish; and until the pointer has left the
 * links of its moving parts, or one might move as it is about to be clicked.
 */
export function whenStill(element, catchUp, moving = [element]) {
  let timer;
  return function attempt() {
    clearTimeout(timer);
    const aimedAt = moving.some(part => part.querySelector(':is(a, summary, button):hover'));
    if (element.ariaBusy === 'true' || aimedAt) timer = setTimeout(attempt, 200);
    else if (element.checkVisibility()) catchUp();
  };
}
