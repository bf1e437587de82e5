// Lets Signalbox choose the model for claude-code-router. Name this file in CUSTOM_ROUTER_PATH.

const url = "http://127.0.0.1:8080/v1/messages/decide";
const headers = {}; // with a secret: { Authorization: "…" }
const models = { regular: "provider,cheap", primary: "provider,strong" };
const timeout = 1000; // milliseconds

module.exports = async (request) => {
  // Background work on Haiku, and a "provider,model" that the person named, keep their usual routes.
  if (/haiku|,/.test(request.body.model)) return null;
  try {
    const body = JSON.stringify({ messages: request.body.messages });
    const answer = await fetch(url, { method: "POST", headers, body, signal: AbortSignal.timeout(timeout) });
    const { group } = await answer.json();
    if (!Object.hasOwn(models, group)) throw new Error(`status ${answer.status}, and no group`);
    return models[group];
  } catch (error) {
    request.log.warn(`Signalbox gave no answer, so the strong model is used: ${error}`);
    return models.primary;
  }
};
