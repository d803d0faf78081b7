import { assertEquals } from "@std/assert";
import test from "../../data/people_test.txt" with { type: "text" };
import train from "../../data/people_train.txt" with { type: "text" };
import votersTest from "../../data/voters_test.txt" with { type: "text" };
import votersTrain from "../../data/voters_train.txt" with { type: "text" };
import { makePeople } from "../../tools/dev/make_people.ts";

Deno.test("the People files are what their generator writes", () => {
  assertEquals(
    Object.values(makePeople()),
    [train, test, votersTrain, votersTest].map((text) => text.replaceAll("\r\n", "\n")),
  );
});
