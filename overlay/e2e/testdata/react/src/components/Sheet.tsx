import { useEffect, useRef } from "react";

/** A dialog as component libraries make them: it keeps the focus, and closes on Escape or a press outside. */
export function Sheet({ onClose }: { onClose: () => void }) {
  const panel = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const isInside = (node: EventTarget | null) => panel.current?.contains(node as Node);
    const focus = () => panel.current?.querySelector("input")?.focus();
    const listening = new AbortController();
    const { signal } = listening;
    document.addEventListener("focusin", (event) => isInside(event.target) || focus(), { signal });
    document.addEventListener("focusout", (event) => !event.relatedTarget || isInside(event.relatedTarget) || focus(), { signal });
    document.addEventListener("pointerdown", (event) => isInside(event.target) || onClose(), { signal });
    document.addEventListener("keydown", (event) => event.key === "Escape" && onClose(), { signal, capture: true });
    document.body.style.pointerEvents = "none";
    focus();
    return () => {
      listening.abort();
      document.body.style.pointerEvents = "";
    };
  }, [onClose]);

  return (
    <div className="pointer-events-auto fixed inset-0 grid place-items-center bg-black/40">
      <div id="sheet" ref={panel} role="dialog" aria-modal="true" className="flex w-96 flex-col gap-4 rounded-2xl bg-card p-8">
        <h2 className="text-xl font-semibold">Walk with us</h2>
        <input aria-label="Email" className="rounded-lg border border-border px-3 py-2" />
      </div>
    </div>
  );
}
