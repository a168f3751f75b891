import type { Point } from "./geometry";
import { Scrollers } from "./scroll";
import { Session } from "./session";
import type { Studio } from "./studio";
import { modifiersOf, type Motion, type Tool } from "./tool";

export interface Drag {
  tool: Tool;
  /** The element that is held. It is selected when the drag starts, unless it is already. */
  element: Element;
  cursor: string;
  /** How far the pointer must go before a press is a drag. */
  threshold: number;
}

/** Follows a press, which becomes a gesture once it moves. */
export function trackPress(studio: Studio, press: PointerEvent, drag: Drag): void {
  if (press.button !== 0 || !press.isPrimary) return;
  const { overlay } = studio;
  const scrollers = new Scrollers(drag.element);
  const from = { x: press.clientX, y: press.clientY };
  const scrollOrigin = scrollers.position;
  let pointer: Point = from;
  let modifiers = modifiersOf(press);
  let session: Session<Motion> | undefined;
  let frame = 0;

  const travel = (): Point => {
    const scrolled = scrollers.position;
    return { x: pointer.x - from.x + scrolled.x - scrollOrigin.x, y: pointer.y - from.y + scrolled.y - scrollOrigin.y };
  };
  const update = (): void => {
    const before = scrollers.position;
    session?.update({ by: travel(), pointer, ...modifiers });
    // A preview that shortens the page scrolls it. Counting that as travel would shorten it further.
    const after = scrollers.position;
    scrollOrigin.x += after.x - before.x;
    scrollOrigin.y += after.y - before.y;
  };
  const followScrolling = (seen: Point): void => {
    frame = requestAnimationFrame(() => {
      scrollers.follow(pointer);
      const { x, y } = scrollers.position;
      if (x !== seen.x || y !== seen.y) update();
      followScrolling(scrollers.position);
    });
  };
  const start = (): void => {
    if (!overlay.selection.elements.includes(drag.element)) overlay.selection.set([drag.element]);
    session = new Session(studio, drag.tool, drag.element);
    overlay.shield.setPointerCapture(press.pointerId);
    overlay.shield.style.cursor = drag.cursor;
    followScrolling(scrollers.position);
  };
  const end = (how: "commit" | "cancel"): boolean => {
    stop();
    cancelAnimationFrame(frame);
    overlay.shield.style.cursor = "";
    session?.[how]();
    return false;
  };
  const onKey = (event: KeyboardEvent): boolean => {
    if (!session) return false;
    event.preventDefault();
    modifiers = modifiersOf(event);
    // The press is followed to its end, so that letting go is not taken for a click.
    if (event.key === "Escape") session.cancel();
    else update();
    return true;
  };

  const stop = overlay.input.claim({
    pointermove(event) {
      if (event.pointerId !== press.pointerId) return false;
      if (event.buttons === 0) return end("cancel");
      pointer = { x: event.clientX, y: event.clientY };
      modifiers = modifiersOf(event);
      const by = travel();
      if (!session && Math.hypot(by.x, by.y) >= drag.threshold) start();
      update();
      return session !== undefined;
    },
    pointerup: (event) => event.pointerId === press.pointerId && end("commit"),
    pointercancel: (event) => event.pointerId === press.pointerId && end("cancel"),
    keydown: onKey,
    keyup: onKey,
  });
}
