import { instancesOf } from "../core/describe";
import { childrenOf } from "../core/dom";
import type { ElementEdit, Preview } from "../core/overlay";
import type { Property, Theme } from "../protocol";
import { signatureOf } from "./bookmark";
import { regap } from "./gap";
import { flowOf, pixels, sides } from "./geometry";
import { type Move, rearrange } from "./rearrange";
import { restyle, shift, together, until } from "./restyle";
import { retext } from "./retext";

/** Returns how the page will look after some edits, on every instance that they change. */
export function previewOf(edits: ElementEdit[], theme: Theme): Preview {
  const previews: Preview[] = [];
  const moves: Move[][] = [];
  // An offset goes first, as it would take a change of size for its own landing.
  for (const edit of edits.toSorted((a, b) => Number(b.op === "offset") - Number(a.op === "offset"))) {
    const targets = edit.all ? instancesOf(edit.target) : [edit.target];
    if (edit.op !== "move") {
      previews.push(...targets.map((target) => previewOn(target, edit, theme)));
      continue;
    }
    const others = edit.all ? instancesOf(edit.other) : [];
    const twins = others.length === targets.length ? targets.map((target, index) => ({ ...edit, target, other: others[index] ?? edit.other })) : [edit];
    twins.forEach((move, index) => (moves[index] ??= []).push(move));
  }
  return together([...previews, ...moves.map((group) => until(familiesOf(group.map((move) => move.target)), rearrange(group)))]);
}

function previewOn(target: Element, edit: Exclude<ElementEdit, { op: "move" }>, theme: Theme): Preview {
  switch (edit.op) {
    case "text":
      return retext(target, edit.value);
    case "insert":
    case "draw":
      return together([]); // a node of ours would trip the framework, so the ink stands in
    case "delete":
      return until(familiesOf([target]), restyle(target, { display: "none", visibility: "hidden" }));
    case "offset":
      return until(() => placementOf(target), shift(target, edit));
    case "style": {
      const value = [...theme.colors, ...theme.spacings].find((token) => token.name === edit.value)?.value ?? edit.value;
      return previewStyle(target, edit.property, typeof value === "number" ? `${value}px` : value);
    }
  }
}

export function previewStyle(target: Element, property: Property, value: string): Preview {
  switch (property) {
    case "gap":
      return regap(target, value);
    case "fill":
      return restyle(target, { backgroundColor: value });
    case "stroke": {
      const hasBorder = sides.some((side) => pixels(target, `border-${side}-width`) > 0);
      return restyle(target, hasBorder ? { borderColor: value } : { border: `1px solid ${value}` });
    }
    case "width":
    case "height": {
      const flexes = target.parentElement && flowOf(target.parentElement).axis === (property === "width" ? "x" : "y");
      return restyle(target, { [property]: value, ...(flexes && { flex: "none" }), ...(property === "width" && { maxWidth: "none" }) });
    }
    default:
      return restyle(target, { [property]: value });
  }
}

/** Frameworks reuse nodes for other content, so it is the parents' content that shows when a move or a delete has landed. */
function familiesOf(elements: Element[]): () => string {
  const parents = elements.map((element) => element.parentElement);
  return () => parents.flatMap(childrenOf).map(signatureOf).join("\n");
}

function placementOf(element: Element): string {
  const style = getComputedStyle(element);
  return [style.left, style.top, style.marginLeft, style.marginTop, style.translate, style.transform].join();
}
