import type { Rect } from "../protocol";

const margin = 8;
const distance = 16;

/** Returns the smallest rectangle that holds all the elements. */
export function boundsOf(elements: readonly Element[]): DOMRect {
  const rects = elements.map((element) => element.getBoundingClientRect());
  const [left, top] = [Math.min(...rects.map((rect) => rect.left)), Math.min(...rects.map((rect) => rect.top))];
  return new DOMRect(left, top, Math.max(...rects.map((rect) => rect.right)) - left, Math.max(...rects.map((rect) => rect.bottom)) - top);
}

function overlap(a: Rect, b: Rect): number {
  const along = (start: "x" | "y", size: "width" | "height"): number =>
    Math.max(0, Math.min(a[start] + a[size], b[start] + b[size]) - Math.max(a[start], b[start]));
  return along("x", "width") * along("y", "height");
}

/** Puts a card next to an anchor and in view, on the side where it covers the least of the anchor and of the obstacles. */
export function placeBeside(card: HTMLElement, anchor: DOMRect, obstacles: Element[]): void {
  const { offsetWidth: width, offsetHeight: height } = card;
  const { clientWidth, clientHeight } = card.parentElement ?? document.documentElement;
  const clamp = (value: number, most: number): number => Math.round(Math.max(margin, Math.min(value, most - margin)));
  const inView = (x: number, y: number): Rect => ({ x: clamp(x, clientWidth - width), y: clamp(y, clientHeight - height), width, height });
  const avoided = [anchor, ...obstacles.map((obstacle) => obstacle.getBoundingClientRect())];
  const cost = (spot: Rect): number => avoided.reduce((sum, rect) => sum + overlap(spot, rect), 0);
  const best = [
    inView(anchor.left, anchor.bottom + distance),
    inView(anchor.left, anchor.top - distance - height),
    inView(anchor.right + distance, anchor.top),
    inView(anchor.left - distance - width, anchor.top),
    inView(anchor.right - width, anchor.bottom + distance),
    inView(anchor.right - width, anchor.top - distance - height),
  ].reduce((a, b) => (cost(b) < cost(a) ? b : a));
  card.style.left = `${best.x}px`;
  card.style.top = `${best.y}px`;
}
