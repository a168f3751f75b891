import { find, type Mark, markOf } from "../check/mark";
import { currentRoute } from "../core/describe";
import { childrenOf } from "../core/dom";
import type { ElementEdit } from "../core/overlay";
import { Signal } from "../core/signal";
import type { Outbox } from "../direct/outbox";
import type { Ink, Progress, Step } from "../protocol";
import { sentence } from "../ui/words";
import type { Desk } from "../work/desk";
import type { Drawing } from "./pad";

/** A doodle that is in the source as it was drawn. */
interface Doodle {
  request: Progress;
  route: string;
  svg: Mark;
  ink: Ink;
}

function inkOf({ sketch, plan }: Drawing, steps: Step[]): Ink {
  return { ...sketch, plan: { ...plan, steps } };
}

/** Reports whether positioning an element would move something in it. Only the browser knows of every rule for a pseudo-element. */
function holdsLoose(element: Element): boolean {
  const isLoose = (pseudo: string): boolean => {
    const { content, position } = getComputedStyle(element, pseudo);
    return content !== "none" && position === "absolute";
  };
  return getComputedStyle(element).position === "static" && (isLoose("::before") || isLoose("::after") ||
    childrenOf(element).some((child) => getComputedStyle(child).position === "absolute" || holdsLoose(child)));
}

function editsOf({ survey }: Drawing, step: Step): ElementEdit[] {
  const { op, place = "after", property = "fill", value = "", other = "" } = step;
  return step.targets.map((key): ElementEdit => {
    const target = survey.element(key);
    switch (op) {
      case "delete":
        return { op, target };
      case "move":
        return { op, target, place, other: survey.element(other) };
      case "style":
        return { op, target, property, value };
      case "insert":
        return { op, target, place, value };
      case "draw":
        return { op, target, strokes: survey.strokesOn(key, step), holdsLoose: holdsLoose(target) };
      default:
        throw new Error(`ink cannot ${op}`);
    }
  });
}

/** Returns what finds the SVG that an element has gained since. */
function newSvgIn(holder: Element): () => Element | undefined {
  const svgsOf = (element?: Element): Element[] => [...(element?.querySelectorAll(":scope > svg") ?? [])];
  const shapeOf = (svg: Element): string => [...svg.querySelectorAll("path")].map((path) => path.getAttribute("d")).join();
  const [mark, old] = [markOf(holder), svgsOf(holder).map(shapeOf)];
  return () => svgsOf(find(mark)).findLast((svg) => !old.includes(shapeOf(svg)));
}

/** Turns the steps of a plan into items of the queue. */
export class Courier {
  /** Fires when there is a doodle to refine, or none any more. */
  readonly changed = new Signal();
  readonly #desk: Desk;
  readonly #outbox: Outbox;
  #doodle: Doodle | undefined;

  constructor(desk: Desk, outbox: Outbox) {
    this.#desk = desk;
    this.#outbox = outbox;
    desk.ledger.changed.on(() => {
      if (desk.ledger.undone.includes(this.#doodle?.request.run ?? "")) this.#offer(undefined);
    });
  }

  get canRefine(): boolean {
    return this.#doodle?.route === currentRoute();
  }

  /** Sends the edits as one item, and then the rest. It resolves once all are settled. */
  async send(drawing: Drawing, screenshot?: string): Promise<Progress[]> {
    const { steps } = drawing.plan;
    this.#offer(undefined);
    const [edited, asked] = await Promise.all([
      this.#edit(drawing, steps.filter(({ intent }) => intent === "edit")),
      this.#request(drawing, steps.filter(({ intent }) => intent !== "edit"), screenshot),
    ]);
    return edited ? [edited, ...asked] : asked;
  }

  /** Has the model redraw the last doodle. */
  async refine(): Promise<Progress[]> {
    const doodle = this.canRefine ? this.#doodle : undefined;
    if (!doodle) return [];
    this.#offer(undefined);
    const svg = find(doodle.svg);
    // By the SVG's pick, the model is shown its component.
    if (svg?.parentElement) return this.#desk.send([this.#desk.draft([svg.parentElement, svg], { comment: "Refine the drawing", ink: doodle.ink })]);
    this.#outbox.lose();
    return [];
  }

  #offer(doodle: Doodle | undefined): void {
    this.#doodle = doodle;
    this.changed.emit();
  }

  async #edit(drawing: Drawing, steps: Step[]): Promise<Progress | undefined> {
    const edits = steps.flatMap((step) => editsOf(drawing, step));
    const drawn = steps.findLast(({ op }) => op === "draw");
    const findSvg = drawn && newSvgIn(drawing.survey.element(drawn.targets[0] ?? ""));
    const request = await this.#outbox.send({ comment: sentence(steps.map(({ words }) => words).join("; ")), edits, ink: inkOf(drawing, steps) });
    const svg = findSvg?.();
    if (drawn && svg && request?.status === "applied") {
      const refining: Step = { intent: "refine", words: "refine the drawing", strokes: drawn.strokes, targets: drawn.targets };
      this.#offer({ request, route: currentRoute(), svg: markOf(svg), ink: inkOf(drawing, [refining]) });
    }
    return request;
  }

  /** The edits that go first may give the targets' nodes to other content. */
  async #request(drawing: Drawing, steps: Step[], screenshot?: string): Promise<Progress[]> {
    const keys = steps.flatMap(({ targets }) => targets);
    if (keys.length === 0) return [];
    const found = await new Promise<readonly Element[] | undefined>((resolve) => {
      this.#outbox.whenReady(keys.map((key) => drawing.survey.element(key)), resolve, () => resolve(undefined));
    });
    if (!found) return [];
    return this.#desk.send(steps.map((step) => this.#desk.draft(
      step.targets.flatMap((key) => found[keys.indexOf(key)] ?? []),
      { comment: step.value || sentence(step.words), kind: step.intent === "ask" ? "ask" : undefined, screenshot, ink: inkOf(drawing, [step]) },
    )));
  }
}
