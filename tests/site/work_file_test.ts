import { assertEquals, assertThrows } from "@std/assert";
import { Answers } from "../../tools/site/learner/answers.ts";
import * as work from "../../tools/site/learner/work_file.ts";
import answers1 from "../fixtures/site/answers_v1.json" with { type: "json" };
import version1 from "../fixtures/site/work_v1.json" with { type: "text" };
import { storage } from "./_storage.ts";

function browser(items: Record<string, string> = {}) {
  const [store, files] = [storage(items), new Map<string, Uint8Array<ArrayBuffer>>()];
  const keeper: work.Keeper = {
    answersTo: (lesson) => new Answers(lesson, () => store),
    own: () => Promise.resolve([...files.keys()]),
    read: (path) => Promise.resolve(files.get(path)),
    write: (path, bytes) => Promise.resolve(void files.set(path, bytes)),
  };
  return {
    files,
    first: keeper.answersTo("01_first"),
    save: () => work.writeWork(keeper, Answers.lessons(store)),
    /** Gives what it had to ask about. */
    async load(text: string, replacing = false) {
      const changes = await work.changesBy(work.readWork(text), keeper);
      for (const one of changes) if (replacing || !one.replaces) await one.apply();
      return changes.flatMap(({ replaces }) => replaces ?? []);
    },
  };
}

Deno.test("a work file of version 1 opens whole", async () => {
  const fresh = browser();
  assertEquals(await fresh.load(version1), []);
  assertEquals(JSON.parse(await fresh.save()), JSON.parse(version1));
  assertEquals([...fresh.files.get("notebooks/output/weights.bin")!], [0, 255, 128]);
});

Deno.test("answers of version 1 and a large file arrive in another browser", async () => {
  const [home, school] = [browser(answers1), browser()];
  const bytes = Uint8Array.from({ length: 100_001 }, (_, i) => i * 7);
  home.files.set("notebooks/é.bin", bytes);
  await school.load(await home.save());
  assertEquals(await school.save(), await home.save());
  assertEquals(school.files.get("notebooks/é.bin"), bytes);
});

Deno.test("loading replaces nothing unasked, and never takes a pass away", async () => {
  const here = browser();
  here.first.set("cell", "exercise:f1", { source: "newer", time: 1_800_000_000_000 });
  here.first.set("cell", "other", { source: "only here" });
  here.first.set("exercise", "precision", { verdict: "correct", passed: true });
  here.first.set("quiz", "binary/0", { choice: 1, right: true });
  here.files.set("notebooks/mine.csv", new Uint8Array(1));
  assertEquals(await here.load(version1), [
    '01_first: the exercise "f1" (newer in this browser)',
    "the file mine.csv",
  ]);
  assertEquals(here.first.get("cell", "exercise:f1")?.source, "newer");
  assertEquals([here.files.get("notebooks/mine.csv")!.length, here.files.size], [1, 2]);

  await here.load(version1, true);
  assertEquals(here.first.get("cell", "exercise:f1")?.source, "return 2 * p * r / (p + r);");
  assertEquals(here.first.get("cell", "other")?.source, "only here");
  assertEquals(here.first.get("exercise", "precision"), { verdict: "correct", passed: true });
  assertEquals(here.first.get("quiz", "binary/0")?.choice, 1);
  assertEquals(await here.load(version1), []);
});

Deno.test("another file, a damaged one and a newer one are refused, each for what it is", () => {
  const refusals = {
    "not a file from": ['{ "cells": [] }', "", "actual,predicted"],
    "damaged": [
      version1.slice(0, 400),
      version1.replace('"source": "seed + 1"', '"source": 1'),
      version1.replace("AP+A", "A?"),
    ],
    "newer version": [version1.replace('"formatVersion": 1', '"formatVersion": 2')],
  };
  for (const [words, texts] of Object.entries(refusals)) {
    for (const text of texts) assertThrows(() => work.readWork(text), Error, words);
  }
});
