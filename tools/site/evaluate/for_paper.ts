/// <reference lib="dom" />
// Takes a report's figures and tables out of the page, for a paper or a spreadsheet.
import { FONT, markup } from "../../../lib/display/html.ts";
import { button, download, element } from "../learner/dom.ts";

/** Pixels of a PNG for each of the page's. That is over 300 to the inch. */
const SCALE = 4;

/** Puts its buttons under each figure and table. Call it while the tables are whole. */
export function offerForPaper(root: ParentNode): void {
  for (const box of root.querySelectorAll(".box:not(.working)")) {
    const image = box.querySelector("img"), table = box.querySelector("table");
    const name = image?.alt.split(/[.:] /)[0] ??
      box.closest("section")?.querySelector("h2")?.textContent ?? "Table";
    const rows = Array.from(table?.rows ?? []), news = element("span", { role: "status" });
    const offer = (text: string, act: () => unknown): HTMLElement =>
      button(text, act, { ariaLabel: `${text}: ${name}`, onblur: () => news.textContent = "" });
    const copying = offer("Copy table", () => {
      news.textContent = copy(rows) ? "Copied." : "This browser did not allow copying.";
      copying.focus();
    });
    const file = name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60);
    const svg = (): string => image ? svgIn(image) : matrixSvg(cellsOf(rows));
    const downloads = !image && !box.matches(".matrix") ? [] : [
      offer("Download SVG", () => download(`${file}.svg`, svg())),
      offer("Download PNG", async () => download(`${file}.png`, await pngOf(svg()))),
    ];
    box.append(element("div", { className: "take" }, !!table && copying, ...downloads, news));
  }
}

/** A cell of a table, and its place once the merged cells are allowed for. */
interface Cell {
  td: HTMLTableCellElement;
  text: string;
  row: number;
  column: number;
}

function cellsOf(rows: HTMLTableRowElement[]): Cell[] {
  /** For each column, the first row that no merged cell reaches. */
  const freeFrom: number[] = [];
  return rows.flatMap(({ cells }, row) => {
    let next = 0;
    return Array.from(cells, (td) => {
      while (freeFrom[next] > row) next++;
      const column = next;
      while (next < column + td.colSpan) freeFrom[next++] = row + td.rowSpan;
      // Under a count of the matrix stands its name, such as TP, which a spreadsheet must not get.
      const parts = [...td.childNodes].filter(({ nodeName }) => nodeName !== "DIV");
      return { td, row, column, text: parts.map((part) => part.textContent).join("") };
    });
  });
}

/** A spreadsheet would run text that starts like a formula, as an interval below 0 does too. */
function harmless(text: string): string {
  if (/^[-+][\d.]+%? to [-+]?[\d.]+%?$/.test(text)) {
    return text.replace(/-/g, "−").replace(/^\+/, "");
  }
  return /^[\s"]*[=+\-@＝＋－＠]/.test(text) && !/^[-+][\d.,]+%?$/.test(text) ? `'${text}` : text;
}

/** As HTML for a word processor, and with tabs for all else. Says whether it worked. */
function copy(rows: HTMLTableRowElement[]): boolean {
  const lines: string[][] = rows.map(() => []);
  const table = element("table", { border: "1" }), copies = rows.map(() => table.insertRow());
  table.style.borderCollapse = "collapse";
  for (const { td, text, row, column } of cellsOf(rows)) {
    const safe = harmless(text), { colSpan, rowSpan } = td;
    lines[row][column] = safe.startsWith('"') ? `"${safe.replaceAll('"', '""')}"` : safe;
    const cell = element(td.localName as "td", { colSpan, rowSpan }, safe);
    cell.style.cssText = `padding:2px 8px;text-align:${td.style.textAlign}`;
    copies[row].append(cell);
  }
  // navigator.clipboard is absent over plain http. The older way needs something to be selected.
  const selected = element("textarea", { value: " ", readOnly: true });
  selected.style.cssText = "position:fixed;top:0;opacity:0";
  selected.oncopy = (event) => {
    event.preventDefault();
    event.clipboardData!.setData("text/html", table.outerHTML);
    event.clipboardData!.setData("text/plain", lines.map((line) => line.join("\t")).join("\n"));
  };
  document.body.appendChild(selected).focus({ preventScroll: true });
  selected.select();
  const isCopied = document.execCommand("copy");
  selected.remove();
  return isCopied;
}

function svgIn({ src }: HTMLImageElement): string {
  return new TextDecoder().decode(Uint8Array.fromBase64(src.split(",")[1]));
}

/** The page sets the matrix as a table, but a paper wants it as a figure. */
function matrixSvg(cells: Cell[]): string {
  const ruler = element("canvas").getContext("2d")!, rowHeight = 36, widths: number[] = [];
  ruler.font = `bold 14px ${FONT}`;
  for (const { td, text, column } of cells) {
    const needed = td.colSpan > 1 ? 0 : Math.ceil(ruler.measureText(text).width) + 24;
    widths[column] = Math.max(widths[column] ?? 48, needed);
  }
  const leftOf = (column: number): number => widths.slice(0, column).reduce((a, b) => a + b, 0);
  const shapes = cells.map(({ td, text, row, column }) => {
    const x = leftOf(column), width = leftOf(column + td.colSpan) - x;
    const y = row * rowHeight, height = td.rowSpan * rowHeight;
    // Word and Inkscape do not read rgba().
    const [red, green, blue, opacity = 1] = td.style.backgroundColor.match(/[\d.]+/g) ?? [];
    const shade = red !== undefined && markup`<rect x="${x}" y="${y}" width="${width}"
      height="${height}" fill="rgb(${red},${green},${blue})" fill-opacity="${opacity}" stroke="#999"/>`;
    return markup`${shade}<text x="${x + width / 2}" y="${y + height / 2 + 5}"
      font-weight="${td.scope ? "bold" : "normal"}">${text}</text>`;
  });
  return String(markup`<svg xmlns="http://www.w3.org/2000/svg" width="${leftOf(widths.length)}"
    height="${(cells.at(-1)!.row + 1) * rowHeight}" font-family="${FONT}" font-size="14" fill="#222"
    text-anchor="middle"><rect width="100%" height="100%" fill="#fff"/>${shapes}</svg>`);
}

async function pngOf(svg: string): Promise<Blob> {
  const image = element("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  // Safari draws on no canvas of more than 16 million pixels.
  const scale = Math.min(SCALE, Math.sqrt(16e6 / image.width / image.height));
  const canvas = element("canvas", { width: image.width * scale, height: image.height * scale });
  const context = Object.assign(canvas.getContext("2d")!, { fillStyle: "#fff" });
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return await new Promise((resolve) => canvas.toBlob((blob) => resolve(blob!)));
}
