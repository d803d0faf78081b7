/// <reference lib="dom" />
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { typescriptLanguage } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";

/** The classes of the code that the builder highlights, so that one style sheet colours both. */
const COLOURS = tagHighlighter([
  { tag: [tags.keyword, tags.bool, tags.null], class: "hljs-keyword" },
  { tag: [tags.string, tags.regexp], class: "hljs-string" },
  { tag: tags.number, class: "hljs-number" },
  { tag: tags.comment, class: "hljs-comment" },
  { tag: [tags.function(tags.variableName), tags.typeName], class: "hljs-title" },
]);

const markLine = StateEffect.define<number>();
const FAULTY = Decoration.line({ class: "faulty" });
const MARKED_LINE = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, newDoc }) {
    const line = effects.find((effect) => effect.is(markLine))?.value;
    if (line === undefined) return docChanged ? Decoration.none : marks;
    const exists = line >= 1 && line <= newDoc.lines;
    return exists ? Decoration.set(FAULTY.range(newDoc.line(line).from)) : Decoration.none;
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Tab is left to the browser, so that the keyboard is never trapped in a cell. */
export class Editor {
  readonly dom: HTMLElement;
  #view: EditorView;
  #isTyped = true;

  constructor(doc: string, label: string, cell: { run(): void; save(): void }) {
    const run = (): boolean => {
      cell.run();
      return true;
    };
    const extensions = [
      keymap.of([{ key: "Shift-Enter", run }, { key: "Mod-Enter", run }]),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      [history(), lineNumbers(), indentOnInput(), bracketMatching(), EditorView.lineWrapping],
      [syntaxHighlighting(COLOURS), MARKED_LINE],
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.scrollMargins.of(() => ({ top: 64 })), // the bar
      EditorView.updateListener.of(({ docChanged }) => docChanged && this.#isTyped && cell.save()),
    ];
    this.#view = new EditorView({ doc, extensions });
    this.dom = this.#view.dom;
    // Parsing every cell for its colours would delay the page, so each waits until it is near.
    new IntersectionObserver((entries, observer) => {
      if (!entries.at(-1)!.isIntersecting) return;
      observer.disconnect();
      this.#view.dispatch({ effects: StateEffect.appendConfig.of(typescriptLanguage) });
    }, { rootMargin: "50%" }).observe(this.dom);
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  set text(insert: string) {
    if (insert === this.text) return;
    this.#isTyped = false;
    this.#view.dispatch({ changes: { from: 0, to: this.text.length, insert } });
    this.#isTyped = true;
  }

  /** Marks the line of an error. 0 marks none. */
  mark(line: number): void {
    this.#view.dispatch({ effects: markLine.of(line) });
  }

  focus(): void {
    this.#view.focus();
  }
}
