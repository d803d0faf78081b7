// A learner's files: finding them, saving them, and handing them over.
import { markup, PARAGRAPH } from "../display/html.ts";
import { MadeView, type View } from "../display/view.ts";
import { FileError } from "../host/file_store.ts";
import { files, fullPath, openFile, writeFile } from "../host/files.ts";
import { describe, describeAll, printable } from "../text/format.ts";
import { csvLines } from "../report/json_and_csv.ts";
import { requireCurrent, withoutStack } from "./current.ts";

/**
 * The path by which a lesson can open a file. A notebook runs in its own folder, but JupyterLab's
 * "Copy Path" starts from the folder above, so both are tried. If the file is in neither, the
 * error says where it looked.
 */
export async function findFile(path: string): Promise<string> {
  if (typeof path !== "string" || path === "") {
    throw withoutStack(new TypeError(`A path is text in quotes, but this is ${describe(path)}.`));
  }
  const places = /^([\\/]|\.\.[\\/]|\w:)/.test(path) ? [path] : [path, `../${path}`];
  const lines: string[] = [];
  for (const place of places) {
    // Any other trouble, such as a folder by that name, is for the reader to explain.
    if (await openFile(place).then(() => true, (error) => !error.isMissing)) return place;
    const names = await files().list(place.replace(/[^\\/]*$/, "") || ".").catch(() => []);
    const others = names.filter((one) => /^[^.].*\.(?!ipynb$)\w+$/.test(one)).sort();
    lines.push(`  ${printable(fullPath(place))}`);
    if (others.length > 0) lines.push(`    (that folder has ${describeAll(others, 6)})`);
  }
  throw withoutStack(
    new Error([
      `${describe(path)}: there is no such file. We looked for:`,
      ...lines,
      "Put the file beside this notebook, and give just its name. Between folders, write / and not \\.",
    ].join("\n")),
  );
}

/**
 * Writes a text file, and makes its folder if need be. In Jupyter the file goes to the disk, and on
 * the site into the browser's storage.
 */
export async function saveText(path: string, text: string): Promise<void> {
  if (typeof path !== "string" || path === "" || typeof text !== "string") {
    throw new TypeError(
      'saveText: needs a path and then a text, as in saveText("out/notes.txt", "hello"), but got ' +
        `${describe(path)} and ${describe(text)}.`,
    );
  }
  requireCurrent();
  const folder = path.replace(/[^/\\]*$/, "");
  try {
    if (folder) await files().makeFolder(folder);
    await writeFile(path, text);
  } catch (cause) {
    if (!(cause instanceof FileError)) throw cause;
    const message = `saveText: cannot write ${path}: ${cause.reason}. Choose another path.`;
    throw new Error(printable(message), { cause });
  }
}

/** A link that saves all the records as a CSV file. No file is written until it is clicked. */
export function csvDownload(records: readonly object[], fileName: string): View {
  const names = [...new Set(records.flatMap(Object.keys))];
  const rows = records.map((record) => names.map((name) => Reflect.get(record, name)));
  // The byte-order mark tells Excel that the text is UTF-8.
  const address = `data:text/csv;charset=utf-8,${
    encodeURIComponent(`\ufeff${csvLines([names, ...rows])}`.toWellFormed())
  }`;
  const words = `Download all ${records.length} rows as ${fileName}`;
  return new MadeView(
    printable(`${words}: this link needs a notebook or a page.`),
    markup`<div style="${PARAGRAPH}"><a download="${fileName}" href="${address}">${words}</a></div>`,
  );
}
