import type { Color, Pointer } from "../api";
import { colorOf, piecesOf, squares } from "./layers";

/** Reports whether a piece moves that way on an empty board. Forward is up, and ranks count from 0. */
function reaches(type: string, across: number, forward: number, rank: number) {
  const along = Math.abs(forward);
  switch (type) {
    case "p":
      return (forward === 1 && across <= 1) || (forward === 2 && across === 0 && rank === 1);
    case "n":
      return across * along === 2;
    case "b":
      return across === along;
    case "r":
      return across * along === 0;
    case "q":
      return across === along || across * along === 0;
    default:
      return Math.max(across, along) === 1;
  }
}

/** Lists the moves that might be legal after the opponent's. The server's list decides when the turn comes. */
export function premovesOf(fen: string, color: Color): Pointer[] {
  const pieces = piecesOf(fen);
  const rankOf = (i: number) => (color === "white" ? i >> 3 : 7 - (i >> 3));
  const rights = [...(fen.split(" ")[2] ?? "")];
  const mayCastle = rights.some((letter) => letter !== "-" && colorOf(letter) === color);
  return pieces.flatMap((letter, from) => {
    if (letter === "." || colorOf(letter) !== color) return [];
    const type = letter.toLowerCase();
    const isOwnRook = (i: number) => pieces[i] === (color === "white" ? "R" : "r");
    const castles = (to: number) =>
      type === "k" && mayCastle && rankOf(to) === 0 && (to % 8 === 2 || to % 8 === 6 || isOwnRook(to));
    return squares.flatMap((square, to) => {
      const moves = reaches(type, Math.abs((to % 8) - (from % 8)), rankOf(to) - rankOf(from), rankOf(from));
      return to !== from && (moves || castles(to)) ? { from: squares[from], to: square } : [];
    });
  });
}
