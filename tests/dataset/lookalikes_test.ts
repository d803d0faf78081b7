import { assertEquals } from "@std/assert";
import { isClusterName, twinsAmong, unknownMarks } from "../../lib/dataset/lookalikes.ts";

Deno.test("a mark for unknown is told from a class that looks like one", () => {
  assertEquals(unknownMarks(["cat", "?", "1:?", "n/a", "-"]), ["?", "1:?", "n/a", "-"]);
  assertEquals(unknownMarks([0, 1, 2, -100, 255]), [-100, 255]);
  assertEquals(unknownMarks(["18", "80", "-999.0", "99"]), ["-999.0"]);
  for (const classes of [["+", "-"], [".", ",", "?"], [0, 255], [-1, 1], [0, 998, 999]]) {
    assertEquals(unknownMarks<string | number>(classes), []);
  }
  assertEquals(unknownMarks([-120, -100, 30]), []);
});

Deno.test("twins and the names of clusters are found in any letter case", () => {
  assertEquals(twinsAmong(["F", "M", "f"]), [["F", "f"]]);
  const names = ["ID", "Patient", "participant_id", "fold", "class_id", "question"];
  assertEquals(names.filter(isClusterName), names.slice(0, 3));
});
