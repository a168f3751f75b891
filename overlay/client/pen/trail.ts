import { intersection, rounded } from "../check/boxes";
import { ancestorsOf } from "../core/describe";
import { svg } from "../core/dom";
import { boxOf, inset, type Point } from "../direct/geometry";
import type { InkPoint, Stroke } from "../protocol";

/** Points that are nearer than this to the last one add only noise. */
const leastStep = 1;

/** A box that holds less of a stroke than this has been drawn around or across, and not in. */
const inside = 0.75;

/** Returns the boxes whose scrolling moves what is drawn on an element. */
function carriersOf(element: Element): Element[] {
  const line = [element, ...ancestorsOf(element)];
  const fixed = line.findIndex((box) => getComputedStyle(box).position === "fixed");
  const boxes = fixed < 0 ? [...line, document.scrollingElement ?? document.documentElement] : line.slice(0, fixed + 1);
  return [...new Set(boxes)].filter((box) => box === document.scrollingElement || /auto|scroll/.test(getComputedStyle(box).overflow));
}

/** A stroke on the page. It scrolls with the element that it starts on, and once it is whole with the one under its middle. */
export class Trail {
  readonly color: string | undefined;
  readonly element = svg("g", { class: "trail" });
  /** Its points, and the window, are in the viewport as it was scrolled at the start. */
  readonly #points: InkPoint[] = [];
  readonly #window = new DOMRect(0, 0, innerWidth, innerHeight);
  #carriers: Element[];
  #scrolledAtStart: Point;
  #curve = "";

  constructor(under: Element, color?: string) {
    this.color = color;
    this.#carriers = carriersOf(under);
    this.#scrolledAtStart = this.#scrolled();
    this.element.append(svg("path", { class: "halo" }), svg("path"));
  }

  get length(): number {
    return this.#points.length;
  }

  /** How far scrolling has carried it. */
  get drift(): Point {
    const now = this.#scrolled();
    return { x: this.#scrolledAtStart.x - now.x, y: this.#scrolledAtStart.y - now.y };
  }

  /** Where it is in the viewport. */
  get bounds(): DOMRect {
    const along = (axis: 0 | 1): [number, number] =>
      this.#points.reduce(([least, most], point) => [Math.min(least, point[axis]), Math.max(most, point[axis])], [Infinity, -Infinity]);
    const [[left, right], [top, bottom]] = [along(0), along(1)];
    return this.#carried(new DOMRect(left, top, right - left, bottom - top));
  }

  /** Where the part of the page is now that was in view when it was drawn. */
  get view(): DOMRect {
    return this.#carried(this.#window);
  }

  /** In the document's coordinates. */
  get stroke(): Stroke {
    const { x, y } = this.drift;
    return { color: this.color, points: this.#points.map((point) => [rounded(point[0] + x + scrollX), rounded(point[1] + y + scrollY), Math.round(point[2])]) };
  }

  /** Adds points of the viewport. The line curves through the middles between them, which evens out a mouse's whole pixels. */
  extend(points: InkPoint[]): void {
    const drift = this.drift;
    for (const point of points) {
      const [x, y] = [point[0] - drift.x, point[1] - drift.y];
      const last = this.#points.at(-1);
      if (last && Math.hypot(x - last[0], y - last[1]) < leastStep) continue;
      this.#curve += last ? `Q${last[0]} ${last[1]} ${(last[0] + x) / 2} ${(last[1] + y) / 2}` : `M${x} ${y}`;
      this.#points.push([x, y, point[2]]);
    }
    const [x, y] = this.#points.at(-1) ?? [0, 0];
    for (const path of this.element.children) path.setAttribute("d", `${this.#curve}L${x} ${y}`);
  }

  /** Has it scroll with an element from now on. A strike or a ring often starts just outside the box that it is about. */
  attachTo(under: Element): void {
    const [drift, bounds] = [this.drift, inset(this.bounds, () => -1)];
    this.#carriers = carriersOf(under).filter((box) => {
      const shared = intersection(boxOf(box), bounds);
      return box === document.scrollingElement || (shared && shared.width * shared.height >= inside * bounds.width * bounds.height);
    });
    const now = this.#scrolled();
    this.#scrolledAtStart = { x: now.x + drift.x, y: now.y + drift.y };
  }

  /** Puts it where the page has scrolled to. */
  place(): void {
    const { x, y } = this.drift;
    this.element.setAttribute("transform", `translate(${x} ${y})`);
  }

  #carried({ x, y, width, height }: DOMRect): DOMRect {
    const drift = this.drift;
    return new DOMRect(x + drift.x, y + drift.y, width, height);
  }

  #scrolled(): Point {
    return this.#carriers.reduce((sum, box) => ({ x: sum.x + box.scrollLeft, y: sum.y + box.scrollTop }), { x: 0, y: 0 });
  }
}
