import type { Overlay } from "../core/overlay";
import type { InkPoint } from "../protocol";
import { scrollerOf } from "../ui/picker";
import type { Pad } from "./pad";
import type { Paper } from "./paper";
import type { Trail } from "./trail";

/** For this long after a stylus was on the screen or over it, a touch is the hand that holds it. */
const palmTime = 600;

/** Ink that is smaller than this, with no other ink, was a click. */
const speck = 4;

function pointOf({ clientX, clientY, timeStamp }: PointerEvent): InkPoint {
  return [clientX, clientY, timeStamp];
}

/** Turns a mouse, a finger or a stylus into trails, one at a time. Two fingers scroll. It returns what gives up the stroke that is being made. */
export function installNib(overlay: Overlay, pad: Pad, paper: Paper): () => void {
  const { shield } = overlay;
  let held: { press: PointerEvent; trail: Trail; room: number } | undefined;
  let stylusSeen = -Infinity;
  /** The last event of each finger that is down. Once there were two, they scroll until all have left. */
  const fingers = new Map<number, PointerEvent>();
  let scrollsAt: Element | undefined;

  const lift = (keep: boolean): void => {
    if (!held) return;
    const { trail } = held;
    const { width, height } = trail.bounds;
    held = undefined;
    pad.end(keep && (pad.trails.length > 0 || Math.max(width, height) >= speck) ? paper.finish(trail) : undefined);
  };
  const isOurs = (event: Event): boolean => overlay.mode === "pen" && event.composedPath()[0] === shield;
  const follows = (event: PointerEvent): boolean => {
    if (event.pointerType === "pen") stylusSeen = event.timeStamp;
    return event.pointerId === held?.press.pointerId;
  };

  const scroll = (event: PointerEvent): void => {
    const last = fingers.get(event.pointerId);
    if (!last) return;
    fingers.set(event.pointerId, event);
    if (!scrollsAt) return;
    const [deltaX, deltaY] = [(last.clientX - event.clientX) / fingers.size, (last.clientY - event.clientY) / fingers.size];
    (scrollerOf(scrollsAt, { deltaX, deltaY }) ?? window).scrollBy({ left: deltaX, top: deltaY, behavior: "instant" });
  };
  const release = (event: PointerEvent, keep: boolean): boolean => {
    fingers.delete(event.pointerId);
    if (fingers.size === 0) scrollsAt = undefined;
    if (follows(event)) lift(keep);
    return false;
  };

  overlay.input.claim({
    pointerdown(event) {
      if (!isOurs(event)) return false;
      follows(event);
      // The palm often lands first.
      if (event.pointerType === "pen") {
        if (held?.press.pointerType === "touch") lift(false);
        fingers.clear();
        scrollsAt = undefined;
      } else if (event.pointerType === "touch") {
        if (event.timeStamp - stylusSeen < palmTime || (held && held.press.pointerType !== "touch")) return true;
        if (event.isPrimary) fingers.clear();
        fingers.set(event.pointerId, event);
        scrollsAt = fingers.size > 1 ? (overlay.elementAt(event.clientX, event.clientY) ?? document.body) : undefined;
        if (scrollsAt) lift(false);
      }
      if (held || scrollsAt || event.button !== 0) return true;
      if (pad.room === 0) {
        pad.hold("The drawing is as large as one can be. Send it, or take strokes back.");
        return true;
      }
      pad.begin();
      held = { press: event, trail: paper.start(pointOf(event)), room: pad.room };
      shield.setPointerCapture(event.pointerId);
      return true;
    },
    pointermove(event) {
      scroll(event);
      if (!follows(event) || !held) return false;
      // There are no coalesced events outside a secure context.
      const events = event.getCoalescedEvents?.() ?? [];
      if (event.buttons === 0) lift(true);
      else held.trail.extend((events.length > 0 ? events : [event]).slice(0, held.room - held.trail.length).map(pointOf));
      return true;
    },
    pointerup: (event) => release(event, true),
    pointercancel: (event) => release(event, false),
    click: isOurs,
    // A long press would open it under the pen.
    contextmenu(event) {
      if (held) event.preventDefault();
      return held !== undefined;
    },
  });
  return () => lift(false);
}
