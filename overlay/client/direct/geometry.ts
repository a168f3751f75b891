// Directions here are those of the screen. Only `Flow.sign` knows of right-to-left text and reversed flex.

import { childrenOf } from "../core/dom";

export type Axis = "x" | "y";
export type Point = Record<Axis, number>;

export const axes = ["x", "y"] as const;
export const across = { x: "y", y: "x" } as const;
export const extent = { x: "width", y: "height" } as const;
export const near = { x: "left", y: "top" } as const;
export const far = { x: "right", y: "bottom" } as const;

/** In the order of CSS shorthands. */
export const sides = ["top", "right", "bottom", "left"] as const;
export type Side = (typeof sides)[number];

export const opposite = { top: "bottom", right: "left", bottom: "top", left: "right" } as const;
export const axisOf = { top: "y", right: "x", bottom: "y", left: "x" } as const;
export const outward = { top: -1, right: 1, bottom: 1, left: -1 } as const;

export function boxOf(element: Element): DOMRect {
  return element.getBoundingClientRect();
}

/** Reads a computed length. A keyword such as `normal` is 0. */
export function pixels(element: Element, property: string): number {
  return Number.parseFloat(getComputedStyle(element).getPropertyValue(property)) || 0;
}

export function middle(box: DOMRect): Point {
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Returns the rectangle between two places along an axis, which is as wide as `beside` across it. */
export function span(axis: Axis, from: number, to: number, beside: DOMRect): DOMRect {
  const box = DOMRect.fromRect(beside);
  box[axis] = Math.min(from, to);
  box[extent[axis]] = Math.abs(to - from);
  return box;
}

export function union(a: DOMRect, b: DOMRect): DOMRect {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return new DOMRect(x, y, Math.max(a.right, b.right) - x, Math.max(a.bottom, b.bottom) - y);
}

export function inset(box: DOMRect, by: (side: Side) => number): DOMRect {
  return new DOMRect(box.x + by("left"), box.y + by("top"), box.width - by("left") - by("right"), box.height - by("top") - by("bottom"));
}

export function paddingBoxOf(element: Element): DOMRect {
  return inset(boxOf(element), (side) => pixels(element, `border-${side}-width`));
}

export function contentBoxOf(element: Element): DOMRect {
  return inset(paddingBoxOf(element), (side) => pixels(element, `padding-${side}`));
}

/** Returns how far a point is from a rectangle, which is 0 inside it. */
export function distance(point: Point, box: DOMRect): number {
  return Math.hypot(...axes.map((axis) => Math.max(box[near[axis]] - point[axis], point[axis] - box[far[axis]], 0)));
}

/** Reports whether two rectangles share a stretch of an axis. */
export function overlap(a: DOMRect, b: DOMRect, axis: Axis): boolean {
  return Math.min(a[far[axis]], b[far[axis]]) - Math.max(a[axis], b[axis]) > 0.5;
}

export function isOutOfFlow(element: Element): boolean {
  return ["absolute", "fixed"].includes(getComputedStyle(element).position);
}

/** Returns the other children of an element's parent that take up room. */
export function siblingsOf(element: Element): Element[] {
  return childrenOf(element.parentElement).filter((other) => other !== element && other.getClientRects().length > 0);
}

/** How a container lays its children out. */
export interface Flow {
  /** Those that are in the flow, in the document's order. */
  children: Element[];
  axis: Axis;
  /** 1 when later children lie further right or down, and -1 when they lie the other way. */
  sign: number;
  /** True for flex and grid containers. */
  arranges: boolean;
  wraps: boolean;
}

export function flowOf(container: Element): Flow {
  const style = getComputedStyle(container);
  const children = childrenOf(container).filter((child) => child.getClientRects().length > 0 && !isOutOfFlow(child));
  const boxes = children.map(boxOf);
  const [first, second] = boxes;
  const isFlex = style.display.endsWith("flex");
  const isRow = isFlex ? style.flexDirection.startsWith("row") : first && second && overlap(first, second, "y") && !overlap(first, second, "x");
  const axis = isRow ? "x" : "y";
  const reversed = (isFlex && style.flexDirection.endsWith("reverse")) !== (axis === "x" && style.direction === "rtl");
  return {
    children,
    axis,
    sign: reversed ? -1 : 1,
    arranges: isFlex || style.display.endsWith("grid"),
    wraps: first !== undefined && boxes.slice(1).some((box) => overlap(first, box, axis) && !overlap(first, box, across[axis])),
  };
}

/** Returns the room between two rectangles along an axis. */
export function between(a: DOMRect, b: DOMRect, axis: Axis): DOMRect {
  const [first, second] = a[axis] <= b[axis] ? [a, b] : [b, a];
  return span(axis, Math.min(first[far[axis]], second[axis]), second[axis], union(a, b));
}

/** Returns each item with the one after it. */
export function pairs<T>(items: readonly T[]): [T, T][] {
  return items.slice(1).map((item, index) => [items[index] as T, item]);
}

/** Returns the elements that no other of them holds, in the document's order. */
export function outermost(elements: readonly Element[]): Element[] {
  return elements
    .filter((element) => !elements.some((other) => other !== element && other.contains(element)))
    .toSorted((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
}
