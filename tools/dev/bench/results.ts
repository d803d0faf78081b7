import { availableParallelism, cpus } from "node:os";
import type { Measured } from "./measure.ts";
import type { Peer, Row } from "./types.ts";

export interface Result {
  row: Row;
  ours: Measured;
  peers: (Peer & { measured: Measured; agreed?: boolean })[];
}

export function agrees(ours: number[], theirs: number[], within: number): boolean {
  // JSON turns NaN into null, which arithmetic would take for 0.
  return ours.length > 0 && ours.length === theirs.length &&
    [...ours, ...theirs].every(Number.isFinite) &&
    ours.every((value, i) => Math.abs(value - theirs[i]) <= within);
}

/** A Markdown table, ready for docs/performance.md, with a line for each peer. */
export function resultsTable(results: Result[]): string {
  const header = [
    ...["work", "ours", "peer", "its time", "ratio", "target"],
    ...["peak MB, ours / peer", "target MB"],
  ];
  const lines = results.flatMap(({ row, ours, peers }) => {
    const limit = memoryTarget(row, ours);
    if (peers.length === 0) return [[row.work, time(ours), "", "", "", "", memory(ours), limit]];
    return peers.map(({ name, target, measured, agreed }, i) => {
      const ratio = measured.milliseconds / ours.milliseconds;
      return [
        i === 0 ? row.work : "",
        i === 0 ? time(ours) : "",
        name,
        time(measured),
        agreed === false
          ? "ANSWERS DIFFER"
          : `${ratio.toFixed(ratio < 1 ? 2 : ratio < 100 ? 1 : 0)}x`,
        target === undefined ? "" : `${target}x${ratio < target ? ", missed" : ""}`,
        `${memory(ours)} / ${memory(measured)}`,
        i === 0 ? limit : "",
      ];
    });
  });
  return markdownTable([header, ...lines]);
}

export function markdownTable([header, ...lines]: string[][]): string {
  const widths = header.map((_, i) => Math.max(...[header, ...lines].map((l) => l[i].length)));
  return [header, widths.map((width) => "-".repeat(width)), ...lines]
    .map((cells) => `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(" | ")} |`)
    .join("\n");
}

function time({ milliseconds: ms }: Measured): string {
  return ms < 1000 ? `${ms.toFixed(ms < 100 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(2)} s`;
}

function memory({ peakMegabytes }: Measured): string {
  return Number.isNaN(peakMegabytes) ? "?" : peakMegabytes.toFixed(0);
}

function memoryTarget({ megabytes }: Row, { peakMegabytes }: Measured): string {
  if (megabytes === undefined) return "";
  if (Number.isNaN(peakMegabytes)) return `${megabytes}, not measured`;
  return `${megabytes}${peakMegabytes < megabytes ? "" : ", missed"}`;
}

export function describeMachine(peerVersions?: string): string {
  return `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${Deno.build.os} ` +
    `${Deno.build.arch}, Deno ${Deno.version.deno}.` + (peerVersions ? `\n${peerVersions}.` : "");
}
