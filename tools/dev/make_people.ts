// Writes data/people_*.txt and data/voters_*.txt: deno run -A tools/dev/make_people.ts
//
// The people are invented. Income rises with age, and the target shifts it a little, so a network
// has to weigh one column against another. Noise keeps the two classes overlapping.
// Their politics hardly follow from the other columns. The voters are a second crowd in the same
// format, whose politics do, so that a network for three classes has something to learn.
import { TorchRandom } from "../../lib/random/torch_random.ts";

// Chosen because the demo then makes both kinds of mistake, and not equally often.
const SEED = 8;
const VOTERS_SEED = 1;
const ROW_COUNTS = { train: 200, test: 40 };

/** How often each state, and each kind of politics, is drawn for targets 0 and 1. */
const STATE_WEIGHTS = [[4, 3, 3], [3, 3, 4]];
const POLITICS_WEIGHTS = [[4, 4, 2], [2, 4, 4]];

interface Person {
  sex: number;
  age: number;
  state: number;
  income: number;
  politics: number;
}

function pick(random: TorchRandom, weights: number[]): number {
  return random.multinomial(weights, 1, { replacement: true })[0];
}

function makePerson(random: TorchRandom): Person {
  const sex = pick(random, [1, 1]);
  const age = 18 + Math.floor(51 * random.nextFloat64());
  const state = pick(random, STATE_WEIGHTS[sex]);
  const politics = pick(random, POLITICS_WEIGHTS[sex]);
  const noise = 11_000 * (random.nextFloat64() + random.nextFloat64() - 1);
  const income = 14_000 + 850 * age + (sex === 1 ? 4_500 : -4_500) + noise;
  return { sex, age, state, income, politics };
}

/** The older a voter, the more conservative, with a push from the state. Half are moderate. */
function makeVoter(random: TorchRandom): Person {
  const person = makePerson(random);
  const leaning = (person.age - 41) / 4 + [-1.5, 0, 1.5][person.state];
  return { ...person, politics: pick(random, [leaning - 3, 0, -leaning - 4].map(Math.exp)) };
}

function rowOf({ sex, age, state, income, politics }: Person): string {
  const oneHot = (index: number): number[] => [0, 1, 2].map((i) => Number(i === index));
  const scaledIncome = (Math.round(income / 100) / 1_000).toFixed(4);
  return [sex, (age / 100).toFixed(2), ...oneHot(state), scaledIncome, ...oneHot(politics)].join();
}

/** The text of each file, by name. */
export function makePeople(): Record<string, string> {
  return { ...filesOf("people", SEED, makePerson), ...filesOf("voters", VOTERS_SEED, makeVoter) };
}

function filesOf(crowd: string, seed: number, make: typeof makePerson): Record<string, string> {
  const random = new TorchRandom(seed);
  return Object.fromEntries(
    Object.entries(ROW_COUNTS).map(([part, count]) => [
      `${crowd}_${part}.txt`,
      [
        `# ${crowd}_${part}.txt: ${count} invented people, written by tools/dev/make_people.ts`,
        "# sex (0 male, 1 female), age / 100, state (Michigan, Nebraska, Oklahoma),",
        "# income / 100000, politics (conservative, moderate, liberal)",
        ...Array.from({ length: count }, () => rowOf(make(random))),
        "",
      ].join("\n"),
    ]),
  );
}

if (import.meta.main) {
  for (const [name, text] of Object.entries(makePeople())) {
    await Deno.writeTextFile(new URL(`../../data/${name}`, import.meta.url), text);
  }
}
