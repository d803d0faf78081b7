// A report as a web page.
import { type Blocks, together } from "./blocks.ts";
import { Html, markup, piecesOf } from "./html.ts";

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

/** One page that needs no other file, no network and no script. It comes in pieces. */
export async function pageOf(title: string, sections: Blocks): Promise<Iterable<string>> {
  const head = [
    markup`<!doctype html><html lang="en"><head><meta charset="utf-8">`,
    markup`<meta name="viewport" content="width=device-width, initial-scale=1">`,
    markup`<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    markup`<title>${title}</title><style>${new Html(PAGE_STYLE)}</style></head>`,
  ];
  return piecesOf([
    head.map((line) => [line, "\n"]),
    markup`<body><main><h1>${title}</h1>`,
    await together(sections).page(),
    markup`</main></body></html>`,
    "\n",
  ]);
}

// Views bring inline styles, for notebooks' sake, so overriding one takes `!important`.
const PAGE_STYLE = `
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif;
  --paper: #fff; --ink: #1c2430; --soft: #556070; --line: #8884 }
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #161a20; --ink: #e6e9ee; --soft: #a5afbd }
}
* { print-color-adjust: exact; -webkit-print-color-adjust: exact }
body { max-width: 66rem; margin: 2.5rem auto 4rem; padding: 0 1rem;
  background: var(--paper); color: var(--ink) }
h1, h2, summary, .prose { overflow-wrap: anywhere }
h1 { font-size: 1.75rem; line-height: 1.2; letter-spacing: -0.01em; margin: 0 }
h2 { font-size: 1.2rem; margin: 2.5rem 0 1rem; padding-top: 1rem; border-top: 1px solid var(--line) }
.prose { max-width: 48rem; margin: 0 0 1rem; box-sizing: border-box }
.prose p { margin: 0.4rem 0 }
.aside { color: var(--soft); font-size: 0.875rem }
.lead, .inform, .caution { padding: 0.5rem 1.1rem; border-left: 4px solid #288cdc;
  border-radius: 0 8px 8px 0; background: #288cdc18 }
.lead { margin-top: 1.5rem }
.lead p:first-child { font-size: 1.2rem; font-weight: 600; line-height: 1.35 }
.caution { border-color: #e68c00; background: #e68c0018; font-size: 0.9375rem }
.row { display: flex; flex-wrap: wrap; align-items: flex-start; column-gap: 2.5rem }
.box { max-width: 100%; overflow-x: auto; margin: 0 0 1.25rem; font-size: 14px }
table { font-variant-numeric: tabular-nums }
section > .table table, details > .table table { min-width: min(100%, 48rem) }
.table td { border-top: 1px solid #8882 }
.table td[style*="border-top"] { border-top: 2px solid #8888 !important }
.table th { font-weight: 600; color: var(--soft); vertical-align: bottom !important }
.table td[style*="right"] { white-space: nowrap }
.table td[style*="left"] { min-width: 4em; max-width: 24em !important; overflow-wrap: break-word }
.table td + td .long { display: block; min-width: 16em }
.table td:first-child, .table th:first-child, .matrix th[scope=row], .matrix td[colspan] {
  position: sticky; left: 0; background: var(--paper) }
.matrix td[colspan] { left: -18px; z-index: 1; opacity: 1 !important }
.matrix th { font-weight: 600 }
.matrix th[rowspan] { writing-mode: sideways-lr; padding: 0 !important; text-align: center }
.numbered th[scope=row] { min-width: 11em; max-width: 26em !important; font-size: 12px;
  line-height: 1.2; overflow-wrap: break-word }
.matrix a { color: inherit; font-weight: 600; padding: 6px }
:target { scroll-margin-top: 4rem }
summary { cursor: pointer; padding: 0.4rem 0; font-weight: 500 }
details[open] { margin-bottom: 1rem }
details[open] > summary { margin-bottom: 0.5rem }
@media screen and (max-width: 40rem) {
  body { margin-top: 1.25rem }
  h1 { font-size: 1.4rem }
  .lead p:first-child { font-size: 1.05rem }
  .table td, .table th { padding: 4px 6px !important }
  .table td[style*="right"] { white-space: normal }
  .table td { background-position: right 6px bottom 2px !important }
  .box table { font-size: 13px !important }
  .table td[style*="left"] { max-width: 13em !important }
  .table td + td .long { min-width: 12em }
}
@page { margin: 15mm }
@media print {
  :root { font-size: 13px }
  body { margin: 0; padding: 0 }
  h2 { margin-top: 1.5rem }
  h2, summary { break-after: avoid }
  tr, .box, .prose { break-inside: avoid }
  .prose:has(+ .box) { break-after: avoid }
  .box { overflow: visible; font-size: 12px }
  .box table { font-size: 11px !important }
  .table td[style*="left"] { min-width: 6em; overflow-wrap: anywhere }
  .table td + td .long { min-width: 9em }
  .box td, .box th { position: static !important; padding: 2px 6px !important }
  .plot img { width: 300px }
  .row { column-gap: 1.5rem }
  .row:has(.matrix) { display: block }
  .table td { background-position: right 6px bottom 0 !important; background-size: 34px 2px !important }
  .matrix table { zoom: var(--fit) }
  .numbered th[scope=row] { max-width: 18em !important; font-size: inherit }
  .matrix td, .matrix th[scope=col] { padding: 3px 4px !important }
  details:not([open]), section:not(:has(> :not(h2, details:not([open])))) { display: none }
}`;
