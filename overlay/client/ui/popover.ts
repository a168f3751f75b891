import { iconButton } from "../core/controls";
import { describe, instancesOf } from "../core/describe";
import { fill, h } from "../core/dom";
import { icon, type IconName } from "../core/icons";
import type { Overlay } from "../core/overlay";
import { type Routes, stampAttribute } from "../protocol";
import { subjectOf } from "../work/draft";
import type { Composer } from "./composer";
import { boundsOf, placeBeside } from "./place";
import { segments } from "./segments";
import { sentence } from "./words";

const sourcesShown = 3;

function fact(image: IconName, look: string, text: string): HTMLElement {
  return h("p", { class: `fact ${look}`, attrs: { title: text } }, icon(image), h("span", {}, h("bdi", {}, text)));
}

/** The card beside the selection: where it comes from, the tools, and the comment box. */
export class Popover {
  readonly element: HTMLElement;
  readonly #overlay: Overlay;
  readonly #composer: Composer;
  readonly #obstacles: Element[];
  readonly #title = h("h2", { class: "clipped" });
  readonly #facts = h("div", { class: "facts" });
  readonly #scope = h("div");
  /** The selection and the stamp that the facts are about. */
  #located: { elements: readonly Element[]; stamp?: string | null } = { elements: [] };

  constructor(overlay: Overlay, composer: Composer, obstacles: Element[]) {
    this.#overlay = overlay;
    this.#composer = composer;
    this.#obstacles = obstacles;
    const close = iconButton("Deselect", icon("close"), () => overlay.selection.set([]));
    this.element = h(
      "section",
      { class: "card popover", attrs: { role: "dialog", "aria-label": "Selection", hidden: true } },
      h("header", {}, h("div", { class: "row" }, this.#title, this.#scope, close), this.#facts),
      overlay.tools,
      composer.element,
    );
    overlay.input.claim({
      // It steps aside while Shift is held over the page, as it may cover the next element to select.
      pointermove: (event) => this.#stepAside(event.shiftKey && event.composedPath()[0] === overlay.shield),
      keydown: (event) => event.key !== "Shift" && this.#stepAside(false),
      keyup: () => this.#stepAside(false),
    });
    overlay.selection.changed.on(() => this.#update());
    overlay.changed.on(() => this.#update());
    overlay.layout.on(() => this.#update());
  }

  #stepAside(aside: boolean): false {
    this.element.classList.toggle("aside", aside);
    return false;
  }

  #update(): void {
    const { selection, busy } = this.#overlay;
    const { elements } = selection;
    const [main] = elements;
    const wasHidden = this.element.hidden;
    const isNew = elements !== this.#located.elements;
    const stamp = main?.getAttribute(stampAttribute);
    this.element.hidden = !main || busy;
    if (!main || busy) return;
    fill(this.#title, subjectOf(elements));
    if (isNew) this.#introduce(elements);
    if (isNew || stamp !== this.#located.stamp) {
      this.#located = { elements, stamp };
      void this.#locate(elements);
    }
    placeBeside(this.element, boundsOf(elements), this.#obstacles);
    // A handle that is worked by keys keeps the focus.
    if (isNew || (wasHidden && !this.#overlay.surface.shadow.activeElement)) this.#composer.focus();
  }

  #introduce(elements: readonly Element[]): void {
    this.#overlay.announce(`Selected ${this.#title.textContent}`);
    fill(this.#facts, fact("code", "", "Finding the source…"));
    this.#offerScope(Math.max(...elements.map((element) => (element.hasAttribute(stampAttribute) ? instancesOf(element).length : 1))));
  }

  #offerScope(instances: number): void {
    const { selection } = this.#overlay;
    const [one, all] = selection.elements.length > 1 ? ["These", "All alike"] : ["This one", `All ${instances}`];
    const choices = segments("Instances to change", [["one", one], ["all", all]], selection.scope, (scope) => {
      selection.set(selection.elements, scope);
      this.#composer.focus();
    });
    fill(this.#scope, instances > 1 && choices);
  }

  async #locate(elements: readonly Element[]): Promise<void> {
    const asked = this.#located;
    const unreachable = (): Routes["locate"][1] => ({ reason: "s2c is offline. A comment is kept until it is back." });
    const places = await Promise.all(elements.slice(0, sourcesShown).map((element) => this.#overlay.api.post("locate", describe(element)).catch(unreachable)));
    if (asked !== this.#located) return;
    const sources = new Map(places.map(({ file, line, reason = "" }) => (file ? [`${file}:${line}`, true] : [sentence(reason), false])));
    const node = elements.length === 1 && places[0]?.node;
    fill(this.#facts, ...[...sources].map(([text, isKnown]) => (isKnown ? fact("code", "source", text) : fact("alert", "unknown", text))), node && fact("frame", "node", node));
    const instances = Math.max(...places.map((place) => place.instances ?? 0));
    if (instances) this.#offerScope(instances);
    this.#update();
  }
}
