// Elements as ink sees them, in the document's coordinates.

import { alphaOf } from "../core/color";
import { nodeOf } from "../core/describe";
import { childrenOf } from "../core/dom";
import type { Box, Ink, InkPoint, Rect, Step, Stroke } from "../protocol";

/** An outline has a point every few pixels, within limits that keep a chart or a map cheap. */
const outline = { step: 3, mostPoints: 1500, mostShapes: 200 };

export function rounded(length: number): number {
  return Math.round(length * 100) / 100;
}

export function inDocument({ x, y, width, height }: Rect): Rect {
  return { x: rounded(x + scrollX), y: rounded(y + scrollY), width: rounded(width), height: rounded(height) };
}

/** Returns what two rectangles share, if anything. */
export function intersection(a: Rect, b: Rect): DOMRect | undefined {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [width, height] = [Math.min(a.x + a.width, b.x + b.width) - x, Math.min(a.y + a.height, b.y + b.height) - y];
  return width > 0 && height > 0 ? new DOMRect(x, y, width, height) : undefined;
}

/** Returns the place in the viewport that an element's content is laid out from. */
export function originOf(element: Element): { x: number; y: number } {
  const { x, y } = element.getBoundingClientRect();
  return element === document.scrollingElement ? { x, y } : { x: x - element.scrollLeft, y: y - element.scrollTop };
}

/** Lists an element and those within it, in document order. The parts of an SVG count as the whole. */
export function treeOf(root: Element, into: Element[] = []): Element[] {
  into.push(root);
  if (root.localName !== "svg") for (const child of childrenOf(root)) treeOf(child, into);
  return into;
}

export function isPainted(element: Element): boolean {
  return element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}

function linesOf(element: Element): DOMRect[] {
  const range = new Range();
  return [...element.childNodes].flatMap((node) => {
    if (!(node instanceof Text) || !node.data.trim()) return [];
    range.selectNodeContents(node);
    return [...range.getClientRects()];
  });
}

/** Returns what an element shows of itself. Text outside `within` is left out. */
export function lookOf(element: Element, within: Rect): Pick<Box, "lines" | "filled" | "framed"> {
  const style = getComputedStyle(element);
  const hasBorder = (side: string): boolean => style.getPropertyValue(`border-${side}-width`) !== "0px" && alphaOf(style.getPropertyValue(`border-${side}-color`)) > 0;
  return {
    lines: linesOf(element).flatMap((line) => intersection(line, within) ?? []).map(inDocument),
    // A gradient that is clipped to its letters is their colour.
    filled: style.backgroundClip !== "text" && (style.backgroundImage !== "none" || alphaOf(style.backgroundColor) > 0),
    framed: style.boxShadow !== "none" || ["top", "right", "bottom", "left"].some(hasBorder),
  };
}

/** Gives keys to elements, which are in document order, and makes a box of each. */
export function boxesOf(elements: Element[], detail: (element: Element) => Pick<Box, "rect"> & Partial<Box>): Box[] {
  const keys = new Map(elements.map((element, index) => [element, `e${index}`]));
  const keyAround = (element: Element | null): string | undefined => (element ? (keys.get(element) ?? keyAround(element.parentElement)) : undefined);
  return [...keys].map(([element, key]): Box => {
    const [box, origin] = [detail(element), originOf(element)];
    const [left, top] = [Math.round(box.rect.x - scrollX - origin.x), Math.round(box.rect.y - scrollY - origin.y)];
    return { ...nodeOf(element), key, parent: keyAround(element.parentElement), hidden: left || top ? [left, top] : undefined, ...box };
  });
}

function outlineOf(svg: Element): Stroke[] {
  const shapes = [...svg.querySelectorAll(":not(defs *, clipPath *, mask *, symbol *)")].filter((shape) => shape instanceof SVGGeometryElement).filter(isPainted);
  return shapes.slice(0, outline.mostShapes).map((shape) => {
    const matrix = shape.getScreenCTM() ?? new DOMMatrix();
    const length = shape.getTotalLength();
    const steps = Math.min(Math.ceil((length * Math.hypot(matrix.a, matrix.b)) / outline.step), outline.mostPoints);
    const pointAt = (_: unknown, step: number): InkPoint => {
      const { x, y } = shape.getPointAtLength((length * step) / steps).matrixTransform(matrix);
      return [rounded(x + scrollX), rounded(y + scrollY), 0];
    };
    return { points: steps > 0 ? Array.from({ length: steps + 1 }, pointAt) : [] };
  }).filter(({ points }) => points.length > 0);
}

/** Measures an element, and what shows within it in an area that is relative to its {@link originOf origin}. */
export function boxesIn(target: Element, area: Rect): Box[] {
  const origin = originOf(target);
  const within = { ...area, x: area.x + origin.x, y: area.y + origin.y };
  const shown = treeOf(target).filter((element) => element === target || (intersection(element.getBoundingClientRect(), within) && isPainted(element)));
  return boxesOf(shown, (element) => ({
    rect: inDocument(element.getBoundingClientRect()),
    ...lookOf(element, within),
    outline: element.localName === "svg" ? outlineOf(element) : undefined,
  }));
}

/** Reports whether a step puts something into its target, whatever else that holds. */
export function isAddition({ op, intent }: Step): boolean {
  return op === "draw" || intent === "design" || intent === "refine";
}

/** Returns the area of an element that is measured if ink adds to it: the view that was drawn in, and one more each way. */
export function areaFor(element: Element | undefined, ink: Ink | undefined): Rect | undefined {
  if (!element || !ink?.plan.steps.some(isAddition)) return undefined;
  const { x, y, width, height } = ink.view;
  const origin = originOf(element);
  return { x: x - scrollX - origin.x - width, y: y - scrollY - origin.y - height, width: 3 * width, height: 3 * height };
}
