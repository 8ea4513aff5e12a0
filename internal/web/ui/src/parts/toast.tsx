import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../api";

const channel = new EventTarget();

export const notify = (text: string) => channel.dispatchEvent(new CustomEvent("text", { detail: text }));
export const report = (error: unknown) => notify(messageOf(error));

/** Shows the newest notice for long enough to read it. */
export function Toast() {
  const [text, setText] = useState("");
  useEffect(() => {
    let timer: number | undefined;
    const show = (event: Event) => {
      const { detail } = event as CustomEvent<string>;
      setText(detail);
      clearTimeout(timer);
      timer = setTimeout(() => setText(""), 1500 + 60 * detail.length);
    };
    channel.addEventListener("text", show);
    return () => channel.removeEventListener("text", show);
  }, []);
  return <div role="status">{text && <p class="toast">{text}</p>}</div>;
}
