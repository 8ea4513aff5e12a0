// When a mistake comes up for practice: at once if it was failed, and ever later while it is solved.
import { write } from "../library/database";
import type { Slip } from "../library/kept";
import { stored } from "../library/store";

/** The record of one mistake, by its slip's key. */
export interface Card {
  id: string;
  tries: number;
  solved: number;
  /** Solved this many times in a row. */
  streak: number;
  due: number;
}

const day = 24 * 60 * 60 * 1000;
const daysAfterStreak = [0, 1, 3, 7, 21, 60];

export async function recordResult({ key }: Slip, right: boolean) {
  await write(async (transaction) => {
    const card = (await transaction.get("cards", key)) ?? { id: key, tries: 0, solved: 0, streak: 0, due: 0 };
    const streak = right ? card.streak + 1 : 0;
    const days = daysAfterStreak[Math.min(streak, daysAfterStreak.length - 1)] ?? 0;
    const due = Date.now() + days * day;
    transaction.put("cards", { id: key, tries: card.tries + 1, solved: card.solved + Number(right), streak, due });
  });
  stored.set(stored.get() + 1);
}

/** Returns the slips to practise now: failed ones, then new ones, then those that have waited their time. */
export function dueSlips(slips: Slip[], cards: Map<string, Card>) {
  const distinct = [...new Map(slips.map((slip) => [slip.key, slip])).values()];
  const unseen = 0.5; // between a streak of none and one of one
  const rank = ({ key }: Slip) => cards.get(key)?.streak ?? unseen;
  return distinct.filter(({ key }) => (cards.get(key)?.due ?? 0) <= Date.now()).toSorted((a, b) => rank(a) - rank(b));
}
