import { type Child, h } from "./dom";

/** A button that shows only an icon. Its label is also its tooltip. */
export function iconButton(label: string, image: SVGElement, click: () => void): HTMLButtonElement {
  return h("button", { class: "button square", attrs: { type: "button", "aria-label": label, "data-tip": label }, on: { click } }, image);
}

export function button(look: "primary" | "outlined" | "quiet", click: () => void, ...content: Child[]): HTMLButtonElement {
  return h("button", { class: `button ${look}`, attrs: { type: "button" }, on: { click } }, ...content);
}

export function setPressed(toggle: HTMLElement, pressed: boolean): void {
  toggle.setAttribute("aria-pressed", String(pressed));
}
