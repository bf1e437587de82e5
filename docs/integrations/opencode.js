// Lets Signalbox choose the model for each message in OpenCode. Save this file in ~/.config/opencode/plugins/.

const url = "http://127.0.0.1:8080/v1/messages/decide";
const headers = {}; // with a secret: { Authorization: "…" }
const models = {
  regular: { providerID: "provider", modelID: "cheap" },
  primary: { providerID: "provider", modelID: "strong" },
};
const timeout = 1000; // milliseconds

// Writes one of OpenCode's messages as Anthropic's, without its tools' input and output.
const asMessages = ({ info, parts }) => {
  const text = parts.filter((p) => p.type === "text" && !p.synthetic).map(({ text }) => ({ type: "text", text }));
  const files = parts.filter((p) => p.type === "file").map(() => ({ type: "document" }));
  const tools = parts.filter((p) => p.type === "tool");
  const calls = tools.map((p) => ({ type: "tool_use", id: p.callID, name: p.tool }));
  const failed = ({ state }) => state.status === "error" || state.metadata?.exit > 0;
  const results = tools.map((p) => ({ type: "tool_result", tool_use_id: p.callID, is_error: failed(p) }));
  return [
    { role: info.role, content: [...text, ...files, ...calls] },
    { role: "user", content: results },
  ].filter((message) => message.content.length > 0);
};

export const Signalbox = async ({ client }) => ({
  "chat.message": async ({ sessionID }, { message, parts }) => {
    try {
      const earlier = await client.session.messages({ path: { id: sessionID } });
      const body = JSON.stringify({ messages: [...earlier.data, { info: message, parts }].flatMap(asMessages) });
      const answer = await fetch(url, { method: "POST", headers, body, signal: AbortSignal.timeout(timeout) });
      const { group } = await answer.json();
      if (!Object.hasOwn(models, group)) throw new Error(`status ${answer.status}, and no group`);
      message.model = models[group];
    } catch (error) {
      message.model = models.primary;
      const warning = `Signalbox gave no answer, so the strong model is used: ${error}`;
      client.app.log({ body: { service: "signalbox", level: "warn", message: warning } }).catch(() => {});
    }
  },
});
