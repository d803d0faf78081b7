// Each notebook has a kernel of its own, and a restart empties it. A file makes them one learner.
import { files, writeFile } from "../../host/files.ts";
import { type Attempt, isId, randomId } from "./progress.ts";

/** In the kernel's folder, which is the notebook's. */
export const SEAT_FILE = ".room_seat.json";

/** A learner's place in one room. */
export interface Seat {
  version: 1;
  room: string;
  learner: string;
  exercises: Record<string, Attempt>;
}

/** A seat that no other room can link to this learner. */
export function newSeat(room: string): Seat {
  return { version: 1, room, learner: randomId(), exercises: {} };
}

/** The stored seat, if it is whole and in this room. */
export async function readSeat(room: string): Promise<Seat | undefined> {
  try {
    const seat: Seat = JSON.parse(new TextDecoder().decode(await files().read(SEAT_FILE)));
    const isWhole = isId(seat.learner) && Object.values(seat.exercises).every((one) => one.verdict);
    return isWhole && seat.room === room ? seat : undefined;
  } catch {
    return undefined;
  }
}

/** Whether it could be stored. */
export function writeSeat(seat: Seat): Promise<boolean> {
  return writeFile(SEAT_FILE, JSON.stringify(seat)).then(() => true, () => false);
}
