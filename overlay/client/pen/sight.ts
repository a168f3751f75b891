// What can be seen of the page. Hit-testing every element would take too long on a large one, so
// clipping is worked out from styles, and the browser is only asked which of two layers is on top.

import { intersection, isPainted, treeOf } from "../check/boxes";
import { alphaOf } from "../core/color";
import { topDialog } from "../core/surface";
import { boxOf, middle } from "../direct/geometry";

/** The share of an element that must lie under another for it to be hidden. */
const hidden = 0.9;

const everywhere = new DOMRect(-1e7, -1e7, 2e7, 2e7);

function remembered<V>(compute: (element: Element) => V): (element: Element) => V {
  const known = new Map<Element, V>();
  return (element) => {
    if (!known.has(element)) known.set(element, compute(element));
    return known.get(element) as V;
  };
}

/** Returns the modal dialog, which hides all that is behind it, or else the body. */
function stage(): Element {
  const isShown = (dialog: Element): boolean => isPainted(dialog) && Boolean(intersection(boxOf(dialog), new DOMRect(0, 0, innerWidth, innerHeight)));
  return topDialog() ?? [...document.querySelectorAll("[aria-modal=true]")].findLast(isShown) ?? document.body;
}

function isRoot(element: Element | null): element is null {
  return !element || element === document.body || element === document.documentElement;
}

/** Returns what finds the rectangle that an element's ancestors clip it to. */
function clipping(): (element: Element) => DOMRect | undefined {
  const inside = remembered((container): DOMRect | undefined => {
    const { overflowX, overflowY, display } = getComputedStyle(container);
    const around = clipOf(container);
    if (!around || display === "inline" || display === "contents" || (overflowX === "visible" && overflowY === "visible")) return around;
    const [across, down] = [overflowX, overflowY].map((overflow) => (overflow === "visible" ? everywhere : boxOf(container))) as [DOMRect, DOMRect];
    return intersection(around, { x: across.x, width: across.width, y: down.y, height: down.height });
  });
  const clipOf = (element: Element): DOMRect | undefined => {
    const { position } = getComputedStyle(element);
    const container = position === "absolute" && element instanceof HTMLElement ? element.offsetParent : element.parentElement;
    return position === "fixed" || isRoot(container) ? everywhere : inside(container);
  };
  return clipOf;
}

/** A backdrop hides the page however thin it is, but a tint on a picture does not. */
function isCover(element: Element): boolean {
  const { position, backgroundColor } = getComputedStyle(element);
  return position === "fixed" ? alphaOf(backgroundColor) > 0 : (position === "absolute" || position === "sticky") && alphaOf(backgroundColor) > 0.8;
}

function isOnTop(cover: Element, element: Element, shared: DOMRect): boolean {
  const { x, y } = middle(shared);
  const stack = document.elementsFromPoint(x, y);
  if (!stack.includes(cover)) return false;
  if (stack.includes(element)) return stack.indexOf(cover) < stack.indexOf(element);
  return Boolean(element.compareDocumentPosition(cover) & Node.DOCUMENT_POSITION_FOLLOWING);
}

/** Leaves out the elements that lie under another. */
function uncovered(shown: [Element, DOMRect][]): [Element, DOMRect][] {
  const inWindow = shown.flatMap(([element, rect]) => {
    const seen = isCover(element) && intersection(rect, new DOMRect(0, 0, innerWidth, innerHeight));
    return seen ? [{ cover: element, seen, hides: new Map<Element, boolean>() }] : [];
  });
  const layerOf: (element: Element) => Element = remembered((element) => {
    const { position, zIndex } = getComputedStyle(element);
    return position !== "static" || zIndex !== "auto" || !element.parentElement ? element : layerOf(element.parentElement);
  });
  return shown.filter(([element, rect]) => !inWindow.some(({ cover, seen, hides }) => {
    const shared = intersection(seen, rect);
    if (!shared || shared.width * shared.height < hidden * rect.width * rect.height || cover.contains(element) || element.contains(cover)) return false;
    const layer = layerOf(element);
    if (!hides.has(layer)) hides.set(layer, isOnTop(cover, element, shared));
    return hides.get(layer);
  }));
}

export interface Sight {
  /** The modal dialog or the body, and all within it, in document order. */
  elements: Element[];
  /** Those that show, each with its rectangle as it is clipped. */
  shown: Map<Element, DOMRect>;
  /** Returns what an element's ancestors clip it to. */
  clipOf: (element: Element) => DOMRect | undefined;
}

/** Looks at a rectangle of the viewport, which may reach beyond it. */
export function look(view: DOMRect): Sight {
  const elements = treeOf(stage());
  const clipOf = clipping();
  const shown = elements.flatMap((element): [Element, DOMRect][] => {
    const rect = boxOf(element);
    const clip = intersection(rect, view) && isPainted(element) && clipOf(element);
    const clipped = clip && intersection(rect, clip);
    return clipped ? [[element, clipped]] : [];
  });
  return { elements, shown: new Map(uncovered(shown)), clipOf };
}
