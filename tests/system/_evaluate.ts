// What a user does on "Evaluate your file".
import type { Page } from "playwright-core";

export const SETTLED = "main:is([data-state=done], [data-state=refused])";

/** A script that drops a file on the page. `text` is an expression. */
export const dropping = (name: string, text: string) =>
  `{
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([${text}], ${JSON.stringify(name)}));
  const event = new Event("drop", { bubbles: true, cancelable: true });
  document.querySelector("#drop").dispatchEvent(Object.assign(event, { dataTransfer }));
}`;

export async function drop(page: Page, name: string, text: string) {
  await page.evaluate(dropping(name, JSON.stringify(text)));
  await page.waitForSelector(SETTLED);
}

export async function press(page: Page, name: string) {
  await page.getByRole("button", { name, exact: true }).click();
  await page.waitForSelector(SETTLED);
}

/** The line on what was read, and the opening. */
export async function verdict(page: Page) {
  await page.waitForSelector("main[data-state=done]");
  const [source, lead] = [".aside", ".lead"].map((part) => page.locator(`#report ${part}`).first());
  return `${await source.innerText()}\n${await lead.innerText()}`;
}

export async function download(page: Page, format: string) {
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    press(page, `Download ${format}`),
  ]);
  return Deno.readTextFileSync(await saved.path());
}

export const unfold = (page: Page) =>
  page.evaluate(`document.querySelectorAll("details").forEach((fold) => fold.open = true)`);
