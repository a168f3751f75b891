import { hex } from "../core/color";
import { iconButton, setPressed } from "../core/controls";
import { fill, h } from "../core/dom";
import { glyph } from "../core/icons";
import type { Token } from "../protocol";
import { segments } from "../ui/segments";
import { subjectOf } from "../work/draft";
import { arrows } from "./nudge";
import { previewOf } from "./preview";
import { scoped, type Studio } from "./studio";
import { textHolderOf } from "./text";
import type { Tool } from "./tool";

const paints = {
  color: { name: "Text", css: "color" },
  fill: { name: "Background", css: "background-color" },
  stroke: { name: "Border", css: "border-top-color" },
};

type Paint = keyof typeof paints;

/** As in direct.css. */
const columns = 9;

const drop = "M8 2.2C10.6 5 12.3 7.2 12.3 9.5a4.3 4.3 0 0 1-8.6 0C3.7 7.2 5.4 5 8 2.2z";

function paintTool(property: Paint, token: Token): Tool<void> {
  return ({ elements }) => () => ({
    comment: `Set the ${paints[property].name.toLowerCase()} colour of ${subjectOf(elements)} to ${token.name}`,
    edits: elements.map((target) => ({ op: "style", property, value: token.name, target })),
  });
}

/** The project's colour tokens, to try on the selection by hovering and to give it by a click. */
export class ColorPicker {
  readonly toggle = iconButton("Colour", glyph(drop), () => this.#setOpen(this.panel.hidden !== false));
  readonly panel = h("div", { class: "palette", attrs: { hidden: true, role: "group", "aria-label": "Colour tokens" } });
  readonly #studio: Studio;
  readonly #swatches = h("div", { class: "swatches", on: { pointerout: () => this.#tryOn(), blur: () => this.#tryOn() } });
  readonly #caption = h("div", { class: "caption" });
  #paint: Paint = "color";

  constructor(studio: Studio) {
    this.#studio = studio;
    this.#setOpen(false);
    const { selection } = studio.overlay;
    selection.changed.on(() => (selection.elements.length > 0 ? this.#markCurrent() : this.#setOpen(false)));
    studio.tokens.changed.on(() => this.#choose(this.#paint));
  }

  /** Takes Escape while it is open, and the arrows among its swatches. It reports whether it did. */
  takeKey(event: KeyboardEvent): boolean {
    if (this.panel.hidden) return false;
    if (event.key === "Escape") {
      this.#setOpen(false);
      this.toggle.focus();
      return true;
    }
    const swatches = [...this.#swatches.querySelectorAll("button")];
    const index = swatches.findIndex((swatch) => swatch === event.composedPath()[0]);
    const arrow = arrows[event.key];
    if (index < 0 || !arrow) return false;
    event.preventDefault();
    swatches[index + arrow.x + arrow.y * columns]?.focus();
    return true;
  }

  #setOpen(open: boolean): void {
    if (!this.panel.hidden) this.#tryOn();
    this.panel.hidden = !open;
    this.toggle.setAttribute("aria-expanded", String(open));
    const element = this.#studio.overlay.selection.elements.at(-1);
    if (!open || !element) return;
    const isFilled = !hex(getComputedStyle(element).backgroundColor).endsWith("00");
    this.#choose(textHolderOf(element) && !isFilled ? "color" : "fill");
    const tabs = segments("What to colour", Object.entries(paints).map(([paint, { name }]) => [paint as Paint, name]), this.#paint, (paint) => this.#choose(paint));
    fill(this.panel, tabs, this.#swatches, this.#caption);
    this.#studio.overlay.layout.invalidate();
  }

  #choose(paint: Paint): void {
    this.#paint = paint;
    if (!this.panel.hidden) this.#tryOn();
    fill(this.#swatches, ...this.#studio.tokens.theme.colors.map((token, index) => this.#swatch(token, index === 0)));
    this.#markCurrent();
  }

  #swatch(token: Token, isTabStop: boolean): HTMLElement {
    const tryOn = (): void => this.#tryOn(token);
    const click = (): void => {
      this.#studio.act(paintTool(this.#paint, token));
      this.#markCurrent(token);
    };
    const swatch = h("button", {
      class: "swatch",
      attrs: { type: "button", "aria-label": token.name, tabindex: isTabStop ? "0" : "-1" },
      on: { click, pointerover: tryOn, focus: tryOn },
    });
    swatch.style.setProperty("--swatch", String(token.value));
    return swatch;
  }

  #tryOn(token?: Token): void {
    const { overlay, outbox, tokens } = this.#studio;
    const { elements, scope } = overlay.selection;
    const element = elements.at(-1);
    if (overlay.busy) return;
    if (!token || !element) {
      outbox.draft();
      return this.#markCurrent();
    }
    const proposal = paintTool(this.#paint, token)({ element, elements, theme: tokens.theme })();
    outbox.draft(previewOf(scoped(proposal, scope === "all").edits, tokens.theme));
    this.#describe(token);
  }

  /** Rings the token that the selection shows. */
  #markCurrent(chosen?: Token): void {
    const { overlay, tokens } = this.#studio;
    const element = overlay.selection.elements.at(-1);
    if (this.panel.hidden || !element) return;
    const shown = hex(getComputedStyle(element).getPropertyValue(paints[this.#paint].css));
    const current = chosen ?? tokens.theme.colors.find(({ value }) => hex(String(value)) === shown);
    this.#swatches.querySelectorAll("button").forEach((swatch, index) => setPressed(swatch, tokens.theme.colors[index] === current));
    this.#describe(current);
  }

  #describe(token?: Token): void {
    const hint = this.#studio.tokens.theme.colors.length > 0 ? "Pick one of the project’s tokens" : "The project has no colour tokens";
    fill(this.#caption, ...(token ? [h("span", { class: "name" }, token.name), h("span", {}, String(token.value))] : [hint]));
  }
}
