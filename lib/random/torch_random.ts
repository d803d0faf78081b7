import { MersenneTwister } from "./_mersenne_twister.ts";

/**
 * A generator that gives the numbers of PyTorch's CPU generator after `torch.manual_seed(seed)`.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { TorchRandom } from "@confusion/lab";
 *
 * const random = new TorchRandom(7);
 * assertEquals(random.multinomial([1, 10, 3, 1], 5, { replacement: true }), [1, 1, 2, 1, 2]);
 * ```
 */
export class TorchRandom {
  readonly #twister: MersenneTwister;

  /** As in PyTorch, only the seed's low 32 bits count. */
  constructor(seed: number | bigint) {
    if (typeof seed !== "bigint" && !Number.isSafeInteger(seed)) {
      throw new TypeError(
        `The seed must be a whole number, such as 1, but is the ${typeof seed} ${seed}.` +
          (Number.isInteger(seed)
            ? " Beyond 2⁵³, write it as a BigInt, with an n at the end."
            : ""),
      );
    }
    this.#twister = new MersenneTwister(Number(BigInt.asIntN(32, BigInt(seed))));
  }

  /** One raw draw: an integer from 0 to 2³² − 1. */
  nextUint32(): number {
    return this.#twister.next() >>> 0;
  }

  /** One float64 in [0, 1), made of two draws. */
  nextFloat64(): number {
    const high = this.#twister.next() & 0x1fffff;
    return (high * 2 ** 32 + this.nextUint32()) / 2 ** 53;
  }

  /** `torch.rand(count)`: float32 values in [0, 1). */
  rand(count: number): number[] {
    checkCount("rand", count);
    const values: number[] = [];
    while (values.length < count) values.push((this.#twister.next() & 0xffffff) / 2 ** 24);
    return values;
  }

  /** `torch.empty(count).uniform_(low, high)`: float32 values in [low, high). */
  uniform(count: number, low: number, high: number): number[] {
    checkCount("uniform", count);
    if (![low, high, Math.fround(high - low)].every(Number.isFinite) || low > high) {
      throw new RangeError(`uniform: needs finite bounds, low first, but got ${low} and ${high}.`);
    }
    const start = Math.fround(low), end = Math.fround(high), span = Math.fround(end - start);
    return this.rand(count).map((unit) => {
      const value = Math.fround(unit * span + start);
      return value === end ? start : value; // as PyTorch does when rounding reaches the open end
    });
  }

  /** `torch.randperm(count)`: the numbers 0 to count − 1, shuffled. */
  randperm(count: number): number[] {
    checkCount("randperm", count);
    const order = new Array<number>(count);
    for (let i = 0; i < count; i++) order[i] = i;
    for (let i = 0; i < count - 1; i++) {
      const other = i + this.nextUint32() % (count - i);
      const held = order[i];
      order[i] = order[other];
      order[other] = held;
    }
    return order;
  }

  /** `torch.multinomial(weights, count, replacement)`: class indices, drawn in proportion. */
  multinomial(
    weights: ArrayLike<number>,
    count: number,
    options: { replacement: boolean },
  ): number[] {
    if (typeof options?.replacement !== "boolean") {
      throw new TypeError(
        "multinomial: say whether a class may be drawn again, with { replacement: true } or " +
          "{ replacement: false }. PyTorch's default is false, which is rarely what is meant.",
      );
    }
    const unknown = Object.keys(options).find((name) => name !== "replacement");
    if (unknown !== undefined) {
      throw new TypeError(`multinomial: there is no option "${unknown}", only replacement.`);
    }
    checkCount("multinomial", count);
    const shares = toFloat32Weights(weights);
    if (!options.replacement && count > shares.filter((share) => share > 0).length) {
      throw new RangeError(
        `multinomial: cannot draw ${count} different classes from these weights. ` +
          "Draw fewer, or pass { replacement: true }.",
      );
    }
    // PyTorch makes a single draw as it does without replacement, whatever it was told.
    return options.replacement && count !== 1
      ? this.#drawWithReplacement(shares, count)
      : this.#drawWithoutReplacement(shares, count);
  }

  #drawWithReplacement(weights: number[], count: number): number[] {
    let total = 0;
    const cumulative = weights
      .map((weight) => total = Math.fround(total + weight))
      .map((sum) => Math.fround(sum / total));
    return Array.from({ length: count }, () => {
      const unit = this.nextFloat64();
      return cumulative.findIndex((edge) => edge >= unit);
    });
  }

  /** A race: each class waits an exponential time, shortened by its weight; the first ones win. */
  #drawWithoutReplacement(weights: number[], count: number): number[] {
    const speeds = weights.map((weight) =>
      Math.fround(weight / Math.fround(-Math.log1p(-this.nextFloat64())))
    );
    return [...speeds.keys()].sort((a, b) => speeds[b] - speeds[a]).slice(0, count);
  }
}

function checkCount(method: string, count: number): void {
  if (!Number.isSafeInteger(count) || count < 0) {
    throw new RangeError(`${method}: the count must be a whole number, 0 or more, not ${count}.`);
  }
}

function toFloat32Weights(weights: ArrayLike<number>): number[] {
  const rounded = Array.from(weights ?? [], (weight, index) => {
    if (typeof weight !== "number" || !Number.isFinite(Math.fround(weight)) || weight < 0) {
      throw new RangeError(
        `multinomial: weights[${index}] is ${weight}. A weight is a finite number, 0 or more.`,
      );
    }
    return Math.fround(weight);
  });
  const total = Math.fround(rounded.reduce((sum, weight) => sum + weight, 0));
  if (!(total > 0 && total < Infinity)) {
    throw new RangeError(
      `multinomial: the weights add up to ${total}. They need a finite sum above 0.`,
    );
  }
  return rounded;
}
