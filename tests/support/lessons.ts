// The workshop's lessons with their notebooks. Reading those needs a permission, so in a bare
// `deno test` each lesson has no cells, and its tests show as ignored.
import { LESSONS as DECLARED } from "../../lib/workshop/lessons.ts";
import { isAsStored } from "../../tools/notebooks/serialize.ts";
import { hasPermissions } from "./environment.ts";

interface StoredCell {
  cell_type: string;
  metadata: { tags?: string[] };
  source: string[];
  outputs?: { data?: Record<string, string | string[]> }[];
}

function cellsOf(text: string) {
  return (JSON.parse(text).cells as StoredCell[]).map((cell) => ({
    isCode: cell.cell_type === "code",
    tags: cell.metadata.tags ?? [],
    source: cell.source.join(""),
    outputs: (cell.outputs ?? []).map(({ data }) => ({
      text: [data?.["text/plain"] ?? []].flat().join(""),
      html: [data?.["text/html"] ?? []].flat().join(""),
    })),
  }));
}

const TEXTS = DECLARED.map(({ notebook }) =>
  hasPermissions
    ? Deno.readTextFileSync(new URL(`../../notebooks/${notebook}`, import.meta.url))
    : '{ "cells": [] }'
);

/** The cells of each lesson, in the lessons' order. */
export const LESSONS = TEXTS.map(cellsOf);

/**
 * A learner who has worked in a lesson must still get a passing `deno test`, so that lesson's tests
 * are ignored. `deno task check:cells` keeps such a notebook from being released.
 */
export const IS_EDITED = TEXTS.map((text) => !isAsStored(JSON.parse(text)));

/** A lesson's number, as its file name has it. */
export const twoDigits = (number: number) => String(number).padStart(2, "0");
