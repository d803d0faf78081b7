// Prints advice on the cell in standard input, which could not be read. The launcher runs this.
import { adviceOnCode } from "../../lib/workshop/grading/slips.ts";

const cell = await new Response(Deno.stdin.readable).text();
console.log(adviceOnCode(cell, new SyntaxError()) ?? "");
