import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { getMimeType } from "hono/utils/mime";
import type { CatalogueLesson } from "../course/catalogue.ts";
import { bundle } from "../site/bundle.ts";
import { pageName } from "../site/links.ts";
import { DATA_SCRIPT } from "../site/start_worker.ts";
import type { Site } from "../site/write_site.ts";

export interface ServedFile {
  type: string;
  etag: string;
  plain: Uint8Array<ArrayBuffer>;
  gzipped: Uint8Array<ArrayBuffer>;
}

/**
 * The site as the room serves it. Only here do the index and the lessons get the script that sends,
 * so a handout has none.
 */
export async function roomFiles(
  site: Site,
  catalogue: CatalogueLesson[],
): Promise<Map<string, ServedFile>> {
  const texts = new Map(site);
  for (const name of ["index.html", ...catalogue.map(({ name }) => pageName(`${name}.ipynb`))]) {
    // The data come early, so that an open lesson needs nothing more from a room that stops.
    const scripts = `<script defer src="room/learner.js"></script>
<script async src="${DATA_SCRIPT.file}"></script>`;
    texts.set(name, site.get(name)!.replace("</head>", `${scripts}\n</head>`));
  }
  const entries = { "room/learner.js": "learner.ts", "room/board.js": "board/main.ts" };
  await Promise.all(
    Object.entries(entries).map(async ([name, entry]) =>
      texts.set(name, await bundle(new URL(entry, import.meta.url)))
    ),
  );
  return new Map([...texts].map(([name, text]) => [name, servedFile(name, text)]));
}

export function servedFile(name: string, text: string): ServedFile {
  const plain = new TextEncoder().encode(text);
  return {
    type: getMimeType(name) ?? "text/plain; charset=utf-8",
    etag: `W/"${createHash("sha256").update(plain).digest("hex").slice(0, 32)}"`,
    plain,
    gzipped: new Uint8Array(gzipSync(plain)),
  };
}
