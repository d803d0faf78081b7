// docs/codes.md lists every code of a refusal or a note, and no other.
import { assertEquals } from "@std/assert";
import page from "../docs/codes.md" with { type: "text" };
import { OVERALL } from "../lib/report/metrics.ts";
import { hasPermissions } from "./support/environment.ts";
import { readLib, withoutComments } from "./support/imports.ts";

/** Codes are passed round in several ways, so any text with a hyphen counts, unless it is listed here. */
const CODE =
  /(?:\bcode(?::| =) |remark\(|(?:refusal|note)\((?:[\w.]+|\{[^}]*\}), )"([a-z]+)"|(?<!from |import\()"([a-z]+(?:-[a-z]+)+)"/g;
const NO_CODES = ["actual-rows", "predicted-rows"];

Deno.test("the list of codes is complete", { ignore: !hasPermissions }, () => {
  const inCode = Object.entries(readLib())
    .filter(([file]) => /^(data|dataset|report)\/|^cli\/judge/.test(file))
    .flatMap(([, source]) =>
      Array.from(withoutComments(source).matchAll(CODE), ([, a, b]) => a ?? b)
    )
    .filter((code) => !NO_CODES.includes(code));
  const made = OVERALL.filter(({ undefinedWhen }) => undefinedWhen).map(({ id }) =>
    `undefined-${id}`
  );
  const listed = page.match(/(?<=^- )`[^:]*/gm)!.join().match(/[a-z-]+/g)!;
  assertEquals(listed.toSorted(), [...new Set([...inCode, ...made])].sort());
});
