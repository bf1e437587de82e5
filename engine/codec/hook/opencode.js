// An OpenCode plug-in that asks `signalbox hook opencode` before a subagent starts.
// An error thrown here stops the launch, so every failure is a denial.
import { execFile } from "node:child_process"

export const Signalbox = async ({ client }) => ({
  "tool.execute.before": async (call, { args }) => {
    if (call.tool !== "task") return
    const reply = await ask(await describe(client, call, args))
    if (reply.systemMessage) await warn(client, reply.systemMessage)
    if (reply.decision === "deny") throw new Error(reply.reason)
  },
})

// describe looks up what the call leaves out. The prompt is not passed on.
async function describe(client, call, args) {
  const data = async (request, options) => (await request({ ...options, throwOnError: true })).data
  const sessionOf = (id) => data((o) => client.session.get(o), { path: { id } })

  const session = await sessionOf(call.sessionID)
  let depth = 1
  for (let s = session; s.parentID; s = await sessionOf(s.parentID)) depth++

  const parentModel = session.model && `${session.model.providerID}/${session.model.id}`
  const agent = (await data((o) => client.app.agents(o))).find((a) => a.name === args.subagent_type)
  return {
    hook_event_name: "tool.execute.before",
    tool_name: call.tool,
    tool_use_id: call.callID,
    tool_input: { subagent_type: args.subagent_type },
    model: parentModel,
    agent_model: agent && (agent.model ? `${agent.model.providerID}/${agent.model.modelID}` : parentModel),
    depth,
  }
}

async function ask(event) {
  const stdout = await new Promise((resolve, reject) => {
    const child = execFile(command[0], command.slice(1), { timeout: timeoutSeconds * 1000 }, (error, stdout, stderr) => {
      if (error) reject(new Error(`Signalbox could not check this launch, so it is denied: ${stderr || error.message}`))
      else resolve(stdout)
    })
    child.stdin.on("error", () => {}) // a command that ends early reports its own failure
    child.stdin.end(JSON.stringify(event))
  })
  return stdout ? JSON.parse(stdout) : {}
}

// `opencode run` has no screen for a toast.
async function warn(client, message) {
  if (process.argv.includes("run")) console.error(message)
  else await client.tui.showToast({ body: { message, variant: "warning" } }).catch(() => console.error(message))
}
