// Measures a row against its peers, and writes the results as Markdown, for docs/performance.md.
import { measure, type Measured } from "./measure.ts";
import type { Peer, Row } from "./rows.ts";

export interface Result {
  row: Row;
  ours: Measured;
  peers: (Peer & { measured: Measured; agreed: boolean })[];
}

/** Without `python`, its peers are left out. */
export async function resultOf(name: string, row: Row, python?: string): Promise<Result> {
  console.error(`${name}: ours`);
  const ours = await measure(row.ours, row.files);
  const peers: Result["peers"] = [];
  for (const peer of row.peers.filter(({ runs }) => python || !runs.isPython)) {
    console.error(`${name}: ${peer.name}`);
    const measured = await measure(peer.runs, peer.files ?? row.files, python);
    const agreed = peer.answerless || agrees(ours.answer, measured.answer, row.within);
    if (!agreed) console.error(`ours: ${ours.answer}\n${peer.name}: ${measured.answer}`);
    peers.push({ ...peer, measured, agreed });
  }
  return { row, ours, peers };
}

export function agrees(ours: number[], theirs: number[], within: number = 1e-12): boolean {
  // JSON turns NaN into null, which arithmetic would take for 0.
  return ours.length > 0 && ours.length === theirs.length &&
    [...ours, ...theirs].every(Number.isFinite) &&
    ours.every((value, i) => Math.abs(value - theirs[i]) <= within);
}

/** With a line for each peer. */
export function resultsTable(results: Result[]): string {
  const header = ["work", "ours", "peer", "its time", "ratio", "target", "peak MB, ours / peer"];
  const lines = results.flatMap(({ row, ours, peers }) => {
    const [first = ["", "", "", "", memory(ours)], ...others] = peers.map((peer) => {
      const { name, target, measured, agreed } = peer;
      const ratio = measured.milliseconds / ours.milliseconds;
      const decimals = ratio < 1 ? 2 : Number(ratio < 100);
      return [
        name,
        time(measured),
        agreed === false ? "ANSWERS DIFFER" : `${ratio.toFixed(decimals)}x`,
        target ? `${target}x${missedUnless(ratio >= target)}` : "",
        `${memory(ours)} / ${memory(measured)}`,
      ];
    });
    const rest = others.map((cells) => ["", "", ...cells, ""]);
    return [[row.work, time(ours), ...first, memoryTarget(row, ours)], ...rest];
  });
  return markdownTable([[...header, "target MB"], ...lines]);
}

export function markdownTable([header, ...lines]: string[][]): string {
  const widths = header.map((_, i) => Math.max(...[header, ...lines].map((l) => l[i].length)));
  return [header, widths.map((width) => "-".repeat(width)), ...lines]
    .map((cells) => `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(" | ")} |`)
    .join("\n");
}

export const missedUnless = (isMet: boolean): string => isMet ? "" : ", missed";

function time({ milliseconds: ms }: Measured): string {
  return ms < 1000 ? `${ms.toFixed(ms < 100 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(2)} s`;
}

function memory({ peakMegabytes }: Measured): string {
  return Number.isNaN(peakMegabytes) ? "?" : peakMegabytes.toFixed(0);
}

function memoryTarget({ megabytes }: Row, { peakMegabytes }: Measured): string {
  if (megabytes === undefined) return "";
  if (Number.isNaN(peakMegabytes)) return `${megabytes}, not measured`;
  return megabytes + missedUnless(peakMegabytes < megabytes);
}
