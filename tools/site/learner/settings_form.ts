// A settings cell as a form. Each change is written into the cell's code, which then runs.
import type { Input } from "../../../lib/workshop/settings.ts";
import type { CodeCell, Form } from "./cell.ts";
import { element } from "./dom.ts";
import { entriesOf, type Entry, type Plain, withEntries } from "./entries.ts";
import { factsOf } from "./facts.ts";
import { type Control, controlOf, type Table } from "./settings_controls.ts";
import { kernel } from "./state.ts";
import { inWords } from "./typed.ts";

/** How long the learner must pause before the figures follow. */
const PAUSE_MILLISECONDS = 350;

/** `declared` has the limits and kinds that one of our lessons declares. */
export function settingsForm(cell: CodeCell, declared: Record<string, Input>): Form | undefined {
  const entries = entriesOf(cell.original!).filter(({ value }) => value !== undefined)
    .map((entry) => ({ ...entry, input: declared[entry.name] ?? entry.input }));
  if (entries.length === 0) return undefined;
  const fields = entries.map((entry) => {
    const control = controlOf(entry);
    const row = rowOf(entry, control);
    row.oninput = () => control.read && change({ [entry.name]: control.read() });
    return { name: entry.name, row, control };
  });
  const file = entries.find(({ input }) => input === "file")?.name;
  /** The code as this form last wrote or read it. Until that changes, what was typed stays. */
  let known: string | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let table: Table = {};

  const values = (): Record<string, Plain | undefined> =>
    Object.fromEntries(entriesOf(cell.source).map(({ name, value }) => [name, value]));

  /** Says what is wrong, and gives whether all is well. */
  function review(): boolean {
    const now = values();
    for (const { name, row, control } of fields) {
      const words = control.faultOf?.(now[name], table);
      const [fault, text] = [row.lastChild!, words ? `${inWords(name)}: ${words}` : ""];
      row.querySelector("[name]")?.setAttribute("aria-invalid", String(Boolean(words)));
      if (fault.textContent !== text) fault.textContent = text;
    }
    return !dom.querySelector(".fault:not(:empty)");
  }

  function draw(): void {
    const now = values();
    known = cell.source;
    for (const { name, control } of fields) control.show(now[name], table);
    review();
  }

  function change(changes: Record<string, Plain>): void {
    const now = values();
    // After a typing mistake in the code, the lesson's own is filled in with what can still be read.
    const isWhole = factsOf(cell.source) && entries.every(({ name }) => name in now);
    known = withEntries(isWhole ? cell.source : withEntries(cell.original!, now), changes);
    cell.write(known);
    clearTimeout(timer);
    timer = setTimeout(() => review() && cell.run(), PAUSE_MILLISECONDS);
  }

  /** Lists the columns of the chosen file. For a new one, drops the choices that it cannot have. */
  async function readColumns(isNew: boolean): Promise<void> {
    const read: Table = table = { path: values()[file!] };
    await kernel.columnsOf(String(read.path))
      .then((columns) => read.columns = columns, ({ message }) => read.refusal = message);
    if (read !== table) return;
    const has = (name?: Plain): boolean => read.columns?.includes(name as string) ?? true;
    const kept = (value?: Plain): Plain =>
      Array.isArray(value) ? value.filter(has) : has(value) && value || "";
    const [now, choices] = [values(), entries.filter(({ input }) => /^column/.test(`${input}`))];
    if (isNew) change(Object.fromEntries(choices.map(({ name }) => [name, kept(now[name])])));
    draw();
  }

  const dom = element("form", { className: "form settings" }, ...fields.map(({ row }) => row));
  dom.onsubmit = (event) => event.preventDefault();
  return {
    dom,
    update(): void {
      if (known !== cell.source) draw();
      if (file && table.path !== values()[file]) readColumns(false);
    },
    takeFile(name): boolean {
      if (!file) return false;
      table = { path: name };
      change({ [file]: name });
      clearTimeout(timer);
      readColumns(true);
      dom.scrollIntoView();
      return true;
    },
  };
}

let rowCount = 0;

/** A control with its label, its help and, last, the line that says what is wrong. */
function rowOf({ name, comment, input }: Entry, { dom, lead, help }: Control): HTMLElement {
  const [id, title] = [`setting-${++rowCount}`, inWords(name)];
  const sentence = comment && input !== "file" && `${inWords(comment[0])}${comment.slice(1)}. `;
  const note = element("small", { id: `${id}-help` }, sentence, help);
  const fault = element("p", { className: "fault", role: "alert" });
  if (input === "columns") {
    const legend = element("legend", {}, title);
    return element("fieldset", { className: "setting" }, legend, note, dom, fault);
  }
  Object.assign(dom, { id, name }).setAttribute("aria-describedby", note.id);
  const [label, line] = [element("label", { htmlFor: id }, title), element("div", {}, lead, dom)];
  return element("div", { className: "setting" }, label, note, line, fault);
}
