/// <reference lib="dom" />
// What Deno has, and Safari 16.4, Chrome 111 or Firefox 111 lacks. It runs in each page and Worker.
// A module is evaluated only where it is needed, as core-js would also replace what a browser has.
// Once bundled, these imports are done before the next script begins.

if (!self.Iterator?.from) import("core-js/es/iterator/index.js");
if (!Set.prototype.union) import("core-js/es/set/index.js");
if (!Map.groupBy || !Map.prototype.getOrInsert) import("core-js/es/map/index.js");
if (!WeakMap.prototype.getOrInsert) import("core-js/es/weak-map/index.js");
if (!Object.groupBy) import("core-js/modules/es.object.group-by.js");
if (!Promise.withResolvers) import("core-js/modules/es.promise.with-resolvers.js");
if (!Promise.try) import("core-js/modules/es.promise.try.js");
if (!Array.fromAsync) import("core-js/modules/es.array.from-async.js");
if (!Math.f16round) import("core-js/modules/es.math.f16round.js");
if (!("sumPrecise" in Math)) import("core-js/modules/es.math.sum-precise.js");
if (!RegExp.escape) import("core-js/modules/es.regexp.escape.js");
if (!Error.isError) import("core-js/modules/es.error.is-error.js");
if (!URL.canParse) import("core-js/modules/web.url.can-parse.js");
if (!URL.parse) import("core-js/modules/web.url.parse.js");
if (!Array.prototype.toSorted) import("core-js/proposals/change-array-by-copy-stage-4.js");
if (!ArrayBuffer.prototype.transfer) import("core-js/proposals/array-buffer-transfer.js");
if (!String.prototype.toWellFormed) import("core-js/proposals/well-formed-unicode-strings.js");
if (!Uint8Array.fromBase64) import("core-js/proposals/array-buffer-base64.js");

// core-js has none of the rest.

Blob.prototype.bytes ??= async function (this: Blob) {
  return new Uint8Array(await this.arrayBuffer());
};

ReadableStream.prototype[Symbol.asyncIterator] ??= async function* (this: ReadableStream) {
  const reader = this.getReader();
  try {
    for (let next; !(next = await reader.read()).done;) yield next.value;
  } finally {
    await reader.cancel();
  }
} as never;

const ARIA = "Busy Checked Current Disabled Expanded Hidden Invalid Label Live Pressed Selected";
for (const name of ["role", ...ARIA.split(" ").map((word) => `aria${word}`)]) {
  if (!self.Element || name in Element.prototype) continue;
  const attribute = name.replace("aria", "aria-").toLowerCase();
  Object.defineProperty(Element.prototype, name, {
    get(this: Element): string | null {
      return this.getAttribute(attribute);
    },
    set(this: Element, value: string | null): void {
      if (value == null) this.removeAttribute(attribute);
      else this.setAttribute(attribute, value);
    },
  });
}
