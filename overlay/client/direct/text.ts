// Text is typed into a clear field of the overlay that lies over the element, while the element previews it.
// So the page's nodes never become editable, and paste, IME and undo are the browser's own for plain text.

import { textOf } from "../core/describe";
import { childrenOf, cover, h } from "../core/dom";
import { subjectOf } from "../work/draft";
import { contentBoxOf, pixels } from "./geometry";
import { previewMark, textNodesOf } from "./retext";
import { Session } from "./session";
import type { Studio } from "./studio";
import type { Tool } from "./tool";

const typography = [
  "font-family", "font-size", "font-weight", "font-style", "font-stretch", "font-variant", "font-feature-settings", "font-variation-settings",
  "letter-spacing", "word-spacing", "text-transform", "text-rendering", "text-wrap-style", "direction",
];

/** Returns the element, or the one inside it, whose own text is all the text that it has. */
export function textHolderOf(element: Element): Element | undefined {
  if (element.matches("textarea, select, svg")) return undefined;
  if (textNodesOf(element).length > 0) return element;
  const inner = childrenOf(element).find((child) => textOf(child) !== "" && textOf(child) === textOf(element));
  return inner && textHolderOf(inner);
}

function wordsOf(element: Element): string {
  return textOf(element).replaceAll(previewMark, "");
}

const textTool: Tool<string> = ({ elements }) => {
  const name = subjectOf(elements);
  return (value) => ({
    comment: `Change the text of ${name} to “${value}”`,
    edits: elements.filter((target) => wordsOf(target) !== value).map((target) => ({ op: "text", value, target })),
  });
};

/** Lays the field over an element's text, so that its caret falls between the right letters. */
function fit(field: HTMLTextAreaElement, element: Element): void {
  const nodes = textNodesOf(element);
  const range = new Range();
  range.selectNodeContents(nodes[0] ?? element);
  range.setEndAfter(nodes.at(-1) ?? element);
  const [text, first] = [range.getBoundingClientRect(), range.getClientRects()[0]];
  if (!first) return;
  const style = getComputedStyle(element);
  for (const property of typography) field.style.setProperty(property, style.getPropertyValue(property));
  const lineHeight = pixels(element, "line-height") || first.height;
  const leading = lineHeight - first.height;
  const wraps = text.height > first.height * 1.5;
  const column = wraps && style.display !== "inline" ? contentBoxOf(element) : text;
  Object.assign(field.style, { lineHeight: `${lineHeight}px`, whiteSpace: wraps ? "pre-wrap" : "pre", textAlign: wraps ? style.textAlign : "start", caretColor: style.color });
  // One line gets room for the caret, and for a space that the page does not show yet.
  const spare = wraps ? 0 : first.height;
  cover(field, { x: column.x - (style.direction === "rtl" ? spare : 0), y: text.y - leading / 2, width: column.width + spare, height: text.height + leading });
  field.scrollTo(0, 0);
}

/** Edits the text of the selection in place. Enter, Tab or a press elsewhere ends it, and Escape cancels. */
export function editText(studio: Studio): void {
  const { overlay } = studio;
  const holders = overlay.selection.elements.flatMap((element) => textHolderOf(element) ?? []);
  const element = holders.at(-1);
  if (!element) return studio.notify("This has no text of its own. Pick a part of it, or describe the change.");

  overlay.selection.set(holders, overlay.selection.scope);
  const session = new Session(studio, textTool);
  const typed = (): string => field.value.replace(/\s+/g, " ").trim();
  const end = (keep: boolean): void => {
    stopKeys();
    stopLayout();
    field.remove();
    if (keep && typed() !== "") session.commit();
    else session.cancel();
  };
  const input = (): void => {
    // The page shows a pasted line break as a space, and the caret must agree with it.
    for (const { index } of field.value.matchAll(/[\n\t]/g)) field.setRangeText(" ", index, index + 1);
    session.update(typed());
    fit(field, overlay.selection.elements.at(-1) ?? element);
  };
  const field = h("textarea", {
    class: "inplace",
    attrs: { "aria-label": "Text", spellcheck: "false", enterkeyhint: "done" },
    on: { input, beforeinput: (event) => event.inputType === "insertLineBreak" && event.preventDefault() },
  });
  const stopKeys = overlay.input.claim({
    keydown(event) {
      if (event.isComposing || !["Enter", "Tab", "Escape"].includes(event.key)) return true;
      event.preventDefault();
      end(event.key !== "Escape");
      return true;
    },
    pointerdown(event) {
      if (event.composedPath()[0] !== field) end(true);
      return false;
    },
  });
  const stopLayout = overlay.layout.on(() => fit(field, overlay.selection.elements.at(-1) ?? element));

  field.value = wordsOf(element);
  overlay.layer.append(field);
  fit(field, element);
  field.focus({ preventScroll: true });
  field.select();
}
