// Runs cells over the WebSocket that JupyterLab's own page uses, so a pass here is a pass there.
import type { Output } from "../notebooks/notebook.ts";
import { ToolError } from "../project.ts";
import type { Server } from "./server.ts";

const CELL_TIMEOUT_SECONDS = 180;

interface Message {
  header: { msg_type: string };
  parent_header: { msg_id?: string };
  content: Omit<Output, "output_type"> & {
    execution_state?: string;
    status?: string;
    transient?: { display_id?: string };
  };
}

export interface Kernel extends AsyncDisposable {
  /** Runs a cell. The list stays live: a later cell may update a display in it. */
  run(code: string): Promise<Output[]>;
}

/** Starts a Deno kernel whose working directory is `folder`, relative to the project. */
export async function startKernel(server: Server, folder: string): Promise<Kernel> {
  const started = await server.request("POST", "/api/kernels", { name: "deno", path: folder });
  const path = `/api/kernels/${JSON.parse(started).id}`;
  const session = crypto.randomUUID();
  const query = new URLSearchParams({ session_id: session, token: server.token });
  const socket = new WebSocket(`${server.origin.replace("http", "ws")}${path}/channels?${query}`);
  const closed = Promise.withResolvers<void>();
  const outputsByRequest = new Map<string | undefined, Output[]>();
  const displays = new Map<string, Output[]>();
  let reply: Message["content"] | undefined;
  let isIdle = false;
  let waiting = { id: "", ...Promise.withResolvers<void>() };

  socket.onopen = () => waiting.resolve();
  socket.onclose = () => {
    waiting.reject(new ToolError("The connection to the Deno kernel closed."));
    closed.resolve();
  };
  socket.onmessage = ({ data }) => {
    const message: Message = JSON.parse(data);
    const id = message.parent_header.msg_id;
    const state = message.content.execution_state;
    if (state === "restarting" || state === "dead") {
      waiting.reject(new ToolError("The Deno kernel died."));
    }
    collect(message, outputsByRequest.get(id) ?? [], displays);
    if (id !== waiting.id) return;
    if (message.header.msg_type === "execute_reply") reply = message.content;
    isIdle ||= state === "idle";
    if (reply && isIdle) waiting.resolve(); // they come in either order
  };

  async function wait(): Promise<void> {
    const timer = setTimeout(() => {
      waiting.reject(new ToolError(`The Deno kernel gave no answer in ${CELL_TIMEOUT_SECONDS} s.`));
    }, CELL_TIMEOUT_SECONDS * 1000);
    await waiting.promise.finally(() => clearTimeout(timer));
  }

  await wait();
  return {
    async run(code) {
      const id = crypto.randomUUID();
      const outputs: Output[] = [];
      outputsByRequest.set(id, outputs);
      waiting = { id, ...Promise.withResolvers<void>() };
      [reply, isIdle] = [undefined, false];
      socket.send(JSON.stringify(executeRequest(id, session, code)));
      await wait();
      // For a cell that it cannot parse, the kernel publishes no error: only its reply tells.
      const { status, ename, evalue } = reply!;
      if (status !== "ok" && !outputs.some((output) => output.output_type === "error")) {
        outputs.push({ output_type: "error", ename, evalue, traceback: [] });
      }
      return outputs;
    },
    async [Symbol.asyncDispose]() {
      socket.close();
      await closed.promise;
      // This fails while a dead kernel is restarting; the server stops that one on its way out.
      await server.request("DELETE", path).catch(() => {});
    },
  };
}

function executeRequest(id: string, session: string, code: string): unknown {
  const date = new Date().toISOString();
  return {
    channel: "shell",
    header: {
      msg_id: id,
      msg_type: "execute_request",
      session,
      date,
      username: "",
      version: "5.3",
    },
    parent_header: {},
    metadata: {},
    content: { code, silent: false, store_history: true, allow_stdin: false, stop_on_error: false },
  };
}

/** Does to a cell's outputs what JupyterLab does on this message. */
function collect(message: Message, outputs: Output[], displays: Map<string, Output[]>): void {
  const type = message.header.msg_type;
  const { data, metadata = {}, name, text, ename, evalue, traceback, transient } = message.content;
  const displayId = transient?.display_id;
  const last = outputs.at(-1);
  switch (type) {
    case "stream":
      if (last?.output_type === type && last.name === name) last.text += text as string;
      else outputs.push({ output_type: type, name, text });
      break;
    case "error":
      outputs.push({ output_type: type, ename, evalue, traceback });
      break;
    case "clear_output":
      outputs.length = 0;
      break;
    case "execute_result":
    case "display_data": {
      const output: Output = { output_type: type, data, metadata };
      outputs.push(output);
      if (displayId) displays.set(displayId, [...displays.get(displayId) ?? [], output]);
      break;
    }
    case "update_display_data":
      for (const output of displays.get(displayId!) ?? []) {
        Object.assign(output, { data, metadata });
      }
  }
}
