// The forms that edit what is written about a move or a game.
import { useState } from "preact/hooks";
import type { Game, GameNode } from "../api";
import { commandsOf, labelOf, proseOf, tagOf } from "../game";
import { Button, Choice, Dialog } from "../parts/controls";
import { moveMarks, positionMarks, resultText } from "../parts/moves";

interface FormProps<T> {
  onSave: (fields: T) => void;
  onClose: () => void;
}

function Actions({ onSave, onClose }: { onSave: () => void; onClose: () => void }) {
  return (
    <div class="actions">
      <Button kind="outline" onClick={onClose}>
        Cancel
      </Button>
      <Button kind="primary" onClick={onSave}>
        Save
      </Button>
    </div>
  );
}

const isReview = (comment: string) => comment.includes("[%fram");
const ownText = (comments: string[] = []) => proseOf(comments.filter((comment) => !isReview(comment)));

/** Replaces what people wrote. Commands such as the clock, and the review's own comments, stay. */
function rewritten(comments: string[] = [], text: string) {
  if (text === ownText(comments)) return comments;
  const commands = commandsOf(comments.filter((comment) => !isReview(comment)));
  return [commands, text.trim(), ...comments.filter(isReview)].filter(Boolean);
}

const commentLabels = { before: "Before the move", comments: "Comment", trailing: "After the variation" };
type CommentField = keyof typeof commentLabels;

const glyphGroups: [legend: string, marks: Record<number, string>][] = [
  ["Move", Object.fromEntries([3, 1, 5, 6, 2, 4].map((nag) => [nag, moveMarks[nag] ?? ""]))],
  ["Position", positionMarks],
];

export function Annotate({ node, onSave, onClose }: FormProps<Partial<GameNode>> & { node: GameNode }) {
  const fields = (Object.keys(commentLabels) as CommentField[]).filter((f) => f === "comments" || ownText(node[f]));
  const [texts, setTexts] = useState(Object.fromEntries(fields.map((field) => [field, ownText(node[field])])));
  const [nags, setNags] = useState(node.nags ?? []);
  function save() {
    const comments = fields.map((field) => [field, rewritten(node[field], texts[field] ?? "")]);
    onSave({ ...Object.fromEntries(comments), nags: nags.toSorted((a, b) => a - b) });
  }
  return (
    <Dialog title={node.san ? `Annotate ${labelOf(node)}` : "Annotate the start"} onClose={onClose}>
      {fields.map((field) => (
        <label key={field} class="field">
          {commentLabels[field]}
          <textarea
            class="prose"
            autofocus={field === "comments"}
            maxLength={20_000}
            value={texts[field]}
            onInput={(event) => setTexts({ ...texts, [field]: event.currentTarget.value })}
          />
        </label>
      ))}
      {node.san &&
        glyphGroups.map(([legend, marks]) => (
          <Choice<number>
            key={legend}
            legend={legend}
            value={nags.find((nag) => nag in marks) ?? 0}
            onChange={(chosen) => setNags([...nags.filter((nag) => !(nag in marks)), chosen].filter(Boolean))}
            options={[
              [0, "None"],
              ...Object.entries(marks).map(([nag, mark]): [number, string] => [Number(nag), mark]),
            ]}
          />
        ))}
      <Actions onSave={save} onClose={onClose} />
    </Dialog>
  );
}

export function Details({ game, onSave, onClose }: FormProps<Record<string, string>> & { game: Game }) {
  const [changes, setChanges] = useState<Record<string, string>>({});
  const shown = (name: string) => changes[name] ?? tagOf(game, name);
  const set = (name: string, value: string) => setChanges({ ...changes, [name]: value });
  return (
    <Dialog title="Game details" onClose={onClose}>
      {["White", "Black", "Event", "Date"].map((name) => (
        <label key={name} class="field">
          {name}
          <input
            type="text"
            maxLength={255}
            placeholder={name === "Date" ? "YYYY.MM.DD" : undefined}
            value={shown(name)}
            onInput={(event) => set(name, event.currentTarget.value)}
          />
        </label>
      ))}
      <Choice
        legend="Result"
        value={shown("Result") || "*"}
        onChange={(result) => set("Result", result)}
        options={["1-0", "1/2-1/2", "0-1", "*"].map((result) => [result, result === "*" ? "None" : resultText(result)])}
      />
      <Actions onSave={() => onSave(changes)} onClose={onClose} />
    </Dialog>
  );
}
