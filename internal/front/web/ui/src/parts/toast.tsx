import { useLayoutEffect, useState } from "preact/hooks";
import { messageOf } from "../api";

interface Notice {
  text: string;
  undo?: () => void;
  action: string;
}

const channel = new EventTarget();

export function notify(text: string, undo?: () => void, action = "Undo") {
  channel.dispatchEvent(new CustomEvent<Notice>("notice", { detail: { text, undo, action } }));
}

export const report = (error: unknown) => notify(messageOf(error));

/** Shows the newest notice for long enough to read it. */
export function Toast() {
  const [notice, setNotice] = useState<Notice>();
  useLayoutEffect(() => {
    let timer: number | undefined;
    const show = (event: Event) => {
      const { detail } = event as CustomEvent<Notice>;
      setNotice(detail);
      clearTimeout(timer);
      timer = setTimeout(() => setNotice(undefined), (detail.undo ? 15_000 : 2500) + 60 * detail.text.length);
    };
    channel.addEventListener("notice", show);
    return () => channel.removeEventListener("notice", show);
  }, []);

  function undo() {
    setNotice(undefined);
    notice?.undo?.();
  }

  return (
    <div role="status">
      {notice && (
        <div class="toast">
          <p>{notice.text}</p>
          {notice.undo && (
            <button type="button" onClick={undo}>
              {notice.action}
            </button>
          )}
        </div>
      )}
    </div>
  );
}
