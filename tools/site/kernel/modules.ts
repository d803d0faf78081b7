// What a cell can import. Each module is evaluated when it is first asked for.
import { files } from "../../../lib/host/files.ts";
import type { Load } from "./repl.ts";

const MODULES: Record<string, () => Promise<object>> = {
  "@confusion/lab": () => import("../../../lib/mod.ts"),
  "@confusion/lab/data": () => import("../../../lib/data/mod.ts"),
  "@confusion/lab/display": () => import("../../../lib/display/public.ts"),
  "@confusion/lab/network": () => import("../../../lib/network/mod.ts"),
  "@confusion/lab/workshop": () => import("../../../lib/workshop/mod.ts"),
  "@observablehq/plot": () => import("@observablehq/plot"),
  "@tensorflow/tfjs": async () => {
    const { tf } = await import("../../../lib/network/mod.ts");
    return { ...tf, default: tf };
  },
};

/** A module of the site, by its name. */
export function moduleNamed(name: string): (() => Promise<object>) | undefined {
  const known = name.replace(/^npm:(.[^@]*).*/, "$1");
  return Object.hasOwn(MODULES, known) ? MODULES[known] : undefined;
}

/** Takes such a module, or a file and its type. */
export const load: Load = async (name, options) => {
  const type = options?.with?.type;
  if (type) {
    const bytes = await files().read(name);
    if (type === "bytes") return { default: bytes };
    const text = new TextDecoder().decode(bytes);
    return { default: type === "json" ? JSON.parse(text) : text };
  }
  const module = moduleNamed(name);
  if (module) return await module();
  throw new TypeError(
    `Cannot import "${name}" in the browser. These are here: ${Object.keys(MODULES).join(", ")}. ` +
      "For anything else, download the lesson and open it in Jupyter.",
  );
};
