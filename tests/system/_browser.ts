import axe from "axe-core";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { findChromium } from "./_processes.ts";

export function launchBrowser(...flags: string[]): Promise<Browser> {
  // Left to Playwright, SIGTERM would close the browser and let the tests go on.
  return chromium.launch({
    executablePath: findChromium(),
    handleSIGTERM: false,
    args: ["--disable-gpu", "--disable-quic", ...flags],
  });
}

/** A page that can load only from `home`. `strays` lists whatever else it tried to load. */
export async function openPage(browser: Browser, home: string, options?: BrowserContextOptions) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
  page.setDefaultTimeout(60_000);
  const strays: string[] = [];
  await page.route((url) => !url.href.startsWith(home), (route) => {
    strays.push(route.request().url());
    return route.abort();
  });
  return { page, strays };
}

/** What axe-core finds serious or critical, in the light and the dark theme. */
export async function seriousFindings(page: Page): Promise<string[]> {
  const findings: string[] = [];
  await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    // The themes differ in their colours alone.
    const only = colorScheme === "dark" ? "runOnly: ['color-contrast', 'link-in-text-block']," : "";
    const { violations } = await page.evaluate(
      `axe.run({ ${only} preload: false, resultTypes: ['violations'] })`,
    ) as axe.AxeResults;
    for (const { id, impact, nodes } of violations) {
      if (impact !== "serious" && impact !== "critical") continue;
      findings.push(`${colorScheme}: ${id} (${nodes.length}): ${nodes[0].html.slice(0, 200)}`);
    }
  }
  return findings;
}
