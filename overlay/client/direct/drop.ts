// Where dragged elements would land.

import { ancestorsOf, instancesOf } from "../core/describe";
import { isContent } from "../core/dom";
import { stampAttribute } from "../protocol";
import { across, between, boxOf, contentBoxOf, distance, far, flowOf, inset, middle, near, overlap, type Point, span } from "./geometry";

export interface Drop {
  place: "before" | "after" | "into";
  other: Element;
}

/** How far the pointer may stray from the elements' own container, and how far it must enter another. */
const slack = 16;

const containerTags = "div, section, main, article, aside, header, footer, nav, form, fieldset, figure, ul, ol, li, dl, tbody, td, dialog";

/** Reports whether an element is a box for others, with no text of its own. */
export function isContainer(element: Element): boolean {
  return element.matches(containerTags) && ![...element.childNodes].some((node) => node instanceof Text && node.data.trim());
}

/** Returns the container that takes an element at a point. Its own is preferred, so that a reorder does not nest by accident. */
export function containerAt(point: Point, element: Element, dragged: readonly Element[]): Element | undefined {
  const parent = element.parentElement;
  const own = boxOf(element);
  const peers = instancesOf(element).filter((other) => other.parentElement === parent);
  const takes = (container: Element): boolean => {
    if (container === parent) return true;
    if (!isContainer(container) || [...dragged, ...peers].some((other) => other.contains(container))) return false;
    if (element.hasAttribute(stampAttribute) && !container.hasAttribute(stampAttribute)) return false;
    const box = boxOf(container);
    if (container.contains(element)) return !parent || distance(point, boxOf(parent)) > slack;
    const rim = Math.min(slack, box.width / 4, box.height / 4);
    const isSibling = parent?.contains(container);
    return distance(point, inset(box, () => rim)) === 0 && (!isSibling || box.width * box.height > own.width * own.height);
  };
  const hit = document.elementsFromPoint(point.x, point.y).find(isContent);
  const found = hit && [hit, ...ancestorsOf(hit)].find(takes);
  return found ?? (parent && distance(point, boxOf(parent)) <= slack ? parent : undefined);
}

export function dropIn(container: Element, point: Point, dragged: readonly Element[]): Drop {
  const { children, axis, sign } = flowOf(container);
  const away = (child: Element): number => distance(point, boxOf(child));
  const [other] = children.toSorted((a, b) => away(a) - away(b));
  if (!other) return { place: "into", other: container };
  const isPast = (point[axis] - middle(boxOf(other))[axis]) * sign > 0;
  return { place: isPast && !dragged.includes(other) ? "after" : "before", other };
}

/** Reports whether a drop leaves everything where it is. */
export function changesNothing({ place, other }: Drop, dragged: readonly Element[]): boolean {
  if (dragged.includes(other)) return true;
  if (place === "into" || !other.parentElement) return false;
  const { children } = flowOf(other.parentElement);
  const first = children.indexOf(other) + (place === "after" ? 1 : -dragged.length);
  return dragged.every((element, index) => children[first + index] === element);
}

/** Returns the line that shows a drop: midway to the neighbour, or else just outside the edge. */
export function lineOf({ place, other }: Drop): DOMRect {
  if (place === "into" || !other.parentElement) {
    const box = contentBoxOf(other);
    return span("y", box.y, box.y, box);
  }
  const { children, axis, sign } = flowOf(other.parentElement);
  const step = place === "after" ? 1 : -1;
  const box = boxOf(other);
  const neighbour = children[children.indexOf(other) + step];
  const isBeside = neighbour && overlap(box, boxOf(neighbour), across[axis]);
  const at = isBeside ? middle(between(box, boxOf(neighbour), axis))[axis] : box[(step * sign > 0 ? far : near)[axis]] + step * sign * 3;
  return span(axis, at, at, box);
}
