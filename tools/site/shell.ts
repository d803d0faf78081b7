/** In every file that we write, so that no other file is ever replaced. */
export const SIGNATURE = "Confusion Lab handout";

/** A script or a style sheet, marked as ours. */
export const signed = (text: string): string => `/* ${SIGNATURE} */\n${text}`;

export const STYLE_FILE = "handout.css";

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** What differs from page to page. All of it is HTML. */
export interface Page {
  /** The site's name follows it. */
  title?: string;
  /** With its own `<main id="main">`. */
  body: string;
  /** What follows the site's name in the bar at the top. */
  bar?: string;
  /** What must come before any style or script, such as a policy. */
  head?: string;
  /** Classic scripts of the site, which run once the page can be read. */
  scripts?: string[];
  /** Whether code is hidden until the learner asks for it. */
  hidesCode?: boolean;
}

/** These scripts, after those that every script needs. `home` leads to the site's folder. */
export function scriptTags(files: string[], home = ""): string {
  return ["gate.js", "polyfills.js", ...files]
    .map((file) => `<script defer src="${home}${file}"></script>`).join("\n");
}

/** A whole page of the site. */
export function page({ title, body, bar = "", head = "", scripts = [], hidesCode }: Page): string {
  return `<!DOCTYPE html>
<html lang="en"${hidesCode ? ' data-code="hidden"' : ""}>
<head>
<meta charset="utf-8">
<meta name="generator" content="${SIGNATURE}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${head}<title>${title ? `${title} · ` : ""}Confusion Lab</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="${STYLE_FILE}">
${scripts.length > 0 ? scriptTags(scripts) : ""}
</head>
<body>
<header class="bar"><a class="skip" href="#main">Skip to the text</a>
<a class="home" href="index.html"><span class="logo" aria-hidden="true"></span><span>Confusion Lab</span></a>
${bar}</header>
${body}
</body>
</html>
`;
}
