import { marked } from "marked";
import text from "../fixtures/released/examples.txt" with { type: "text" };

let page = "";

/** Each block of code in the released user docs. */
export const EXAMPLES = marked.lexer(text).flatMap((token) => {
  if (token.type === "heading") page = token.text;
  return token.type === "code" ? [{ page, lang: token.lang, text: token.text as string }] : [];
});

/** Writes each whole program among them into the folder, and gives the files. */
export function writePrograms(folder: string) {
  return EXAMPLES.filter(({ lang }) => lang === "ts").map(({ page, text }, index) => {
    const path = `${folder}/${index}_${page.replace("/", "_")}.ts`;
    Deno.writeTextFileSync(path, text);
    return path;
  });
}
