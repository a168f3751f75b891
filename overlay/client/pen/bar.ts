import { iconButton, setPressed } from "../core/controls";
import { fill, h } from "../core/dom";
import { glyph, icon } from "../core/icons";
import { arrows } from "../direct/nudge";
import type { Tokens } from "../direct/tokens";
import type { Token } from "../protocol";
import { segments } from "../ui/segments";
import type { Pad } from "./pad";
import type { Paper } from "./paper";
import { finishes, modes, type Settings } from "./settings";

/** Within the server's limit in bytes, whatever the script. */
const longestText = 2000;

const upAndDown = "M5 6l3-3 3 3M5 10l3 3 3-3";

/** The plain pen, and one for each of the project's colour tokens. */
function pens(paper: Paper, tokens: Tokens): HTMLElement {
  const walk = (event: KeyboardEvent): void => {
    const buttons = [...group.querySelectorAll("button")];
    const arrow = arrows[event.key];
    if (!arrow) return;
    event.preventDefault();
    const next = buttons[buttons.findIndex((pen) => pen.tabIndex === 0) + arrow.x + arrow.y];
    next?.focus();
    next?.click();
  };
  const group = h("div", { class: "pens", attrs: { role: "group", "aria-label": "Pen colour" }, on: { keydown: walk } });

  const mark = (): void => {
    for (const pen of group.querySelectorAll("button")) {
      setPressed(pen, pen.dataset.token === paper.color);
      pen.tabIndex = pen.dataset.token === paper.color ? 0 : -1;
    }
  };
  const penOf = (token?: Token): HTMLElement => {
    const click = (): void => {
      paper.color = token?.name;
      mark();
    };
    const name = token?.name ?? "Plain pen";
    const pen = h("button", { class: token ? "swatch" : "swatch plain", attrs: { type: "button", "aria-label": name, title: name, "data-token": token?.name }, on: { click } }, !token && icon("pen"));
    if (token) pen.style.setProperty("--swatch", String(token.value));
    return pen;
  };
  const render = (): void => {
    if (!tokens.theme.colors.some(({ name }) => name === paper.color)) paper.color = undefined;
    fill(group, penOf(), ...tokens.theme.colors.map(penOf));
    mark();
  };
  tokens.changed.on(render);
  render();
  return group;
}

/** The pen's controls. */
export class Bar {
  readonly element: HTMLElement;
  readonly field = h("input", {
    attrs: { type: "text", "aria-label": "Text for the ink", placeholder: "Type a request for a ring, or the text for a caret", maxlength: String(longestText), autocomplete: "off", enterkeyhint: "go" },
    on: { input: () => this.#pad.type(this.field.value) },
  });
  readonly #pad: Pad;
  readonly #options = h("div", { class: "pen-options", attrs: { id: "pen-options", hidden: true } });
  readonly #summary = h("button", {
    class: "button",
    attrs: { type: "button", "aria-label": "Pen settings", "aria-controls": "pen-options", "aria-expanded": "false" },
    on: { click: () => this.#toggleOptions() },
  });
  readonly #clear = iconButton("Clear the ink", icon("eraser"), () => this.#pad.clear());
  #settings: Settings | undefined;

  constructor(pad: Pad, paper: Paper, tokens: Tokens, status: HTMLElement, undo: () => void) {
    this.#pad = pad;
    // A press on a button leaves the focus in the field, so that typing and Enter go on working.
    const mousedown = (event: MouseEvent): void => void (event.composedPath()[0] !== this.field && event.preventDefault());
    const flip = iconButton("Move the bar out of the way", glyph(upAndDown), () => this.element.classList.toggle("raised"));
    this.element = h(
      "section",
      { class: "card pen-bar", attrs: { "aria-label": "Pen", hidden: true }, on: { mousedown } },
      status,
      this.field,
      h("div", { class: "row" }, pens(paper, tokens), this.#summary, flip, iconButton("Take back", icon("undo"), undo), this.#clear),
      this.#options,
    );
    pad.changed.on(() => this.#render());
    this.#render();
  }

  #toggleOptions(): void {
    this.#options.hidden = !this.#options.hidden;
    this.#summary.setAttribute("aria-expanded", String(!this.#options.hidden));
  }

  #render(): void {
    const { typed, trails, settings } = this.#pad;
    if (this.field.value !== typed) this.field.value = typed;
    this.#clear.disabled = trails.length === 0 && !typed;
    if (settings === this.#settings) return;
    this.#settings = settings;
    fill(this.#summary, icon("sliders"), `${modes[settings.mode].name} · ${finishes[settings.finish].name}`);
    const focused = [...this.#options.querySelectorAll("button")].findIndex((choice) => choice.matches(":focus"));
    fill(this.#options, ...this.#choice("Mode", "mode", modes), ...this.#choice("Finish", "finish", finishes));
    this.#options.querySelectorAll("button")[focused]?.focus();
  }

  #choice<K extends keyof Settings>(label: string, setting: K, choices: Record<Settings[K], { name: string; hint: string }>): HTMLElement[] {
    const named = Object.entries<{ name: string; hint: string }>(choices);
    const control = segments(label, named.map(([value, { name }]) => [value, name]), this.#pad.settings[setting], (value) => this.#pad.configure({ [setting]: value }));
    for (const [index, segment] of control.querySelectorAll("button").entries()) segment.title = named[index]?.[1].hint ?? "";
    return [h("span", {}, label), control];
  }
}
