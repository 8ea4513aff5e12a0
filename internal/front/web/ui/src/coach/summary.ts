// One player over many reviewed games.
import type { Color, Cost, Tally } from "../api";
import type { Digest } from "../library/kept";

/** The name that stands for the user in games played here. */
export const ownName = "You";

/** Lists the players of the reviewed games, the most frequent first. */
export function playersIn(digests: Digest[]) {
  const games = new Map<string, number>();
  for (const { players, side } of digests) {
    const names = side ? [ownName] : [players.white.name, players.black.name];
    for (const name of names) if (name) games.set(name, (games.get(name) ?? 0) + 1);
  }
  return [...games].toSorted((a, b) => b[1] - a[1]);
}

/** An accuracy's logarithm is in proportion to the root mean square of the losses, so its squares add up. */
function pooled(label: string, tallies: Tally[]): Tally {
  const sum = (of: (tally: Tally) => number) => tallies.reduce((total, tally) => total + of(tally), 0);
  const moves = sum((t) => t.moves);
  const squares = sum((t) => t.moves * Math.log(Math.max(t.accuracy, 1) / 100) ** 2);
  return {
    label,
    moves,
    accuracy: 100 * Math.exp(-Math.sqrt(squares / moves)),
    inaccuracies: sum((t) => t.inaccuracies),
    mistakes: sum((t) => t.mistakes),
    blunders: sum((t) => t.blunders),
  };
}

function costliest(costs: Cost[]) {
  const sums = new Map<string, Cost>();
  for (const { name, moves, loss } of costs) {
    const before = sums.get(name);
    sums.set(name, { name, moves: moves + (before?.moves ?? 0), loss: loss + (before?.loss ?? 0) });
  }
  return [...sums.values()].toSorted((a, b) => b.loss - a.loss);
}

const rowOrder = ["All moves", "As White", "As Black", "Opening", "Middlegame", "Endgame"];

/** Sums up the games of a player, and with `own` those played here too. */
export function summarise(digests: Digest[], name: string, own: boolean) {
  function colorIn({ side, players }: Digest) {
    if (side) return own || name === ownName ? side : undefined;
    return (["white", "black"] as Color[]).find((color) => players[color].name === name);
  }
  const games = digests
    .toSorted((a, b) => b.added - a.added)
    .flatMap((digest) => {
      const color = colorIn(digest);
      return color ? { color, result: digest.result, ...digest.players[color] } : [];
    });
  const scored = (white: string, black: string) =>
    games.filter(({ color, result }) => result === (color === "white" ? white : black)).length;
  const tallies = games.flatMap((game) => game.tallies);
  const row = (label: string) =>
    pooled(
      label,
      tallies.filter((tally) => tally.label === label),
    );
  return {
    games: games.length,
    wins: scored("1-0", "0-1"),
    draws: scored("1/2-1/2", "1/2-1/2"),
    losses: scored("0-1", "1-0"),
    rows: rowOrder.map(row).filter(({ moves }) => moves > 0),
    costs: (kind: string) => costliest(games.flatMap((game) => game.costs[kind] ?? [])),
    slips: games.flatMap((game) => game.slips),
  };
}
