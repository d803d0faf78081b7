import { renderSVG } from "uqr";
import { escapeHtml, scriptTags } from "../../site/shell.ts";
import type { Links } from "../addresses.ts";

export const POLICY = "default-src 'none'; script-src 'self'; connect-src 'self'; " +
  "style-src 'unsafe-inline'; img-src data:; base-uri 'none'; frame-ancestors 'none'";

/** The board before its script has run. It holds no key and no result, so anyone may have it. */
export function boardPage({ learners: [link, ...others], caveat }: Links): string {
  const styles = ["../../site/style.css", "board.css"]
    .map((file) => Deno.readTextFileSync(new URL(file, import.meta.url)));
  const short = (url: string): string => escapeHtml(url.replace(/\/$/, ""));
  const code = `data:image/svg+xml;base64,${btoa(renderSVG(link, { border: 3 }))}`;
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>The room · Confusion Lab</title>
<link rel="icon" href="data:,">
<style>${styles.join("\n")}</style>
${scriptTags(["room/board.js"], "../")}
</head>
<body>
<p id="trouble" role="alert" hidden></p>
<div id="notices" role="alert"></div>
<noscript><p>The board needs JavaScript.</p></noscript>
<div id="board" hidden>
<header><h1 id="title"></h1><p id="learners"></p></header>
<main id="main" tabindex="0">
<table id="results"><thead><tr><th scope="col">Exercise or question</th>
<th scope="col" class="legend"><span class="passed">passed</span> <span class="tried">tried</span>
<span class="not-begun">not begun</span></th>
<th scope="col">Commonest mistakes</th></tr></thead><tbody id="rows"></tbody></table>
<section id="invitation"><img src="${code}" alt="QR code of the learners' link"><div>
<p>Scan the code, or open</p>
<p class="link">${short(link)}</p>
${others.map((other) => `<p class="muted">or ${short(other)}</p>`).join("")}
${caveat ? `<p class="notice">${escapeHtml(caveat)}</p>` : ""}
<p>In Jupyter, run this in a new cell:</p>
<pre>import { joinRoom } from "@confusion/lab/workshop";
await joinRoom("${short(link)}");</pre>
<p class="muted">The board gets verdicts, and never names, code or files. The verdicts are kept until
the instructor starts a new class. Quiz answers in Jupyter cannot be seen.</p></div></section>
</main>
<footer><nav id="lessons" aria-label="Lessons"></nav>
<span class="address">${short(link)}</span>
<button id="invite">Link and QR code</button><button id="download">Download CSV</button>
<button id="new-class">New class</button></footer>
</div>
</body>
</html>
`;
}
