import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../api";

interface Notice {
  text: string;
  undo?: () => void;
}

const channel = new EventTarget();

export function notify(text: string, undo?: () => void) {
  channel.dispatchEvent(new CustomEvent<Notice>("notice", { detail: { text, undo } }));
}

export const report = (error: unknown) => notify(messageOf(error));

/** Shows the newest notice for long enough to read it. */
export function Toast() {
  const [notice, setNotice] = useState<Notice>();
  useEffect(() => {
    let timer: number | undefined;
    const show = (event: Event) => {
      const { detail } = event as CustomEvent<Notice>;
      setNotice(detail);
      clearTimeout(timer);
      timer = setTimeout(() => setNotice(undefined), (detail.undo ? 5000 : 1500) + 60 * detail.text.length);
    };
    channel.addEventListener("notice", show);
    return () => channel.removeEventListener("notice", show);
  }, []);

  function undo() {
    notice?.undo?.();
    setNotice(undefined);
  }

  return (
    <div role="status">
      {notice && (
        <div class="toast">
          <p>{notice.text}</p>
          {notice.undo && (
            <button type="button" onClick={undo}>
              Undo
            </button>
          )}
        </div>
      )}
    </div>
  );
}
