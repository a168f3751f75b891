// What is drawn over the page during a gesture.

import { cover, h } from "../core/dom";
import { across, type Axis, boxOf, middle, type Point, span, union } from "./geometry";

export function mark(look: "band" | "guide" | "ruler" | "insertion" | "container" | "origin", box: DOMRect): HTMLElement {
  const element = h("div", { class: `mark ${look}` });
  element.classList.toggle("upright", box.height > box.width);
  cover(element, box);
  return element;
}

/** The room that a label needs from the viewport's edges. */
const margin = { x: 56, y: 14 };

/** A value, centred on a point or as near to it as the viewport allows. */
export function label(look: "spacing" | "size" | "notice", at: Point, text: string, note?: string): HTMLElement {
  const element = h("div", { class: `tag value ${look}` }, text, note && h("span", { class: "note" }, note));
  element.style.left = `${Math.min(Math.max(at.x, margin.x), innerWidth - margin.x)}px`;
  element.style.top = `${Math.min(Math.max(at.y, margin.y), innerHeight - margin.y)}px`;
  return element;
}

export function below(box: DOMRect): Point {
  return { x: middle(box).x, y: box.bottom + 18 };
}

/** A line through two elements that line up at a place along an axis. */
export function alignment(axis: Axis, at: number, a: Element, b: Element): HTMLElement {
  return mark("guide", span(axis, at, at, union(boxOf(a), boxOf(b))));
}

/** A line with end stops just outside a rectangle, that shows its length along an axis. */
export function ruler(axis: Axis, box: DOMRect): HTMLElement {
  const at = box[across[axis]] - 6;
  return mark("ruler", span(across[axis], at, at, box));
}
