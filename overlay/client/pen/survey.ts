import { boxesOf, inDocument, intersection, isAddition, lookOf, originOf } from "../check/boxes";
import { ancestorsOf, nodeOf } from "../core/describe";
import { boxOf, inset, type Point, union } from "../direct/geometry";
import type { Box, Node, Plan, Sketch, Step, Stroke } from "../protocol";
import { look } from "./sight";
import type { Trail } from "./trail";

/** Of more elements than this, those nearest to the ink are kept. */
const mostBoxes = 1000;

/** How far from a stroke an element still bears on what it means. */
const reach = 24;

/** How far an element may shift and still be where it was. */
const slack = 2;

interface Sighting {
  element: Element;
  box: Box;
  /** Its origin, in the document. */
  origin: Point;
  /** Its place, from that of the ink. */
  offset: Point;
}

function gapBetween(a: DOMRect, b: DOMRect): number {
  return Math.hypot(Math.max(a.left - b.right, b.left - a.right, 0), Math.max(a.top - b.bottom, b.top - a.bottom, 0));
}

function isAlike(a: Node, b: Node): boolean {
  return a.tag === b.tag && a.classes === b.classes && a.text === b.text;
}

export function keysOf({ targets, other }: Step): string[] {
  return other ? [...targets, other] : targets;
}

/** The ink and the page under it at one moment. A plan is about that moment, whenever it is read or sent. */
export class Survey {
  readonly sketch: Sketch;
  readonly #trails: readonly Trail[];
  readonly #sightings = new Map<string, Sighting>();

  /** There is at least one trail. */
  constructor(trails: readonly Trail[]) {
    this.#trails = trails;
    const view = trails.map((trail) => trail.view).reduce(union);
    const ink = trails.map((trail) => trail.bounds).reduce(union);
    const { elements, shown, clipOf } = look(view);
    const nearest = [...shown].map(([element, rect]) => ({ element, gap: gapBetween(rect, ink) })).sort((a, b) => a.gap - b.gap).slice(0, mostBoxes);
    const wanted = new Set(nearest.flatMap(({ element }) => [element, ...ancestorsOf(element)]));
    const kept = [...new Set([document.body, ...elements.filter((element) => wanted.has(element))])];
    const boxes = boxesOf(kept, (element) => {
      const rect = shown.get(element);
      const clip = rect && clipOf(element);
      const within = clip && intersection(getComputedStyle(element).overflow === "visible" ? clip : rect, view);
      return { rect: inDocument(rect ?? boxOf(element)), ...(within && lookOf(element, within)) };
    });
    this.sketch = { strokes: trails.map((trail) => trail.stroke), boxes, view: inDocument(view) };
    for (const [index, element] of kept.entries()) {
      const [box, { x, y }] = [boxes[index], originOf(element)];
      if (box) this.#sightings.set(box.key, { element, box, origin: { x: x + scrollX, y: y + scrollY }, offset: this.#offsetOf(element) });
    }
  }

  element(key: string): Element {
    return this.#sighting(key).element;
  }

  /** Returns a step's strokes, relative to an element. */
  strokesOn(key: string, step: Step): Stroke[] {
    const { origin } = this.#sighting(key);
    const strokes = this.sketch.strokes.filter((_, index) => step.strokes.includes(index));
    return strokes.map(({ color, points }) => ({ color, points: points.map(([x, y, time]) => [x - origin.x, y - origin.y, time]) }));
  }

  /** Sums up what shows at a trail. It is the same in a later survey unless the page has changed there. Call it at once. */
  groundOf(trail: Trail): string {
    const near = inDocument(inset(trail.bounds, () => -reach));
    return this.sketch.boxes.flatMap(({ tag, text, lines = [], rect, filled, framed }) => {
      const parts = [...lines, ...(filled || framed ? [rect] : [])].flatMap((part) => intersection(part, near) ?? []);
      const edged = parts.filter(({ width, height }) => width < near.width - slack || height < near.height - slack);
      return edged.map(({ x, y }) => [tag, lines.length > 0 && text, Math.round(x - near.x), Math.round(y - near.y)].join());
    }).join("\n");
  }

  /** Reports whether each element of a plan still stands for what it did. A framework may have given its node to other content. */
  holds(plan: Plan): boolean {
    return plan.steps.every((step) => keysOf(step).every((key) => {
      const { element, box } = this.#sighting(key);
      return isAddition(step) ? element.isConnected && isAlike({ ...nodeOf(element), text: box.text }, box) : this.#isUnchanged(key);
    }));
  }

  /** Reports whether each element of a plan is still where it was under the ink. */
  isInPlace(plan: Plan): boolean {
    return plan.steps.flatMap(keysOf).every((key) => {
      const { element, offset } = this.#sighting(key);
      const now = this.#offsetOf(element);
      return element === document.body || Math.hypot(now.x - offset.x, now.y - offset.y) <= slack;
    });
  }

  /** Only what is around them tells twins apart, such as the buttons of a table's rows. */
  #isUnchanged(key: string): boolean {
    const { element, box } = this.#sighting(key);
    if (!element.isConnected || (element !== document.body && !isAlike(nodeOf(element), box))) return false;
    const hasTwin = this.sketch.boxes.some((other) => other !== box && isAlike(other, box));
    return !hasTwin || !box.parent || this.#isUnchanged(box.parent);
  }

  #offsetOf(element: Element): Point {
    const [origin, drift] = [originOf(element), this.#trails[0]?.drift ?? { x: 0, y: 0 }];
    return { x: origin.x - drift.x, y: origin.y - drift.y };
  }

  #sighting(key: string): Sighting {
    const sighting = this.#sightings.get(key);
    if (!sighting) throw new Error(`the sketch has no box ${key}`);
    return sighting;
  }
}
