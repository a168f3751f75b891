import { ancestorsOf } from "../core/describe";
import { axes, boxOf, far, near, type Point } from "./geometry";

/** How near to an edge the pointer makes it scroll, which is also the most pixels that it scrolls in a frame. */
const rim = 24;

/** The boxes whose scrolling moves an element. */
export class Scrollers {
  /** Nearest first, each with how far it could scroll before a dragged element stretched it. */
  readonly #boxes: { box: Element; most: Point }[];

  constructor(element: Element) {
    const scrolling = ancestorsOf(element).filter((box) => /auto|scroll/.test(getComputedStyle(box).overflow));
    this.#boxes = [...scrolling, document.scrollingElement ?? document.documentElement].map((box) => ({
      box,
      most: { x: box.scrollWidth - box.clientWidth, y: box.scrollHeight - box.clientHeight },
    }));
  }

  /** How far they have scrolled, in all. */
  get position(): Point {
    return this.#boxes.reduce((sum, { box }) => ({ x: sum.x + box.scrollLeft, y: sum.y + box.scrollTop }), { x: 0, y: 0 });
  }

  /** Scrolls, by one frame's worth, the nearest box whose edge the pointer is at. */
  follow(pointer: Point): void {
    for (const axis of axes) {
      for (const { box, most } of this.#boxes) {
        const view = box === document.scrollingElement ? new DOMRect(0, 0, innerWidth, innerHeight) : boxOf(box);
        const depth = (edge: number): number => (Math.abs(pointer[axis] - edge) < rim ? rim - Math.abs(pointer[axis] - edge) : 0);
        const by = Math.round(depth(view[far[axis]]) - depth(view[near[axis]]));
        const before = axis === "x" ? box.scrollLeft : box.scrollTop;
        if (by === 0 || (by > 0 && before >= most[axis])) continue;
        box.scrollBy({ [near[axis]]: by, behavior: "instant" });
        if (before !== (axis === "x" ? box.scrollLeft : box.scrollTop)) break;
      }
    }
  }
}
