import { currentRoute } from "../core/describe";
import { cover, fill, h, svg } from "../core/dom";
import type { Overlay } from "../core/overlay";
import { middle } from "../direct/geometry";
import type { Tokens } from "../direct/tokens";
import type { InkPoint } from "../protocol";
import type { Pad } from "./pad";
import { keysOf } from "./survey";
import { Trail } from "./trail";

/** As in pen.css. */
const fadeTime = 200;

/** Shows the ink, and outlines what its plan is about. */
export class Paper {
  /** The token of the next stroke. The plain pen has none. */
  color: string | undefined;
  readonly #targets = h("div");
  readonly #ink = svg("svg", { class: "ink", "aria-hidden": "true" });
  readonly #element = h("div", { class: "layer" }, this.#targets, this.#ink);
  readonly #overlay: Overlay;
  readonly #pad: Pad;
  readonly #tokens: Tokens;
  /** Ink that was sent, with its route. It stays until its edit shows. */
  readonly #sent = new Map<Trail, string>();
  #wet: Trail | undefined;

  constructor(overlay: Overlay, pad: Pad, tokens: Tokens) {
    this.#overlay = overlay;
    this.#pad = pad;
    this.#tokens = tokens;
    overlay.layer.prepend(this.#element);
    for (const signal of [pad.changed, tokens.changed, overlay.layout]) signal.on(() => this.#draw());
  }

  /** Starts a trail at a point of the viewport. */
  start(point: InkPoint, color = this.color): Trail {
    this.#wet = new Trail(this.#overlay.elementAt(point[0], point[1]) ?? document.body, color);
    this.#wet.extend([point]);
    this.#draw();
    return this.#wet;
  }

  /** Returns a trail that is whole, attached to what it is on. */
  finish(trail: Trail): Trail {
    const { x, y } = middle(trail.bounds);
    trail.attachTo(this.#overlay.elementAt(x, y) ?? document.body);
    return trail;
  }

  async keep(trails: readonly Trail[], until: Promise<unknown>): Promise<void> {
    for (const trail of trails) this.#sent.set(trail, currentRoute());
    this.#draw();
    await until;
    for (const { element } of trails) element.classList.add("spent");
    await new Promise((resolve) => setTimeout(resolve, fadeTime));
    for (const trail of trails) this.#sent.delete(trail);
    this.#draw();
  }

  #draw(): void {
    const { trails, phase, plan, survey } = this.#pad;
    this.#element.hidden = this.#overlay.mode !== "pen";
    if (this.#element.hidden) return;
    if (phase !== "drawing") this.#wet = undefined;
    const sent = [...this.#sent].flatMap(([trail, route]) => (route === currentRoute() ? [trail] : []));
    const shown = [...sent, ...trails, ...(this.#wet ? [this.#wet] : [])];
    for (const trail of shown) {
      const token = this.#tokens.theme.colors.find(({ name }) => name === trail.color);
      trail.element.style.setProperty("--ink", token ? String(token.value) : null);
      trail.element.classList.toggle("tinted", Boolean(token));
      trail.place();
    }
    // Putting an element in anew would cut its fading short.
    const elements = new Set<Element>(shown.map((trail) => trail.element));
    for (const element of this.#ink.querySelectorAll(".trail")) if (!elements.has(element)) element.remove();
    this.#ink.append(...[...elements].filter((element) => !element.parentNode));

    const steps = phase === "drawing" ? [] : (plan?.steps ?? []);
    fill(this.#targets, ...steps.flatMap((step) => keysOf(step).map((key) => {
      const element = survey?.element(key);
      if (!element || element === document.body) return undefined;
      const look = step.confirm ? "doomed" : key === step.other && step.place !== "swap" ? "kin" : "selected";
      const outline = h("div", { class: `outline planned ${look}` });
      cover(outline, element.getBoundingClientRect());
      return outline;
    })));
  }
}
