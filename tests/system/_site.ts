/// <reference lib="dom" />
// The site in Chromium and in Firefox, which only Puppeteer can drive as Debian ships it.
import puppeteer, { type Browser, type Page } from "puppeteer-core";
import { findChromium, findProgram } from "./_processes.ts";

export function launch(browser: "chrome" | "firefox"): Promise<Browser> {
  const executablePath = browser === "chrome"
    ? findChromium()
    : Deno.env.get("FIREFOX") ?? findProgram("firefox-esr", "firefox");
  if (!executablePath) throw new Error("Install Firefox, or set FIREFOX to its path.");
  return puppeteer.launch({
    browser,
    executablePath,
    handleSIGTERM: false,
    protocolTimeout: 600_000,
    defaultViewport: { width: 1280, height: 900 },
    args: browser === "chrome" ? ["--no-sandbox", "--disable-gpu", "--disable-quic"] : [],
  });
}

/** A tab that is offline, and says yes to every question. `faults` has its errors, and requests beyond `home`. */
export async function openTab(browser: Pick<Browser, "newPage">, home: string) {
  const page = await browser.newPage();
  page.setDefaultTimeout(30_000);
  await page.setOfflineMode(true);
  const faults: string[] = [];
  page.on("dialog", (dialog) => dialog.accept());
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("request", (request) => {
    const url = request.url();
    if (!url.startsWith(home) && !/^(blob|data):/.test(url)) faults.push(`asked for ${url}`);
  });
  return { page, faults };
}

/** Waits until no cell runs or waits. */
export async function settle(page: Page): Promise<void> {
  await page.waitForSelector('[data-state="running"]', { hidden: true, timeout: 300_000 });
}

/** The state of each cell, and the words and the pictures' descriptions under it. */
export function readCells(page: Page) {
  return page.$$eval("[data-cell]", (cells) =>
    cells.map((cell) => {
      const area = cell.querySelector("[data-output]")!.cloneNode(true) as HTMLElement;
      for (const script of area.querySelectorAll("script")) script.remove();
      for (const image of area.querySelectorAll("img")) image.replaceWith(image.alt);
      const { cell: key, state, index } = (cell as HTMLElement).dataset;
      return { key: key!, index: Number(index), state, text: area.textContent! };
    }));
}

/** One cell, worked as a learner works it. */
export function cellAt(page: Page, selector: string) {
  const textOf = (part: string) =>
    page.$eval(`${selector} ${part}`, (found) => (found as HTMLElement).innerText);
  const chord = async (modifier: "Control" | "Shift", key: "a" | "Enter") => {
    await page.keyboard.down(modifier);
    await page.keyboard.press(key);
    await page.keyboard.up(modifier);
  };
  const cell = {
    textOf,
    output: () => textOf("[data-output]"),
    code: async () => {
      await page.$eval(selector, (found) => found.scrollIntoView());
      return await textOf("[role=textbox]");
    },
    state: () => page.$eval(selector, (found) => (found as HTMLElement).dataset.state),
    press: (name: string) => page.locator(`${selector} button::-p-text(${name})`).click(),
    async write(code: string) {
      await page.locator(`${selector} [role=textbox]`).click();
      await chord("Control", "a");
      await page.$eval(`${selector} [role=textbox]`, (editor, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        editor.dispatchEvent(Object.assign(new Event("paste"), { clipboardData }));
      }, code);
    },
    async start(code: string) {
      await cell.write(code);
      await chord("Shift", "Enter");
    },
    async run(code: string) {
      await cell.start(code);
      await settle(page);
      return await cell.output();
    },
  };
  return cell;
}
