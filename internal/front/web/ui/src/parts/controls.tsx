import { CircleAlert, Ellipsis, type IconNode, X } from "lucide";
import { type ComponentChildren, h } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useWindowEvent } from "../hooks";

export const classes = (...names: (string | false | null | undefined)[]) => names.filter(Boolean).join(" ");

export function Icon({ icon }: { icon: IconNode }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      {icon.map(([tag, attributes]) => h(tag, attributes))}
    </svg>
  );
}

interface ButtonProps {
  icon?: IconNode;
  /** Names a button that shows only its icon. */
  label?: string;
  kind?: "primary" | "outline";
  disabled?: boolean;
  onClick: () => void;
  children?: ComponentChildren;
}

let lastPressed: EventTarget | null;

export function Button({ icon, label, kind, disabled, onClick, children }: ButtonProps) {
  const style = classes("button", kind, !children && "icon-only");
  // The second half of a double click must not press a button that the first half brought under the pointer.
  function press({ detail, currentTarget }: MouseEvent) {
    if (detail > 1 && currentTarget !== lastPressed) return;
    lastPressed = currentTarget;
    onClick();
  }
  return (
    <button type="button" class={style} title={label} aria-label={label} disabled={disabled} onClick={press}>
      {icon && <Icon icon={icon} />}
      {children}
    </button>
  );
}

interface ChoiceProps<T> {
  value: T;
  onChange: (value: T) => void;
}

export function Tabs<T extends string>(props: ChoiceProps<T> & { kind: string; options: Record<T, string> }) {
  return (
    <nav class={props.kind} aria-label={props.kind}>
      {(Object.keys(props.options) as T[]).map((key) => (
        <button type="button" key={key} aria-current={key === props.value} onClick={() => props.onChange(key)}>
          {props.options[key]}
        </button>
      ))}
    </nav>
  );
}

export function Choice<T>(props: ChoiceProps<T> & { legend: string; options: [T, ComponentChildren][] }) {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend>{props.legend}</legend>
      <div>
        {props.options.map(([value, text]) => (
          <label key={String(value)}>
            <input type="radio" name={name} checked={value === props.value} onChange={() => props.onChange(value)} />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Switch({ value, onChange, children }: ChoiceProps<boolean> & { children: ComponentChildren }) {
  return (
    <label class="switch">
      <input type="checkbox" checked={value} onChange={() => onChange(!value)} />
      {children}
    </label>
  );
}

export function Problem({ text, action, onAction }: { text: string; action?: string; onAction?: () => void }) {
  return (
    <div class="problem" role="alert">
      <Icon icon={CircleAlert} />
      <p>{text}</p>
      {onAction && (
        <Button kind="outline" onClick={onAction}>
          {action ?? "Try again"}
        </Button>
      )}
    </div>
  );
}

export function Dialog(props: { title: string; onClose: () => void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    // Removing a dialog, unlike closing it, does not hand the focus back.
    return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus({ preventScroll: true }));
  }, []);
  return (
    <dialog ref={dialog} aria-label={props.title} onClose={props.onClose}>
      <header>
        <h2>{props.title}</h2>
        <Button icon={X} label="Close" onClick={props.onClose} />
      </header>
      {props.children}
    </dialog>
  );
}

/** A button that opens a list of further buttons. */
export function Menu({ children }: { children: ComponentChildren }) {
  const [open, setOpen] = useState(false);
  const anchor = useRef<HTMLDivElement>(null);
  useWindowEvent("click", (event) => {
    if (!anchor.current?.firstChild?.contains(event.target as Node)) setOpen(false);
  });
  useWindowEvent("keydown", (event) => event.key === "Escape" && setOpen(false));
  return (
    <div class="menu" ref={anchor}>
      <Button icon={Ellipsis} label="More" onClick={() => setOpen(!open)} />
      {open && <div class="items">{children}</div>}
    </div>
  );
}
