import type { ElementEdit } from "../core/overlay";
import { subjectOf } from "../work/draft";
import { axisOf, boxOf, extent, far, isOutOfFlow, near, opposite, outward, pixels, siblingsOf, type Side } from "./geometry";
import { alignment, below, label, ruler } from "./marks";
import { previewStyle } from "./preview";
import { probe } from "./restyle";
import { type Magnet, snap, tokenMagnets } from "./snap";
import { tidy, type Tool } from "./tool";

export function isResizable(element: Element): boolean {
  return getComputedStyle(element).display !== "inline" || element.matches("img, svg, video, canvas, iframe");
}

/** Returns how far an edge moves for each pixel that the element grows. */
function driftOf(element: Element, edge: Side): number {
  const property = extent[axisOf[edge]];
  const at = (size: number): number => probe(previewStyle(element, property, `${size}px`), () => boxOf(element)[edge]);
  const size = pixels(element, property);
  return tidy((at(size + 2) - at(size)) / 2);
}

/** Returns the sizes at which an element is as large as a sibling, or has its dragged edge on one of theirs. */
function siblingMagnets(element: Element, side: Side, start: number): Magnet[] {
  const axis = axisOf[side];
  const box = boxOf(element);
  const follows = isOutOfFlow(element) || driftOf(element, opposite[side]) === 0;
  const siblings = siblingsOf(element);
  const pushed = probe(previewStyle(element, extent[axis], `${start + 2}px`), () => siblings.map(boxOf));
  return siblings.flatMap((sibling, index) => {
    const other = boxOf(sibling);
    const sameSize = { value: start + other[extent[axis]] - box[extent[axis]], guides: () => [ruler(axis, boxOf(sibling)), ruler(axis, boxOf(element))] };
    // A sibling that the edge pushes along can never be met.
    const staysPut = pushed[index]?.[axis] === other[axis];
    const edges = (follows && staysPut ? [near[axis], far[axis]] : []).map((edge) => ({
      value: start + outward[side] * (other[edge] - box[side]),
      guides: () => [alignment(axis, boxOf(sibling)[edge], element, sibling)],
    }));
    return [...edges, sameSize].map((magnet) => ({ ...magnet, value: Math.round(magnet.value) }));
  });
}

/** Drags one edge, or the two of a corner. */
export function resizeTool(edges: readonly Side[]): Tool {
  return ({ element, elements, theme }) => {
    const targets = elements.filter(isResizable);
    const dimensions = edges.map((side) => {
      const axis = axisOf[side];
      const start = tidy(pixels(element, extent[axis]));
      return { side, axis, start, magnets: [...siblingMagnets(element, side, start), ...tokenMagnets(theme)].filter(({ value }) => value > 0) };
    });

    return (motion) => {
      const sizes = dimensions
        .map(({ side, axis, start, magnets }) => {
          const change = Math.max(outward[side] * motion.by[axis], Math.min(theme.step - start, 0));
          return { side, axis, start, ...snap(start, change, motion, theme.step, magnets) };
        })
        .filter(({ start, value }) => value !== start);
      const edits = targets.flatMap((target): ElementEdit[] => {
        // In the flow, the container decides which edge stays. Outside it, an offset holds the opposite one.
        const offset = { x: 0, y: 0 };
        for (const { side, axis, value } of isOutOfFlow(target) ? sizes : []) {
          offset[axis] = Math.round(driftOf(target, opposite[side]) * (pixels(target, extent[axis]) - value)) || 0;
        }
        const resized = sizes.map(({ axis, value }): ElementEdit => ({ op: "style", property: extent[axis], value: `${value}px`, target }));
        return offset.x || offset.y ? [...resized, { op: "offset", ...offset, target }] : resized;
      });
      return {
        comment: `Set ${sizes.map(({ axis, value }) => `the ${extent[axis]} to ${value}px`).join(" and ")} for ${subjectOf(targets)}`,
        edits,
        marks() {
          const box = boxOf(element);
          return [...sizes.flatMap(({ guides }) => guides?.() ?? []), label("size", below(box), `${Math.round(box.width)} × ${Math.round(box.height)}`)];
        },
      };
    };
  };
}
