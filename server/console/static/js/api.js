// Talks to the console's server.

async function ask(path, options) {
  let response;
  try {
    response = await fetch(`api/${path}`, options);
  } catch (error) {
    throw error.name === 'AbortError' ? error : new Error('the console is not answering; is it still running?');
  }
  const body = await response.json();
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
