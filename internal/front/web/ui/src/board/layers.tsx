// What is drawn under and over the pieces, in a space of one unit to a square.
import type { Color, Judgement, Pointer } from "../api";
import { classes } from "../parts/controls";

const files = "abcdefgh";
export const squares = Array.from({ length: 64 }, (_, i) => `${files[i % 8]}${Math.floor(i / 8) + 1}`);

/** Returns a square's top left corner. */
export function cornerOf(square: string, bottom: Color) {
  const file = files.indexOf(square.charAt(0));
  const rank = Number(square.charAt(1)) - 1;
  return bottom === "white" ? { x: file, y: 7 - rank } : { x: 7 - file, y: rank };
}

function centreOf(square: string, bottom: Color) {
  const { x, y } = cornerOf(square, bottom);
  return { cx: x + 0.5, cy: y + 0.5 };
}

export function Piece({ color, type }: { color: Color; type: string }) {
  return (
    <svg class="figure" viewBox="0 0 40 40" aria-hidden="true">
      <use href={`#${color[0]}${type}`} />
    </svg>
  );
}

export type Heat = Record<Color, number[]>;

/** Returns the letter on each square, a1 first, with "." for none. */
export function piecesOf(fen: string) {
  const rows = (fen.split(" ")[0] ?? "").replace(/\d/g, (n) => ".".repeat(Number(n))).split("/");
  return [...rows.reverse().join("")];
}

export const colorOf = (letter: string): Color => (letter === letter.toUpperCase() ? "white" : "black");

interface GroundProps {
  bottom: Color;
  fen: string;
  lit: (string | undefined)[];
  /** The squares of a premove. */
  planned?: (string | undefined)[];
  check?: string;
  targets: string[];
  heat?: Heat;
}

export function Ground({ bottom, fen, lit, planned, check, targets, heat }: GroundProps) {
  const pieces = piecesOf(fen);
  return (
    <svg class="layer ground" viewBox="0 0 8 8" aria-hidden="true">
      <radialGradient id="check">
        <stop offset="0.2" stop-color="#f0382b" />
        <stop offset="1" stop-color="#f0382b" stop-opacity="0" />
      </radialGradient>
      {squares.map((square, i) => {
        const { x, y } = cornerOf(square, bottom);
        const [white, black] = [heat?.white[i] ?? 0, heat?.black[i] ?? 0];
        const owner = white > black ? "white" : black > white ? "black" : "even";
        const strength = 0.16 + 0.2 * Math.min(Math.abs(white - black), 3);
        return (
          <g key={square} class={(x + y) % 2 ? "dark" : "light"} transform={`translate(${x} ${y})`}>
            <rect class="tile" width="1" height="1" />
            {white + black > 0 && (
              <rect class={`heat ${owner}`} x="0.03" y="0.03" width="0.94" height="0.94" rx="0.08" opacity={strength} />
            )}
            {lit.includes(square) && <rect class="lit" width="1" height="1" />}
            {planned?.includes(square) && <rect class="planned" width="1" height="1" />}
            {square === check && <circle cx="0.5" cy="0.5" r="0.6" fill="url(#check)" />}
            {targets.includes(square) &&
              (pieces[i] === "." ? (
                <circle class="target" cx="0.5" cy="0.5" r="0.15" />
              ) : (
                <circle class="target ring" cx="0.5" cy="0.5" r="0.455" />
              ))}
            <g class="coordinates" transform="scale(0.01)">
              {x === 0 && !(white && black) && (
                <text x="4" y="23">
                  {square[1]}
                </text>
              )}
              {y === 7 && (
                <text x="96" y="95" text-anchor="end">
                  {square[0]}
                </text>
              )}
            </g>
          </g>
        );
      })}
    </svg>
  );
}

export interface Arrow {
  step: Pointer;
  kind: "best" | "other" | "better" | "threat" | "tactic";
}

function ArrowShape({ step, kind, bottom }: Arrow & { bottom: Color }) {
  if (!step.from || !step.to) return null;
  const from = centreOf(step.from, bottom);
  // In Chess960 the king may castle without moving.
  const to = centreOf(step.to === step.from ? (step.rook ?? step.to) : step.to, bottom);
  const [dx, dy] = [to.cx - from.cx, to.cy - from.cy];
  const [shaft, head] = kind === "other" || kind === "tactic" ? [0.055, 0.17] : [0.085, 0.24];
  const tip = Math.hypot(dx, dy) - 0.06;
  const neck = tip - 1.55 * head;
  return (
    <path
      class={`arrow ${kind}`}
      d={`M0.26 ${-shaft}H${neck}V${-head}L${tip} 0L${neck} ${head}V${shaft}H0.26z`}
      transform={`translate(${from.cx} ${from.cy}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`}
    />
  );
}

export interface Badge {
  square: string;
  kind: Judgement | "good";
}

export const symbols = { inaccuracy: "?!", mistake: "?", blunder: "??", good: "✓" };

function Chip({ x, y, r, kind, text }: { x: number; y: number; r: number; kind: string; text: string | number }) {
  return (
    <g class={classes("chip", kind)} transform={`translate(${x} ${y}) scale(${r / 20})`}>
      <circle r="20" />
      <text y="8.5">{text}</text>
    </g>
  );
}

interface OverlayProps {
  bottom: Color;
  arrows?: Arrow[];
  badge?: Badge;
  heat?: Heat;
}

export function Overlay({ bottom, arrows, badge, heat }: OverlayProps) {
  const corner = badge && cornerOf(badge.square, bottom);
  return (
    <svg class="layer overlay" viewBox="0 0 8 8" aria-hidden="true">
      {arrows?.toReversed().map((arrow) => (
        <ArrowShape key={`${arrow.kind} ${arrow.step.from} ${arrow.step.to}`} {...arrow} bottom={bottom} />
      ))}
      {heat &&
        squares.map((square, i) => {
          const { x, y } = cornerOf(square, bottom);
          const [white, black] = [heat.white[i] ?? 0, heat.black[i] ?? 0];
          // The colour says enough where only one side has a say.
          if (!white || !black) return null;
          return (
            <g key={square}>
              <Chip x={x + 0.21} y={y + 0.21} r={0.12} kind="count white" text={white} />
              <Chip x={x + 0.79} y={y + 0.21} r={0.12} kind="count black" text={black} />
            </g>
          );
        })}
      {corner && (
        <Chip
          x={Math.min(corner.x + 0.92, 7.78)}
          y={Math.max(corner.y + 0.08, 0.22)}
          r={0.2}
          kind={badge.kind}
          text={symbols[badge.kind]}
        />
      )}
    </svg>
  );
}
