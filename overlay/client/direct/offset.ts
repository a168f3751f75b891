import { subjectOf } from "../work/draft";
import { axes, type Axis, boxOf, far, middle, near, outermost, siblingsOf } from "./geometry";
import { alignment, below, label, mark } from "./marks";
import { type Magnet, snap } from "./snap";
import type { Tool } from "./tool";

/** The places of a box that others line up with. */
function linesOf(element: Element, axis: Axis): number[] {
  const box = boxOf(element);
  return [box[near[axis]], middle(box)[axis], box[far[axis]]];
}

/** Returns the offsets that line an element up with its parent or a sibling: edge to edge, or middle to middle. */
function alignments(element: Element, others: Element[], axis: Axis): Magnet[] {
  const own = linesOf(element, axis);
  return others.flatMap((other) =>
    linesOf(other, axis).flatMap((line, index) =>
      own
        .filter((_, ownIndex) => ownIndex % 2 === index % 2)
        .map((from) => ({ value: Math.round(line - from), guides: () => [alignment(axis, linesOf(other, axis)[index] ?? line, element, other)] })),
    ),
  );
}

const directions = { x: ["left", "right"], y: ["up", "down"] };

/** Shifts elements with no change to the flow. Shift keeps the pointer to one axis. */
export const offsetTool: Tool = ({ element, elements, theme }) => {
  const targets = outermost(elements);
  const others = [...siblingsOf(element), element.parentElement ?? document.body].filter((other) => !elements.includes(other));
  const magnets = { x: alignments(element, others, "x"), y: alignments(element, others, "y") };

  return (motion) => {
    const by = { ...motion.by };
    if (motion.pointer && motion.shift) by[Math.abs(by.x) > Math.abs(by.y) ? "y" : "x"] = 0;
    const snapped = { x: snap(0, by.x, motion, theme.step, magnets.x), y: snap(0, by.y, motion, theme.step, magnets.y) };
    const [x, y] = [snapped.x.value || 0, snapped.y.value || 0];
    const words = axes
      .filter((axis) => snapped[axis].value)
      .map((axis) => `${Math.abs(snapped[axis].value)}px ${directions[axis][snapped[axis].value > 0 ? 1 : 0]}`);
    return {
      comment: `Shift ${subjectOf(targets)} ${words.join(" and ")}`,
      edits: x || y ? targets.map((target) => ({ op: "offset", x, y, target })) : [],
      marks() {
        const box = boxOf(element);
        return [
          mark("origin", new DOMRect(box.x - x, box.y - y, box.width, box.height)),
          ...axes.flatMap((axis) => snapped[axis].guides?.() ?? []),
          label("size", below(box), `x ${x}  y ${y}`, "offset"),
        ];
      },
    };
  };
};
