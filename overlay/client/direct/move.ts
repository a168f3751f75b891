import { subjectOf } from "../work/draft";
import { changesNothing, containerAt, type Drop, dropIn, lineOf } from "./drop";
import { across, boxOf, flowOf, isOutOfFlow, outermost, overlap } from "./geometry";
import { mark } from "./marks";
import { offsetTool } from "./offset";
import { restyle, shift, together } from "./restyle";
import type { Proposal, Tool } from "./tool";

export const nothing: Proposal = { comment: "", edits: [] };

/** Moves elements to a place, where they keep their order. */
export function moveTo(drop: Drop, targets: Element[]): Proposal {
  if (changesNothing(drop, targets) || targets.some((target) => target.contains(drop.other))) return nothing;
  return {
    comment: `Move ${subjectOf(targets)} ${drop.place} ${subjectOf([drop.other])}`,
    edits: (drop.place === "after" ? targets.toReversed() : targets).map((target) => ({ op: "move", ...drop, target })),
  };
}

/** Drags elements to another place in the flow, or by an offset where the flow has none to give. */
export const dragTool: Tool = (subject) => {
  const targets = outermost(subject.elements);
  const element = targets.find((target) => target.contains(subject.element)) ?? subject.element;
  const offset = offsetTool(subject);

  return (motion) => {
    if (!motion.pointer || motion.alt || isOutOfFlow(element)) return offset(motion);
    const container = containerAt(motion.pointer, element, targets);
    if (!container || (container === element.parentElement && flowOf(container).children.length === 1)) return offset(motion);
    const drop = dropIn(container, motion.pointer, targets);
    const proposal = moveTo(drop, targets);
    const marks = [
      ...targets.map((target) => mark("origin", boxOf(target))),
      ...(container === element.parentElement ? [] : [mark("container", boxOf(container))]),
      ...(proposal === nothing ? [] : [mark("insertion", lineOf(drop))]),
    ];
    const carried = targets.flatMap((target) => [shift(target, motion.by), restyle(target, { opacity: "0.85", zIndex: "9999" })]);
    return { ...proposal, preview: together(carried), marks: () => marks };
  };
};

/** Moves elements among their siblings: one place for each unit of the motion, or a whole line across a grid. */
export const stepTool: Tool = ({ element, elements }) => {
  const { children, axis, sign, wraps } = flowOf(element.parentElement ?? document.body);
  const targets = children.filter((child) => elements.includes(child));
  const rest = children.filter((child) => !elements.includes(child));
  const start = children.findIndex((child) => elements.includes(child));
  const perLine = wraps ? children.filter((child) => overlap(boxOf(child), boxOf(children[0] ?? child), across[axis])).length : 0;

  return ({ by }) => {
    const steps = by[axis] * sign + by[across[axis]] * perLine;
    const place = Math.min(Math.max(start + steps, 0), rest.length);
    const other = rest[place > start ? place - 1 : place];
    return other && place !== start ? moveTo({ place: place > start ? "after" : "before", other }, targets) : nothing;
  };
};
