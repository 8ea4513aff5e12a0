import type { Review } from "../api";

interface Props {
  review: Review;
  whiteStarts: boolean;
  /** The ply on the board, if that is on the main line. */
  ply?: number;
  go: (ply: number) => void;
}

/** White's winning chances through the game, over the time used, White's upward. Pointing goes to that move. */
export function Graph({ review: { start, moves }, whiteStarts, ply, go }: Props) {
  const chances = [start, ...moves.map((move) => move.score)].map((score) => score.chance);
  const x = (i: number) => (100 * i) / moves.length;
  const y = (i: number) => 95 - 90 * (chances[i] ?? 0.5);
  const curve = chances.map((_, i) => `${x(i)},${y(i)}`).join(" ");

  function seek(event: PointerEvent) {
    if (!event.buttons) return;
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    go(Math.round(moves.length * Math.min(Math.max((event.clientX - left) / width, 0), 1)));
  }

  const longest = Math.max(...moves.map((move) => move.clock?.spent ?? 0));
  const graph = (
    <svg class="graph" role="img" aria-label="Winning chances by move" onPointerDown={seek} onPointerMove={seek}>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <polygon points={`0,100 ${curve} 101,${y(moves.length)} 101,100`} />
      </svg>
      <line class="even" x1="0" x2="100%" y1="50%" y2="50%" />
      {ply !== undefined && <line class="here" x1={`${x(ply)}%`} x2={`${x(ply)}%`} y1="0" y2="100%" />}
      {moves.map(
        ({ judgement }, i) =>
          judgement && <circle key={i} class={judgement} cx={`${x(i + 1)}%`} cy={`${y(i + 1)}%`} r="3.5" />,
      )}
    </svg>
  );
  return (
    <>
      {graph}
      {longest > 0 && (
        <svg class="times" role="img" aria-label="Time used by move" onPointerDown={seek} onPointerMove={seek}>
          {moves.map(({ clock, judgement }, i) => {
            const height = (50 * (clock?.spent ?? 0)) / longest;
            const white = (i % 2 === 0) === whiteStarts;
            return (
              <rect
                key={i}
                class={judgement}
                x={`${x(i)}%`}
                width={`${x(1)}%`}
                y={`${white ? 50 - height : 50}%`}
                height={`${height}%`}
              />
            );
          })}
        </svg>
      )}
    </>
  );
}
