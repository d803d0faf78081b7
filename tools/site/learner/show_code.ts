// The learner's choice to see the code or not. It holds for all lessons.
import { byId, withStorage } from "./dom.ts";

const KEY = "confusion-lab/show-code";

export function showsCode(): boolean {
  return document.documentElement.dataset.code !== "hidden";
}

/** Until the learner chooses, the page stays as it was built. */
export function setUpShowCode(onChange: () => void): void {
  const box = byId<HTMLInputElement>("show-code");
  function apply(choice?: string | null): void {
    if (choice) document.documentElement.dataset.code = choice;
    box.checked = showsCode();
    onChange();
  }
  box.onchange = () => {
    const choice = box.checked ? "shown" : "hidden";
    // The text that the learner was reading stays in view.
    const reading = [...document.querySelectorAll("main > .prose:not([data-needs-code])")]
      .find((block) => block.getBoundingClientRect().bottom > 80);
    const top = reading?.getBoundingClientRect().top ?? 0;
    apply(choice);
    scrollBy(0, (reading?.getBoundingClientRect().top ?? 0) - top);
    withStorage((storage) => storage.setItem(KEY, choice));
  };
  apply(withStorage((storage) => storage.getItem(KEY)));
}
