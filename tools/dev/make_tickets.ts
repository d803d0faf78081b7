// Writes data/ticket_log.csv: deno run -A tools/dev/make_tickets.ts
//
// The log is made up, and no language model was asked. It imitates one that sorts support tickets:
// mostly right, too sure of itself, and careless about the form of its answers.
import { TorchRandom } from "../../lib/random/torch_random.ts";

const TICKETS = 300;

/** What a ticket says, its team, the team that it can be taken for, and how often that happens. */
const KINDS: [text: string, team: string, lure: string, risk: number][] = [
  ["I forgot my password", "login", "security", 0.02],
  ["The reset link has expired", "login", "outage", 0.05],
  ["My sign-in code never arrives", "login", "outage", 0.2],
  ["I am locked out after three tries", "login", "security", 0.2],
  ["I cannot sign in to see my invoice", "login", "billing", 0.45],
  ["I was charged twice", "billing", "security", 0.03],
  ["Please send me last month's invoice", "billing", "login", 0.02],
  ["My card expired and now I cannot get in", "billing", "login", 0.5],
  ["Somebody changed my password", "security", "login", 0.55],
  ["There is a purchase that I never made", "security", "billing", 0.45],
  ["The whole site shows an error page", "outage", "login", 0.05],
  ["Nobody in our office can sign in", "outage", "login", 0.55],
];
const HOW_COMMON = [8, 5, 4, 4, 2, 6, 5, 2, 2, 2, 3, 2];
const OPENINGS = ["", "", "Hello. ", "Urgent: ", "Help! ", "Second request: "];
const ENDINGS = [".", ".", ". Thanks.", ". What now?", ". Please call me."];
const NON_ANSWERS = ["I'm not sure.", "I'm not sure.", "I need more details.", "login or billing"];
const CONFIDENCES = [0.6, 0.7, 0.8, 0.9, 0.95, 0.99];

/** The text of the file. */
export function ticketLog(): string {
  const random = new TorchRandom(1);
  const happens = (chance: number): boolean => random.nextFloat64() < chance;
  const pick = <T>(items: T[], weights = items.map(() => 1)): T =>
    items[random.multinomial(weights, 1, { replacement: true })[0]];

  const rows = Array.from({ length: TICKETS }, () => {
    const [text, team, lure, risk] = pick(KINDS, HOW_COMMON);
    const isWrong = happens(risk), abstains = happens(0.02 + risk / 5);
    let answer = isWrong ? lure : team;
    if (answer === "billing" && happens(0.15)) answer = "payments";
    else if (happens(0.12)) answer = answer[0].toUpperCase() + answer.slice(1);
    const confidence = pick(CONFIDENCES, isWrong ? [1, 2, 3, 5, 7, 3] : [0, 1, 2, 7, 14, 16]);
    const ticket = pick(OPENINGS) + text + pick(ENDINGS);
    return [ticket, team, ...abstains ? [pick(NON_ANSWERS), 0.5] : [answer, confidence]].join(",");
  });
  return ["ticket,team,answer,confidence", ...rows, ""].join("\n");
}

if (import.meta.main) {
  await Deno.writeTextFile(new URL("../../data/ticket_log.csv", import.meta.url), ticketLog());
}
