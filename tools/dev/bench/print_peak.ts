// Preloaded into a measured process, this prints its peak memory as it ends.
import process from "node:process";

function peakKibibytes(): number {
  // On Linux, maxRSS is never below what the parent held when it started this process.
  if (Deno.build.os !== "linux") return process.resourceUsage().maxRSS;
  return Number(Deno.readTextFileSync("/proc/self/status").match(/VmHWM:\s*(\d+)/)![1]);
}

globalThis.addEventListener("unload", () => console.error(`peak KiB: ${peakKibibytes()}`));
