import { Chessboard, type MoveInput } from "cm-chessboard/src/Chessboard.js";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Color, Pointer, Step } from "../api";
import { moverOf } from "../game";
import { useLatest } from "../hooks";
import { classes } from "../parts/controls";
import { MoveEntry, Promotion } from "./entry";
import { type Arrow, type Badge, Ground, type Heat, Overlay } from "./layers";

interface Props {
  /** The move that led to the position on show. */
  step: Step;
  bottom: Color;
  /** The moves that the user may make now. */
  legal?: Step[];
  onMove: (step: Step) => void;
  /** Lets the user plan a move while it is not their turn. */
  premove?: { choices: Pointer[]; planned?: Pointer; plan: (move?: Pointer) => void };
  /** Hears of any press on the board. */
  onPress?: () => void;
  /** A square to draw the eye to. */
  marked?: string;
  check?: string;
  arrows?: Arrow[];
  badge?: Badge;
  heat?: Heat;
}

/** Finds the moves that a drag can mean. The king castles by its own step, or by going to the rook. */
export function movesBetween<Move extends Pointer>(legal: Move[], from?: string, to?: string | null) {
  const own = legal.filter((move) => move.from === from);
  const plain = own.filter((move) => move.to === to && !move.rook);
  return plain.length ? plain : own.filter((move) => move.rook && (move.rook === to || move.to === to));
}

export function Board({
  step,
  bottom,
  legal = [],
  onMove,
  premove,
  onPress,
  marked,
  check,
  arrows,
  badge,
  heat,
}: Props) {
  const element = useRef<HTMLDivElement>(null);
  const board = useRef<Chessboard | null>(null);
  const [held, setHeld] = useState<{ from: string; over?: string }>();
  const [promotions, setPromotions] = useState<Step[]>();
  const justPlanned = useRef<string | null | undefined>(undefined);
  const { fen } = step;

  const choices = premove?.choices ?? legal;
  const movable = (from?: string) => choices.some((move) => move.from === from);

  /** Reports whether the library should show the move. */
  function drop(from: string, to?: string | null) {
    if (premove) {
      premove.plan(movesBetween(choices, from, to)[0]);
      return false;
    }
    const moves = movesBetween(legal, from, to);
    const [move] = moves;
    if (moves.length > 1) setPromotions(moves);
    else if (move) onMove(move);
    // The library would land a castling king on its rook; the new position moves both instead.
    return moves.length === 1 && !move?.rook;
  }

  function handle({ type, squareFrom: from, squareTo: to }: MoveInput) {
    switch (type) {
      case "moveInputStarted": {
        // A premove onto one's own piece, as in a recapture, must not pick that piece up.
        const taken = movable(from) && from !== justPlanned.current;
        setHeld(taken ? { from } : undefined);
        return taken;
      }
      case "movingOverSquare":
        setHeld({ from, over: to && movesBetween(choices, from, to).length ? to : undefined });
        return true;
      case "validateMoveInput":
        setHeld(undefined);
        justPlanned.current = premove && movesBetween(choices, from, to).length ? to : undefined;
        return drop(from, to);
      case "moveInputCanceled":
        setHeld(undefined);
        return true;
      default:
        return true;
    }
  }
  const latest = useLatest({ handle, fen });

  // Turning the library's board takes several frames and drops a second request, so make a new one.
  useLayoutEffect(() => {
    if (!element.current) return;
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const created = new Chessboard(element.current, {
      position: latest.current.fen,
      orientation: bottom === "white" ? "w" : "b",
      assetsUrl: "./",
      style: { showCoordinates: false, animationDuration: still ? 0 : 160, pieces: { file: "pieces.svg" } },
    });
    created.enableMoveInput((event) => latest.current.handle(event));
    board.current = created;
    return () => {
      setHeld(undefined);
      // The library reports the end of a move later, and would trip over a board that the move did away with.
      created.view.moveInputFinishedCallback = () => {};
      created.destroy();
    };
  }, [bottom, latest]);

  // After every render, since the library may have shown a move that was then not taken up.
  useLayoutEffect(() => {
    if (board.current?.getPosition() !== fen.split(" ")[0]) board.current?.setPosition(fen, true);
  });

  // A half-made move ends with the position or the turn, but a piece taken up for a premove stays in the hand.
  useLayoutEffect(() => setPromotions(undefined), [legal[0]?.fen]);
  useLayoutEffect(() => {
    if (held && !movable(held.from)) board.current?.cancelMoveInput();
  });

  function press() {
    justPlanned.current = undefined;
    premove?.plan(undefined);
    onPress?.();
  }

  const own = choices.filter((move) => move.from === held?.from);
  const targets = own.flatMap((move) => [move.to, move.rook]).filter((s): s is string => !!s && s !== held?.from);
  const lit = heat ? [held?.from] : [step.from, step.to, held?.from, held?.over];
  const planned = [premove?.planned?.from, premove?.planned?.to, marked];
  return (
    <div
      class={classes("chessboard", heat && "heated", legal.length > 0 && "ready")}
      data-fen={fen}
      data-held={held?.from}
      onPointerDown={press}
    >
      <Ground bottom={bottom} fen={fen} lit={lit} planned={planned} check={check} targets={targets} heat={heat} />
      <div class="layer" ref={element} aria-hidden="true" />
      <Overlay bottom={bottom} arrows={arrows} badge={badge} heat={heat} />
      {promotions && (
        <Promotion moves={promotions} bottom={bottom} onMove={onMove} onClose={() => setPromotions(undefined)} />
      )}
      <MoveEntry legal={legal} onMove={onMove} />
      <p class="unseen" aria-live="polite">
        {step.san && `${moverOf(step)} played ${step.san}`}
      </p>
    </div>
  );
}
