// Runs cells over the WebSocket that JupyterLab's own page uses, so a pass here is a pass there.
import { once } from "node:events";
import { errorIn, type Output } from "../notebooks/notebook.ts";
import { ToolError } from "../project.ts";
import type { Server } from "./server.ts";

const CELL_TIMEOUT_SECONDS = 180;

interface Content extends Omit<Output, "output_type"> {
  execution_state?: string;
  status?: string;
  transient?: { display_id?: string };
}

type Message = {
  header: { msg_type: string };
  parent_header: { msg_id?: string };
  content: Content;
};

/** What has come back so far about one cell. */
type Run = { outputs: Output[]; reply?: Content; isIdle?: boolean };

/** The outputs that have each display id. */
type Displays = Map<string, Output[]>;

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
  const closed = once(socket, "close").catch(() => {});
  /** By the id of each request. */
  const runs = new Map<string | undefined, Run>();
  const displays: Displays = new Map();
  let waiting: PromiseWithResolvers<void>;
  const fail = (message: string): void => waiting.reject(new ToolError(message));

  socket.onopen = () => waiting.resolve();
  socket.onclose = () => fail("The connection to the Deno kernel closed.");
  socket.onmessage = ({ data }) => {
    const { header, parent_header, content }: Message = JSON.parse(data);
    const state = content.execution_state;
    if (state === "restarting" || state === "dead") fail("The Deno kernel died.");
    const run = runs.get(parent_header.msg_id) ?? { outputs: [] };
    collect(header.msg_type, content, run.outputs, displays);
    if (run.reply && run.isIdle) return;
    if (header.msg_type === "execute_reply") run.reply = content;
    run.isIdle ||= state === "idle";
    if (run.reply && run.isIdle) waiting.resolve(); // they come in either order
  };

  async function wait(): Promise<void> {
    waiting = Promise.withResolvers();
    const late = `The Deno kernel gave no answer in ${CELL_TIMEOUT_SECONDS} s.`;
    const timer = setTimeout(() => fail(late), CELL_TIMEOUT_SECONDS * 1000);
    await waiting.promise.finally(() => clearTimeout(timer));
  }

  await wait();
  return {
    async run(code) {
      const id = crypto.randomUUID();
      const run: Run = { outputs: [] };
      runs.set(id, run);
      socket.send(JSON.stringify(executeRequest(id, session, code)));
      await wait();
      // For a cell that it cannot parse, the kernel publishes no error: only its reply tells.
      const { status, ename, evalue } = run.reply!;
      if (status !== "ok" && !errorIn(run.outputs)) {
        run.outputs.push({ output_type: "error", ename, evalue, traceback: [] });
      }
      return run.outputs;
    },
    async [Symbol.asyncDispose]() {
      socket.close();
      await closed;
      // This fails while a dead kernel is restarting; the server stops that one on its way out.
      await server.request("DELETE", path).catch(() => {});
    },
  };
}

function executeRequest(msg_id: string, session: string, code: string): unknown {
  const date = new Date().toISOString();
  return {
    channel: "shell",
    header: { msg_id, msg_type: "execute_request", session, date, username: "", version: "5.3" },
    parent_header: {},
    metadata: {},
    content: { code, silent: false, store_history: true, allow_stdin: false, stop_on_error: false },
  };
}

/** Does to a cell's outputs what JupyterLab does on this message. */
function collect(type: string, content: Content, outputs: Output[], displays: Displays): void {
  const { data, metadata = {}, name, text, ename, evalue, traceback, transient } = content;
  const id = transient?.display_id ?? "";
  const shown = displays.get(id) ?? [];
  const last = outputs.at(-1);
  if (type === "stream" && last && last.name === name) last.text += `${text}`;
  else if (type === "stream") outputs.push({ output_type: type, name, text });
  if (type === "error") outputs.push({ output_type: type, ename, evalue, traceback });
  if (type === "clear_output") outputs.length = 0;
  if (type === "update_display_data") {
    shown.forEach((one) => Object.assign(one, { data, metadata }));
  }
  if (type === "execute_result" || type === "display_data") {
    outputs.push({ output_type: type, data, metadata });
    if (id) displays.set(id, [...shown, outputs.at(-1)!]);
  }
}
