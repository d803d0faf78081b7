import { assert, assertEquals } from "@std/assert";
import { hasPermissions } from "./support/environment.ts";

Deno.test("no command in the docs has a comment, which zsh would take for arguments", {
  ignore: !hasPermissions,
}, () => {
  const root = new URL("../", import.meta.url);
  const pages = ["docs/", "notebooks/"].flatMap((folder) =>
    [...Deno.readDirSync(new URL(folder, root))].map(({ name }) => folder + name)
  ).filter((name) => /\.(md|ipynb)$/.test(name));
  const commands = ["README.md", "CHANGELOG.md", ...pages].flatMap((name) => {
    const text = Deno.readTextFileSync(new URL(name, root));
    return (text.match(/```sh[^]*?```/g) ?? []).flatMap((block) => block.split("\n"));
  });
  assert(commands.length > 40);
  assertEquals(commands.filter((line) => /(^|\s)#/.test(line)), []);
});
