import hljs from "highlight.js";
import { Marked } from "marked";
import markedKatex from "marked-katex-extension";
import { escapeHtml } from "./shell.ts";

export function codeBlock(code: string, language: string): string {
  const known = hljs.getLanguage(language) !== undefined;
  const html = known ? hljs.highlight(code, { language }).value : escapeHtml(code);
  return `<pre class="code"><code>${html}</code></pre>\n`;
}

/** `anchorOf` makes a heading's id from its text. */
function renderer(anchorOf: (text: string) => string): Marked {
  // marked is what JupyterLab uses, so a cell reads the same in both. As there, maths needs no
  // space round its dollar signs.
  return new Marked(markedKatex({ nonStandard: true, throwOnError: true }), {
    renderer: {
      code: ({ text, lang }) => codeBlock(text, lang?.split(" ")[0] ?? ""),
      heading({ tokens, depth }) {
        const html = this.parser.parseInline(tokens);
        return `<h${depth} id="${anchorOf(withoutTags(html))}">${html}</h${depth}>\n`;
      },
    },
  });
}

// The anchors of JupyterLab and of GitHub, so that a link to a section works there and here.
const AS_JUPYTER = renderer((text) => text.replaceAll(" ", "-"));
const AS_GITHUB = renderer((text) =>
  text.toLowerCase().replace(/&#?\w+;|[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-")
);

/** A Markdown cell as HTML that needs no script: code is highlighted and maths typeset now. */
export function renderMarkdown(source: string): string {
  // JupyterLab wants two backslashes before a dollar sign that is not maths; marked wants one.
  return AS_JUPYTER.parse(source.replaceAll("\\\\$", "\\$"), { async: false });
}

/** The same for a Markdown file. */
export function renderDocument(source: string): string {
  return AS_GITHUB.parse(source, { async: false });
}

export function withoutTags(html: string): string {
  // KaTeX writes a formula three times, of which its MathML has two.
  return html.replace(/<math\b.*?<\/math>|<[^>]*>/gs, "");
}
