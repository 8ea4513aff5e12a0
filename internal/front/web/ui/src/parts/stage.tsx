// What stands around the board: the players and the evaluation bar.
import type { ComponentChildren } from "preact";
import type { Color, Game, Score } from "../api";
import { Piece } from "../board/layers";
import { other, tagOf } from "../game";
import { classes } from "./controls";

const values = { q: 9, r: 5, b: 3, n: 3, p: 1 };

/** Shows the pieces that a side has more of, and its lead in pawns. */
function Material({ fen, color }: { fen: string; color: Color }) {
  const count = (letter: string) => (fen.split(" ")[0] ?? "").split(letter).length - 1;
  const surplus = [];
  let lead = 0;
  for (const [type, value] of Object.entries(values)) {
    const more = (count(type.toUpperCase()) - count(type)) * (color === "white" ? 1 : -1);
    lead += more * value;
    for (let i = 0; i < Math.min(more, 8); i++) surplus.push(<Piece color="black" type={type} />);
  }
  return (
    <span class="material">
      {surplus}
      {lead > 0 && <span>+{lead}</span>}
    </span>
  );
}

export interface Player {
  name: string;
  detail?: string;
  aside?: ComponentChildren;
}

export function playersOf(game: Game): Record<Color, Player> {
  const player = (tag: string) => ({ name: tagOf(game, tag) || tag, detail: tagOf(game, `${tag}Elo`) });
  return { white: player("White"), black: player("Black") };
}

function Seat({ player, color, fen }: { player: Player; color: Color; fen: string }) {
  return (
    <div class={classes("seat", color)}>
      <span class="disc" title={color} />
      <strong>{player.name}</strong>
      {player.detail && <span class="detail">{player.detail}</span>}
      <Material fen={fen} color={color} />
      {player.aside}
    </div>
  );
}

export function EvalBar({ score, bottom }: { score?: Score; bottom: Color }) {
  const chance = score?.chance ?? 0.5;
  const size = score?.text.replace(/[+-]/, "") ?? "";
  const text = size.includes(".") ? Number(size).toFixed(Number(size) < 9.95 ? 1 : 0) : size;
  return (
    <div
      class={classes("eval-bar", `from-${bottom}`, chance < 0.5 ? "black-leads" : "white-leads", !score && "idle")}
      role="img"
      aria-label={`Evaluation ${score?.text ?? "unknown"}`}
    >
      <div style={{ flexBasis: `${100 * chance}%` }} />
      <span>{text}</span>
    </div>
  );
}

interface Props {
  players: Record<Color, Player>;
  bottom: Color;
  fen: string;
  bar?: ComponentChildren;
  children: ComponentChildren;
}

export function Stage({ players, bottom, fen, bar, children }: Props) {
  return (
    <section class={classes("stage", !!bar && "with-bar")}>
      <Seat player={players[other(bottom)]} color={other(bottom)} fen={fen} />
      {bar}
      {children}
      <Seat player={players[bottom]} color={bottom} fen={fen} />
    </section>
  );
}
