// The ways to make a move besides moving a piece.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Color, Step } from "../api";
import { moverOf } from "../game";
import { useKeys } from "../hooks";
import { notify } from "../parts/toast";
import { cornerOf, Piece } from "./layers";

const promotionNames = { q: "Queen", n: "Knight", r: "Rook", b: "Bishop" };

interface PromotionProps {
  moves: Step[];
  bottom: Color;
  onMove: (step: Step) => void;
  onClose: () => void;
}

export function Promotion({ moves, bottom, onMove, onClose }: PromotionProps) {
  const column = useRef<HTMLFieldSetElement>(null);
  useLayoutEffect(() => column.current?.querySelector("button")?.focus({ preventScroll: true }), []);
  const choose = (type: string) => () => {
    const move = moves.find(({ uci }) => uci.endsWith(type));
    if (move) onMove(move);
    onClose();
  };
  useKeys({ Escape: onClose, q: choose("q"), n: choose("n"), r: choose("r"), b: choose("b") });

  // The tap that opened the chooser ends in a click on whatever then lies under the finger.
  const pressed = useRef(false);
  const press = () => {
    pressed.current = true;
  };
  const click = (action: () => void) => (event: MouseEvent) => {
    if (pressed.current || event.detail === 0) action();
  };

  const [first] = moves;
  if (!first?.to) return null;
  const { x, y } = cornerOf(first.to, bottom);
  return (
    <div class="layer promotion" onPointerDown={press}>
      <button type="button" class="layer" aria-label="Cancel the promotion" onClick={click(onClose)} />
      <fieldset ref={column} class={y ? "low" : "high"} style={{ left: `${12.5 * x}%` }} aria-label="Promote to">
        {Object.entries(promotionNames).map(([type, name]) => (
          <button type="button" key={type} aria-label={name} title={name} onClick={click(choose(type))}>
            <Piece color={moverOf(first)} type={type} />
          </button>
        ))}
      </fieldset>
    </div>
  );
}

const bare = (text: string) => text.replaceAll("0", "O").replace(/[^\w]|x/g, "");

/** Matches typed text against the legal moves. Case matters only where it must: bc4 or Bc4. */
function typedMove(legal: Step[], text: string) {
  const wanted = bare(text);
  const loose = legal.filter(({ san, uci }) => [bare(san).toLowerCase(), uci].includes(wanted.toLowerCase()));
  return loose.length === 1 ? loose[0] : loose.find(({ san }) => bare(san) === wanted);
}

/** A field for typing moves, seen only while it has the focus. */
export function MoveEntry({ legal, onMove }: { legal: Step[]; onMove: (step: Step) => void }) {
  const field = useRef<HTMLInputElement>(null);
  useKeys({ m: () => field.current?.focus({ preventScroll: true }) });
  return (
    <input
      ref={field}
      class="move-entry"
      aria-label="Type a move"
      placeholder="Type a move, such as Nf3"
      autocomplete="off"
      spellcheck={false}
      onKeyDown={({ key, currentTarget: input }) => {
        if (key === "Escape") input.blur();
        if (key !== "Enter" || !input.value) return;
        const move = typedMove(legal, input.value);
        if (move) onMove(move);
        else notify(`“${input.value}” is not a move that you can play now.`);
        input.value = "";
      }}
    />
  );
}
