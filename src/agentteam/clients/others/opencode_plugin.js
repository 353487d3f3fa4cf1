// Written by agentteam. It shows OpenCode's events to `agentteam hook`, which has all the rules.
import { spawnSync } from "node:child_process";

const MISSING =
  "agentteam is not on PATH, so the rules of the agent team are not enforced. " +
  ".claude/agent-team.md says how to get it.";
const REPORT = /<task_result>\n([\s\S]*)\n<\/task_result>/;

class Refusal extends Error {}

// Any error fails the tool call. So an event that we do not know must raise none.
function forgiving(hooks) {
  for (const [name, hook] of Object.entries(hooks)) {
    hooks[name] = (input, output) =>
      hook(input, output).catch((error) => {
        if (error instanceof Refusal) throw error;
      });
  }
  return hooks;
}

function textOf(parts) {
  const texts = parts.filter((part) => part.type === "text");
  return texts.map((part) => part.text).join("\n");
}

export const AgentTeam = async ({ client, directory }) => {
  // For each session: its own id, that of the session at the top, and its agent.
  const actors = new Map();
  // The roles that are being asked for a missing verdict, which is no new start.
  const reminded = new Set();
  let isMissing = false;

  function toast(message) {
    const body = { message, variant: "warning", duration: 15000 };
    client.tui?.showToast?.({ body }).catch(() => {});
  }

  function send(actor, event) {
    if (isMissing) return {};
    const done = spawnSync("agentteam", ["hook", "--client", "opencode"], {
      cwd: directory,
      input: JSON.stringify({ ...actor, ...event }),
      encoding: "utf8",
      timeout: 60000,
      windowsHide: true,
    });
    if (done.error?.code === "ENOENT") {
      isMissing = true;
      toast(MISSING);
    }
    // A hook that fails locks nobody out.
    if (done.status !== 0 || !done.stdout.startsWith("{")) return {};
    const reply = JSON.parse(done.stdout);
    if (reply.toast) toast(reply.toast);
    return reply;
  }

  async function actorOf(id) {
    if (!actors.has(id)) {
      const { data } = await client.session.get({ path: { id } });
      const parent = data?.parentID && (await actorOf(data.parentID));
      const lead = parent ? parent.lead : id;
      actors.set(id, { session: id, lead, agent: data?.agent });
      if (!parent) send(actors.get(id), { kind: "opened" });
    }
    return actors.get(id);
  }

  // Hands in a role's report. Returns what the role adds when it is sent back.
  async function handIn(id, report) {
    const role = await actorOf(id);
    let added = "";
    let reply = send(role, { kind: "report", text: report });
    while (reply.block) {
      const parts = [{ type: "text", text: reply.block }];
      const body = { agent: role.agent, model: role.model, parts };
      reminded.add(id);
      const { data } = await client.session.prompt({ path: { id }, body });
      reminded.delete(id);
      const text = textOf(data?.parts ?? []);
      added += `\n\n${text}`;
      reply = send(role, { kind: "report", text });
    }
    return added;
  }

  return forgiving({
    "command.execute.before": async (input, output) => {
      const { command, sessionID, arguments: text } = input;
      const actor = await actorOf(sessionID);
      const { note } = send(actor, { kind: "command", command, text });
      if (note) output.parts.push({ type: "text", text: note });
    },

    "chat.message": async ({ sessionID }, { message, parts }) => {
      const actor = await actorOf(sessionID);
      actor.agent = message.agent;
      actor.model = message.model;
      if (reminded.has(sessionID)) return;
      const { note } = send(actor, { kind: "prompt", text: textOf(parts) });
      const part = parts.find(({ type }) => type === "text");
      if (note && part) part.text += `\n\n${note}`;
    },

    "tool.execute.before": async ({ tool, sessionID, callID }, { args }) => {
      const actor = await actorOf(sessionID);
      const { deny } = send(actor, { kind: "call", tool, args, call: callID });
      if (deny) throw new Refusal(deny);
    },

    "tool.execute.after": async ({ tool, sessionID, callID, args }, output) => {
      const actor = await actorOf(sessionID);
      const task = tool === "task" && output.metadata?.sessionId;
      const report = task && REPORT.exec(output.output);
      let reply = {};
      if (tool === "bash") {
        reply = send(actor, { kind: "shell-ended", args, call: callID });
      } else if (report) {
        output.output += await handIn(task, report[1]);
        reply = send(actor, { kind: "task-ended", task });
      }
      if (reply.note) output.output += `\n\n${reply.note}`;
    },

    event: async ({ event }) => {
      const { sessionID, part } = event.properties ?? {};
      const actor = actors.get(sessionID ?? part?.sessionID);
      if (!actor) return;
      if (event.type === "session.idle") send(actor, { kind: "idle" });
      // A task that fails raises no `tool.execute.after`.
      if (part?.tool === "task" && part.state.status === "error") {
        const task = part.state.metadata?.sessionId;
        if (task) send(actor, { kind: "task-ended", task });
      }
    },
  });
};
