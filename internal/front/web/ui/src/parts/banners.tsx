// What the user must see whatever the page shows.
import { X } from "lucide";
import { cancelReviews, resumeReviews, reviews } from "../coach/reviewer";
import { download, pgnType } from "../files";
import { exportGames, unsaved, unsavedGames } from "../library/store";
import { Button, Problem } from "./controls";
import { report } from "./toast";

export function StorageWarning() {
  const fault = unsaved.use();
  if (!fault) return null;
  const advice =
    "Your latest changes are still open here, but not stored. Delete some games to make room, or download them.";
  const save = () =>
    exportGames(unsavedGames().map(({ id }) => id)).then((texts) => download("unsaved.pgn", pgnType, texts), report);
  return <Problem text={`${fault} ${advice}`} action="Download" onAction={save} />;
}

export function ReviewProgress() {
  const { queue, done, progress, halt } = reviews.use();
  if (!queue.length) return null;
  if (halt) {
    return (
      <aside class="halted" aria-label="Reviews">
        <Problem text={`The review is waiting. ${halt}`} onAction={resumeReviews} />
        <Button icon={X} label="Stop reviewing" onClick={() => cancelReviews(queue)} />
      </aside>
    );
  }
  const total = done + queue.length;
  return (
    <aside class="reviewing" aria-label="Reviews">
      <progress aria-label={`Reviewing game ${done + 1} of ${total}`} value={(done + progress) / total} />
    </aside>
  );
}

/** How far the reviews have come, for the pages that have room to say. */
export function ReviewStatus() {
  const { queue, done, progress, halt } = reviews.use();
  if (!queue.length || halt) return null;
  return (
    <section class="sheet-card batch">
      <span>
        Reviewing {done + 1} of {done + queue.length}
      </span>
      <progress aria-label="This game" value={progress} />
      <Button kind="outline" onClick={() => cancelReviews(queue)}>
        Stop
      </Button>
    </section>
  );
}
