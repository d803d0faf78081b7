// Notices and undoes changes to data, so that a learner's answer cannot spoil the rest of a lesson.

/** All that an object holds directly, as one flat list. Getters are not called. */
function contentsOf(object: object): ArrayLike<unknown> {
  if (Array.isArray(object)) return Array.from(object);
  if (ArrayBuffer.isView(object)) return bytesOf(object).slice();
  if (object instanceof Set) return [...object];
  if (object instanceof Map) return [...object].flat();
  if (object instanceof Date) return [object.getTime()];
  return Object.keys(object)
    .flatMap((key) => [key, Object.getOwnPropertyDescriptor(object, key)!.value]);
}

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** The opposite of `contentsOf`. */
function refill(object: object, contents: ArrayLike<unknown>): void {
  if (ArrayBuffer.isView(object)) return bytesOf(object).set(contents as Uint8Array);
  const items = contents as unknown[];
  const pairs = (): unknown[][] => items.flatMap((key, i) => i % 2 ? [] : [[key, items[i + 1]]]);
  if (Array.isArray(object)) Object.assign(object, items, { length: items.length });
  else if (object instanceof Date) object.setTime(items[0] as number);
  else if (object instanceof Set) {
    object.clear();
    for (const item of items) object.add(item);
  } else if (object instanceof Map) {
    object.clear();
    for (const [key, value] of pairs()) object.set(key, value);
  } else {
    const earlier = new Map(pairs() as [string, unknown][]);
    for (const key of Object.keys(object)) {
      const isGetter = Object.getOwnPropertyDescriptor(object, key)!.get !== undefined;
      if (isGetter) earlier.delete(key);
      else Reflect.deleteProperty(object, key);
    }
    for (const [key, value] of earlier) Reflect.set(object, key, value);
  }
}

/** How some values, and all the objects inside them, stood at one moment. */
export class Snapshot {
  readonly objects: Map<object, ArrayLike<unknown>> = new Map();

  /** Looks into the objects that `enters` accepts. */
  constructor(private enters: (object: object) => boolean = () => true) {}

  add(value: unknown): this {
    const waiting = [value];
    while (waiting.length > 0) {
      const next = waiting.pop() as object;
      if (Object(next) !== next || this.objects.has(next) || !this.enters(next)) continue;
      const contents = contentsOf(next);
      this.objects.set(next, contents);
      if (Array.isArray(contents)) { for (const item of contents) waiting.push(item); }
    }
    return this;
  }

  /** The objects that now hold something else. */
  changed(): object[] {
    return [...this.objects].filter(([object, earlier]) => {
      const now = contentsOf(object);
      return now.length !== earlier.length ||
        Array.prototype.some.call(now, (item, i) => !Object.is(item, earlier[i]));
    }).map(([object]) => object);
  }

  restore(): void {
    for (const object of this.changed()) refill(object, this.objects.get(object)!);
  }
}

/** Lists and records. A network is neither: half of it is outside JavaScript's reach. */
function isData(object: object): boolean {
  const isRecord = Object.getPrototypeOf(object) === Object.prototype;
  return isRecord || ArrayBuffer.isView(object) ||
    [Array, Set, Map, Date].some((kind) => object instanceof kind);
}

/**
 * Runs `answer`, and then puts back the notebook's variables and data that it could reach. A
 * Jupyter kernel cannot list a notebook's names, but `eval` can look up each word of the answer.
 * The site keeps the names to itself, and has its own way to do this.
 */
export async function keepingLessonData(answer: () => unknown): Promise<void> {
  const evaluate = globalThis.eval;
  const variables = new Map<string, unknown>();
  const snapshot = new Snapshot(isData);
  const wordsOf = (code: unknown): string[] => String(code).match(/[\p{L}_$][\p{L}\d_$]*/gu) ?? [];
  // A set's loop also visits what is added during it: the words of the functions that are named.
  const words = new Set(wordsOf(answer));
  for (const word of words) {
    if (word in globalThis) continue;
    try {
      // In this form, a keyword is a syntax error and is not run.
      const value = evaluate(`({ ${word} })`)[word];
      variables.set(word, value);
      snapshot.add(value);
      if (typeof value === "function") { for (const inner of wordsOf(value)) words.add(inner); }
    } catch { /* It is no name of the notebook. */ }
  }
  try {
    await answer();
  } finally {
    snapshot.restore();
    for (const [name, value] of variables) {
      if (!Object.is(evaluate(name), value)) evaluate(`($earlier) => ${name} = $earlier`)(value);
    }
  }
}
