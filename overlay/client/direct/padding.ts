import { subjectOf } from "../work/draft";
import { axisOf, inset, middle, opposite, outward, paddingBoxOf, pixels, siblingsOf, type Side, sides, span } from "./geometry";
import { label, mark } from "./marks";
import { probe, restyle } from "./restyle";
import { type Magnet, snap, tokenMagnets } from "./snap";
import { tidy, type Tool } from "./tool";

export function paddingOf(element: Element, side: Side): number {
  return tidy(pixels(element, `padding-${side}`));
}

export function paddingBand(element: Element, side: Side): DOMRect {
  const box = paddingBoxOf(element);
  return span(axisOf[side], box[side], box[side] - outward[side] * paddingOf(element, side), box);
}

function shorthand(element: Element, changed: readonly Side[], value: number): string {
  return sides.map((side) => `${changed.includes(side) ? value : paddingOf(element, side)}px`).join(" ");
}

/** Shades some sides, and no corner twice. */
function bandMarks(element: Element, shaded: readonly Side[]): HTMLElement[] {
  const corners = (side: Side): number => (axisOf[side] === "y" && shaded.includes(side) ? paddingOf(element, side) : 0);
  return shaded.map((side) => mark("band", inset(paddingBand(element, side), axisOf[side] === "x" ? corners : () => 0)));
}

/** Drags one side's padding: with Alt the opposite one too, and with Shift all four. */
export function paddingTool(side: Side): Tool {
  return ({ element, elements, theme }) => {
    const start = paddingOf(element, side);
    const axis = axisOf[side];
    const centre = (): number => middle(paddingBand(element, side))[axis];
    // A box that hugs its content grows outward, and one of a set size inward. The handle follows the pointer in both.
    const sign = Math.sign(probe(restyle(element, { padding: shorthand(element, [side], start + 2) }), centre) - centre()) || -outward[side];
    const magnets: Magnet[] = [
      ...tokenMagnets(theme),
      ...siblingsOf(element).map((sibling) => ({ value: paddingOf(sibling, side), guides: () => [mark("band", paddingBand(sibling, side))] })),
    ];

    return (motion) => {
      const { value, token, guides } = snap(start, Math.max(sign * motion.by[axis], -start), motion, theme.step, magnets);
      const changed = motion.shift ? sides : motion.alt ? [side, opposite[side]] : [side];
      const named = motion.shift ? token : undefined;
      return {
        comment: `Set the ${motion.shift ? "" : `${changed.join(" and ")} `}padding of ${subjectOf(elements)} to ${named ?? `${value}px`}`,
        edits: value === start ? [] : elements.map((target) => ({ op: "style", property: "padding", value: named ?? shorthand(target, changed, value), target })),
        marks() {
          const { x, y } = middle(paddingBand(element, side));
          return [...elements.flatMap((target) => bandMarks(target, changed)), ...(guides?.() ?? []), label("spacing", { x, y: y - 24 }, String(value), token)];
        },
      };
    };
  };
}
