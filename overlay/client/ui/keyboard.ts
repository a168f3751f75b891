import { childrenOf } from "../core/dom";
import { isTyping } from "../core/input";
import type { Overlay } from "../core/overlay";
import type { Desk } from "../work/desk";
import type { Composer } from "./composer";
import type { Dock } from "./dock";
import type { Picker } from "./picker";

function shownChildren(element: Element | null): Element[] {
  return childrenOf(element).flatMap((child) => (child.getClientRects().length > 0 ? [child] : shownChildren(child)));
}

function sibling(element: Element, step: number): Element | undefined {
  const siblings = shownChildren(element.parentElement);
  return siblings[siblings.indexOf(element) + step];
}

const walks: Record<string, (from: Element) => Element | null | undefined> = {
  ArrowUp: (from) => (from === document.body ? undefined : from.parentElement),
  ArrowDown: (from) => (from instanceof SVGElement ? undefined : shownChildren(from)[0]),
  ArrowLeft: (from) => sibling(from, -1),
  ArrowRight: (from) => sibling(from, 1),
};

export async function undoLast(overlay: Overlay, desk: Desk): Promise<void> {
  overlay.announce((await desk.undoLast()) ? "Undone" : "Nothing was undone");
}

interface Parts {
  overlay: Overlay;
  desk: Desk;
  picker: Picker;
  composer: Composer;
  dock: Dock;
}

/** Installs the shortcuts, and gives the focus back to the page when the overlay is done with it. */
export function installKeyboard({ overlay, desk, picker, composer, dock }: Parts): void {
  const { selection, surface } = overlay;
  let pageFocus: EventTarget | null = null;

  const focusedInPage = (): Element | undefined => {
    const focused = document.activeElement;
    return focused && focused !== document.body && focused !== surface.host ? focused : undefined;
  };

  const walk = (step: (from: Element) => Element | null | undefined, extend: boolean): void => {
    const from = selection.elements.at(-1);
    const to = from ? step(from) : (picker.hovered ?? focusedInPage() ?? overlay.elementAt(innerWidth / 2, innerHeight / 2) ?? document.body);
    if (!to) return;
    picker.rest();
    to.scrollIntoView({ block: "nearest", inline: "nearest" });
    selection.set([...(extend ? selection.elements.filter((other) => other !== to) : []), to]);
  };

  const stepBack = (): void => {
    if (selection.elements.length > 0) selection.set([]);
    else if (overlay.mode === "pick" && dock.expanded) dock.browse();
    else overlay.setMode("closed");
  };

  const actionOf = (event: KeyboardEvent): (() => unknown) | undefined => {
    const command = event.ctrlKey || event.metaKey;
    // By its code, since with Option the key is ß on a Mac.
    if (event.code === "KeyS" && event.altKey && !command && !event.shiftKey) return () => overlay.setMode(overlay.mode === "pick" ? "closed" : "pick");
    if (overlay.mode === "closed") return undefined;
    const picking = overlay.mode === "pick";
    const inField = isTyping(event) && !composer.isUntouched(event);
    const step = walks[event.key];
    const focused = focusedInPage();
    if (event.key === "Escape" && (picking || !focused)) return stepBack;
    if (event.key.toLowerCase() === "z" && command && !event.shiftKey && !inField) return () => undoLast(overlay, desk);
    if (picking && step && event.altKey && (!inField || focused)) return () => walk(step, event.shiftKey);
    if (picking && event.key === "Enter" && focused) return () => (event.shiftKey ? selection.toggle(focused) : selection.set([focused]));
    return undefined;
  };

  overlay.input.claim({
    keydown: (event) => {
      const action = overlay.busy || event.isComposing ? undefined : actionOf(event);
      if (!action) return false;
      event.preventDefault(); // or Escape would close a modal dialog
      action();
      return true;
    },
    focusout: (event) => {
      if (event.relatedTarget === surface.host) pageFocus = event.target;
      return false;
    },
  });

  selection.changed.on(() => {
    if (selection.elements.length > 0 || focusedInPage() || dock.hasFocus) return;
    if (pageFocus instanceof HTMLElement) pageFocus.focus({ preventScroll: true });
    pageFocus = null;
  });
}
