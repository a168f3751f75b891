// The pen. Start at pad.ts: it has the server read a survey of the ink and the page, and the courier sends the plan.

import { iconButton, setPressed } from "../core/controls";
import { icon } from "../core/icons";
import { isTyping } from "../core/input";
import { isUndo } from "../direct/nudge";
import type { Studio } from "../direct/studio";
import type { Dock } from "../ui/dock";
import { undoLast } from "../ui/keyboard";
import { canCapture, capture } from "../ui/screenshot";
import { keys } from "../ui/words";
import type { Desk } from "../work/desk";
import { Bar } from "./bar";
import { Courier } from "./courier";
import { installNib } from "./nib";
import { type Drawing, Pad } from "./pad";
import { Paper } from "./paper";
import css from "./pen.css";
import { scripting } from "./script";
import { status } from "./status";

/** Adds the pen to the overlay, and returns its part of `window.__s2c`. */
export function installPen({ overlay, outbox, tokens }: Studio, desk: Desk, dock: Dock) {
  overlay.surface.addStyles(css);
  const pad = new Pad(overlay.api);
  const paper = new Paper(overlay, pad, tokens);
  const courier = new Courier(desk, outbox);
  const dropStroke = installNib(overlay, pad, paper);

  const stepBack = (): void => {
    if (pad.phase === "drawing") dropStroke();
    else if (pad.phase === "counting" || pad.phase === "asking") pad.hold();
    else if (pad.trails.length > 0 || pad.typed) pad.clear();
    else overlay.setMode("closed");
  };
  const undo = async (): Promise<void> => {
    if (pad.phase === "drawing") dropStroke();
    else if (!pad.takeBack() && !outbox.recall()) await undoLast(overlay, desk);
  };
  const bar = new Bar(pad, paper, tokens, status(overlay, pad, courier, stepBack), () => void undo());
  const toggle = iconButton("Draw", icon("pen"), () => overlay.setMode(overlay.mode === "pen" ? "browse" : "pen"));
  toggle.setAttribute("aria-keyshortcuts", "Alt+D");
  toggle.dataset.tip += `  ${keys.alt}D`;
  dock.modes.append(toggle);
  dock.element.before(bar.element);

  /** With no screenshot, the server draws the page's boxes. */
  const send = async (drawing: Drawing): Promise<unknown> => {
    const picture = drawing.sketch.mode === "screenshot" && canCapture() ? await capture([overlay.layer], bar.element, dock.element).catch(() => undefined) : undefined;
    return courier.send(drawing, picture?.toDataURL("image/jpeg", 0.9));
  };
  pad.finished.on((drawing) => void paper.keep(drawing.trails, send(drawing)));

  const follow = (): void => {
    const isOpen = overlay.mode === "pen";
    setPressed(toggle, isOpen);
    if (bar.element.hidden !== isOpen) return;
    bar.element.hidden = !isOpen;
    overlay.shield.classList.toggle("drawing", isOpen);
    // A phone would raise its keyboard.
    if (isOpen && !matchMedia("(pointer: coarse)").matches) bar.field.focus({ preventScroll: true });
    if (isOpen) return;
    dropStroke();
    pad.hold();
    pad.forget();
  };
  overlay.changed.on(follow);
  overlay.layout.on(() => overlay.mode === "pen" && pad.check());

  const actionOf = (event: KeyboardEvent): (() => unknown) | undefined => {
    const command = event.ctrlKey || event.metaKey;
    // By its code, since with Option the key is ∂ on a Mac.
    if (event.code === "KeyD" && event.altKey && !command && !event.shiftKey) return () => overlay.setMode(overlay.mode === "pen" ? "closed" : "pen");
    const [focused] = event.composedPath();
    const isInOverlay = focused instanceof Element && focused.getRootNode() === overlay.surface.shadow;
    if (overlay.mode !== "pen" || (isInOverlay && focused !== bar.field && isTyping(event))) return undefined;
    // A key that is held down must not run on from the ink into the edits, nor say yes to a plan as it appears.
    if (event.key === "Escape") return () => event.repeat || stepBack();
    if (isUndo(event) && !(focused === bar.field && pad.typed)) return () => (event.repeat && pad.trails.length === 0) || undo();
    if (event.key === "Enter" && (!isInOverlay || !focused.matches("button:not(.swatch), a"))) return () => event.repeat || pad.proceed();
    if (event.key.length === 1 && event.key !== " " && !command) bar.field.focus({ preventScroll: true });
    return undefined;
  };
  overlay.input.claim({
    keydown(event) {
      const action = overlay.busy || event.isComposing ? undefined : actionOf(event);
      if (!action) return false;
      event.preventDefault();
      action();
      return true;
    },
  });
  return scripting(overlay, pad, paper, courier);
}
