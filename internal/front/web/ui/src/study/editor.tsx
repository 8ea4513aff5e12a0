import { ArrowUpDown, Eraser, X } from "lucide";
import { useState } from "preact/hooks";
import type { Color } from "../api";
import { colorOf, Ground, Piece, piecesOf, squares } from "../board/layers";
import { other, turnOf } from "../game";
import { useCall } from "../hooks";
import { Button, Choice, Icon, Problem, Switch } from "../parts/controls";

const pieceNames: Record<string, string> = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };
const nameOf = (letter: string) =>
  letter === "." ? "empty" : `${colorOf(letter)} ${pieceNames[letter.toLowerCase()]}`;

/** Each right, with where its king and rook must stand. */
const castlings = [
  { right: "K", label: "White O-O", needs: { 4: "K", 7: "R" } },
  { right: "Q", label: "White O-O-O", needs: { 4: "K", 0: "R" } },
  { right: "k", label: "Black O-O", needs: { 60: "k", 63: "r" } },
  { right: "q", label: "Black O-O-O", needs: { 60: "k", 56: "r" } },
];

const possibleCastlings = (pieces: string[]) =>
  castlings.filter(({ needs }) => Object.entries(needs).every(([square, letter]) => pieces[Number(square)] === letter));

function fenOf(pieces: string[], turn: Color, rights: string) {
  const ranks = [7, 6, 5, 4, 3, 2, 1, 0].map((rank) => pieces.slice(8 * rank, 8 * rank + 8).join(""));
  const board = ranks.join("/").replace(/\.+/g, (gap) => String(gap.length));
  const kept = possibleCastlings(pieces).flatMap(({ right }) => (rights.includes(right) ? right : []));
  return `${board} ${turn[0]} ${kept.join("") || "-"} - 0 1`;
}

const figureOf = (letter: string) => letter !== "." && <Piece color={colorOf(letter)} type={letter.toLowerCase()} />;

const keySteps: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 };

function Squares({ pieces, bottom, onPress }: { pieces: string[]; bottom: Color; onPress: (square: number) => void }) {
  const [focused, setFocused] = useState(0);
  function step(event: KeyboardEvent, place: number) {
    const next = (event.currentTarget as Element).parentElement?.children[place + (keySteps[event.key] ?? 64)];
    if (!(next instanceof HTMLElement)) return;
    event.preventDefault();
    next.focus();
  }
  return (
    <div class="layer squares">
      {squares.map((_, place) => {
        const square = place ^ (bottom === "white" ? 56 : 7);
        const letter = pieces[square] ?? ".";
        return (
          <button
            type="button"
            key={place}
            aria-label={`${squares[square]}, ${nameOf(letter)}`}
            tabIndex={place === focused ? 0 : -1}
            onFocus={() => setFocused(place)}
            onKeyDown={(event) => step(event, place)}
            onClick={() => onPress(square)}
          >
            {figureOf(letter)}
          </button>
        );
      })}
    </div>
  );
}

interface Props {
  from: string;
  startFEN: string;
  onAnalyse: (fen: string) => void;
  onPlay: (fen: string) => void;
  onClose: () => void;
}

/** Sets up a position: choose a piece, then its squares. The server says whether it can be played. */
export function Editor({ from, startFEN, onAnalyse, onPlay, onClose }: Props) {
  const [text, setText] = useState(from);
  // What the board shows: the last FEN whose ranks were whole.
  const [fen, setFEN] = useState(from);
  const [tool, setTool] = useState("K");
  const [bottom, setBottom] = useState<Color>("white");
  const situation = useCall("position", { fen: text, moves: [] });
  function set(next: string) {
    setText(next);
    if (/^[pnbrqk.]{64}$/i.test(piecesOf(next).join(""))) setFEN(next);
  }

  const pieces = piecesOf(fen);
  const turn = turnOf(fen);
  const rights = fen.split(" ")[2] ?? "";
  function place(square: number) {
    const letter = pieces[square] === tool ? "." : tool;
    // A side has one king, so placing it moves it.
    const others = pieces.map((piece) => (piece === letter && /k/i.test(piece) ? "." : piece));
    set(fenOf(others.with(square, letter), turn, rights));
  }
  const palette = (letters: string) =>
    [...letters].map((letter) => (
      <button
        type="button"
        key={letter}
        aria-label={letter === "." ? "Remove pieces" : nameOf(letter)}
        aria-pressed={tool === letter}
        onClick={() => setTool(letter)}
      >
        {figureOf(letter) || <Icon icon={Eraser} />}
      </button>
    ));

  return (
    <main class="editor">
      <section class="stage">
        <div class="palette">{palette(bottom === "white" ? "kqrbnp" : "KQRBNP")}</div>
        <div class="chessboard" data-fen={fen}>
          <Ground bottom={bottom} fen={fen} lit={[]} targets={[]} />
          <Squares pieces={pieces} bottom={bottom} onPress={place} />
        </div>
        <div class="palette">{palette(bottom === "white" ? "KQRBNP." : "kqrbnp.")}</div>
      </section>
      <section class="panel">
        <header>
          <h2>Set up a position</h2>
          <Button icon={X} label="Cancel" onClick={onClose} />
        </header>
        <div class="setup">
          <div class="fields">
            {situation.error && <Problem text={situation.error} />}
            <div class="actions">
              <Button kind="outline" onClick={() => set("8/8/8/8/8/8/8/8 w - - 0 1")}>
                Clear
              </Button>
              <Button kind="outline" onClick={() => set(startFEN)}>
                Starting position
              </Button>
              <Button
                kind="outline"
                icon={ArrowUpDown}
                label="Flip the board"
                onClick={() => setBottom(other(bottom))}
              />
            </div>
            <Choice<Color>
              legend="To move"
              value={turn}
              onChange={(turn) => set(fenOf(pieces, turn, rights))}
              options={[
                ["white", "White"],
                ["black", "Black"],
              ]}
            />
            <div class="rights">
              {possibleCastlings(pieces).map(({ right, label }) => (
                <Switch
                  key={right}
                  value={rights.includes(right)}
                  onChange={(on) => set(fenOf(pieces, turn, on ? rights + right : rights.replace(right, "")))}
                >
                  {label}
                </Switch>
              ))}
            </div>
            <label class="field">
              FEN
              <input type="text" spellcheck={false} value={text} onInput={(event) => set(event.currentTarget.value)} />
            </label>
          </div>
          <div class="actions">
            <Button
              kind="outline"
              disabled={!situation.value || !!situation.value.outcome}
              onClick={() => onPlay(situation.value?.fen ?? text)}
            >
              Play from here
            </Button>
            <Button kind="primary" disabled={!situation.value} onClick={() => onAnalyse(situation.value?.fen ?? text)}>
              Analyse it
            </Button>
          </div>
        </div>
      </section>
    </main>
  );
}
