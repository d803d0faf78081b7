// Makes a browser as poor as the oldest that the site supports, by MDN's data and not by our list.
import { cpSync } from "node:fs";
import { join } from "node:path";
import mdn from "@mdn/browser-compat-data" with { type: "json" };
import { SHARED_SCRIPTS } from "../../tools/site/start_worker.ts";

const OLDEST = { safari: 16.4, chrome: 111, firefox: 111 };

// deno-lint-ignore no-explicit-any
type Feature = Record<string, any>;

function isLacked({ __compat }: Feature) {
  return __compat?.status?.standard_track &&
    Object.entries(OLDEST).some(([browser, oldest]) =>
      ![__compat.support[browser]].flat().some(({ version_added, version_removed, flags }) =>
        parseFloat(String(version_added).replace("≤", "")) <= oldest && !flags &&
        !(parseFloat(version_removed) <= oldest)
      )
    );
}

/** Each is the name of a global, and maybe that of its member. */
const LACKED = Object.entries<Feature>({ ...mdn.api, ...mdn.javascript.builtins }).flatMap((
  [name, feature],
) =>
  isLacked(feature) ? [[name]] : Object.keys(feature)
    .filter((member) => member !== "__compat" && isLacked(feature[member]))
    .map((member) => [name, member])
);

function remove(lacked: string[][]) {
  const owners: Feature = { TypedArray: Object.getPrototypeOf(Uint8Array) };
  for (const [name, member] of [...lacked, ["Iterator"]]) {
    const owner = owners[name] ?? Reflect.get(globalThis, name);
    const key = member?.startsWith("@@") ? Reflect.get(Symbol, member.slice(2)) : member;
    if (!member) Reflect.deleteProperty(globalThis, name);
    else if (owner && member.endsWith("_static")) delete owner[member.replace("_static", "")];
    else if (owner) [owner, owner.prototype ?? {}].map((one) => Reflect.deleteProperty(one, key));
  }
}

/** A function, as code, that removes from a page or a Worker what any of those browsers lacks. */
export const AGEING = `function () { (${remove})(${JSON.stringify(LACKED)}) }`;

/** The same, before all other scripts of a page and of its Workers. `gate` is the text of gate.js. */
export function aged(gate: string) {
  return `self.${SHARED_SCRIPTS} = [${AGEING}]; self.${SHARED_SCRIPTS}[0]();\n${gate}`;
}

/** A style sheet in which Firefox 111's gaps are as unknown as they are there. */
export function agedStyles(css: string) {
  return css.replace(/\b(has|color-mix|light-dark)\(/g, "unknown(");
}

/** Copies a site so that it runs as in such a browser. */
export function copyAged(site: string, out: string) {
  cpSync(site, out, { recursive: true });
  for (const [name, age] of Object.entries({ "gate.js": aged, "handout.css": agedStyles })) {
    Deno.writeTextFileSync(join(out, name), age(Deno.readTextFileSync(join(out, name))));
  }
}
