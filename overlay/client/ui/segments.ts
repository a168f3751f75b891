import { setPressed } from "../core/controls";
import { h } from "../core/dom";

/** A choice among a few, side by side. */
export function segments<T extends string>(label: string, choices: [T, string][], chosen: T, choose: (choice: T) => void): HTMLElement {
  const buttons = choices.map(([choice, text]) => {
    const click = (): void => {
      for (const other of buttons) setPressed(other, other === segment);
      choose(choice);
    };
    const segment = h("button", { attrs: { type: "button" }, on: { click } }, text);
    setPressed(segment, choice === chosen);
    return segment;
  });
  return h("div", { class: "segments", attrs: { role: "group", "aria-label": label } }, ...buttons);
}
