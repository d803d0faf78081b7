/// <reference lib="dom" />

/** Strings stay text. What is false or missing is left out, so `isLong && more` is a child. */
export type Child = Node | string | false | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flatMap((child) => child || []));
  return made;
}

/** A button that submits no form. */
export function button(
  text: string,
  onclick: () => unknown,
  more: Partial<HTMLButtonElement> = {},
): HTMLButtonElement {
  return element("button", { type: "button", onclick: () => void onclick(), ...more }, text);
}

/** Even looking at a blocked `localStorage` throws. Gives nothing if it is blocked or full. */
export function withStorage<Result>(action: (storage: Storage) => Result): Result | undefined {
  try {
    return action(localStorage);
  } catch {
    return undefined;
  }
}

/** An element that the builder put on the page. */
export function byId<Kind extends HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

/** Tells a screen reader. */
export function announce(text: string): void {
  byId("announcement").textContent = text;
}

/** A warning that stays in view until it is closed. Each is given once. */
export function warn(text: string): void {
  const notices = byId("notices");
  if ([...notices.children].some((notice) => notice.firstChild!.textContent === text)) return;
  const close = button("Close", () => notice.hidden = true);
  const notice = element("p", { className: "notice" }, element("span", {}, text), close);
  notices.append(notice);
}

/** Hands the learner a file. */
export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  if (isSecureContext || !navigator.userAgent.includes("Chrome/")) return;
  warn(
    "This browser may block the download, because this address uses plain http. Open the " +
      "browser's list of downloads, and choose Keep beside the file. It was made on this page.",
  );
}
