// The preview of a move, made of styles alone.

import type { Preview } from "../core/overlay";
import { between, boxOf, contentBoxOf, extent, far, type Flow, flowOf, near, pairs, pixels } from "./geometry";
import { marginOn, probe, restyle, shift, together } from "./restyle";

export interface Move {
  target: Element;
  place: string;
  other: Element;
}

/** Returns how the page looks after moves that all end in one container. */
export function rearrange(moves: Move[]): Preview {
  const container = moves[0]?.other.parentElement;
  const isLocal = container && moves.every(({ target, place, other }) => place !== "into" && target.parentElement === container && other.parentElement === container);
  return isLocal ? reorder(flowOf(container), moves) : together(moves.map((move) => (move.place === "swap" ? exchange(move) : transfer(move))));
}

function exchange({ target, other }: Move): Preview {
  const [x, y] = [boxOf(other).x - boxOf(target).x, boxOf(other).y - boxOf(target).y];
  return together([shift(target, { x, y }), shift(other, { x: -x, y: -y })]);
}

function reorder(flow: Flow, moves: Move[]): Preview {
  let order = flow.children;
  for (const { target, place, other } of moves) {
    const rest = order.filter((child) => child !== target);
    const swapped = order.map((child) => (child === target ? other : child === other ? target : child));
    order = place === "swap" ? swapped : rest.toSpliced(rest.indexOf(other) + (place === "after" ? 1 : 0), 0, target);
  }
  if (flow.arranges && (flow.wraps || order.some((child) => pixels(child.parentElement ?? child, "gap") > 0))) {
    return together(order.map((child, index) => restyle(child, { order: String(index) })));
  }

  // Margins stay with their places, as those of `space-y` do.
  const { axis, sign } = flow;
  const leading = (sign > 0 ? near : far)[axis];
  const boxes = flow.children.map(boxOf);
  const gaps = pairs(boxes).map(([a, b]) => between(a, b, axis)[extent[axis]]);
  let next = boxes[0]?.[leading] ?? 0;
  return together(
    order.map((child, index) => {
      const box = boxOf(child);
      const by = next - box[leading];
      next += sign * (box[extent[axis]] + (gaps[index] ?? 0));
      return shift(child, { [axis]: by });
    }),
  );
}

/** Lifts an element out of its flow, opens a hole by a margin, and lays the element over it. */
function transfer({ target, place, other }: Move): Preview {
  const box = boxOf(target);
  const lifted = restyle(target, { position: "absolute", boxSizing: "border-box", width: `${box.width}px`, height: `${box.height}px`, zIndex: "1" });
  if (place === "into" || !other.parentElement) {
    const by = probe(lifted, () => ({ x: contentBoxOf(other).x - boxOf(target).x, y: contentBoxOf(other).y - boxOf(target).y }));
    return together([lifted, shift(target, by)]);
  }
  const { axis, sign } = flowOf(other.parentElement);
  const isFar = (place === "after") === sign > 0;
  const side = (isFar ? far : near)[axis];
  const gap = pixels(other.parentElement, axis === "x" ? "column-gap" : "row-gap");
  const room = box[extent[axis]] + gap;
  const opened = together([lifted, restyle(other, { [marginOn(side)]: `${pixels(other, `margin-${side}`) + room}px` })]);
  const by = probe(opened, () => {
    const [from, hole] = [boxOf(target), DOMRect.fromRect(boxOf(other))];
    hole[axis] = isFar ? hole[side] + gap : hole[side] - room;
    return { x: hole.x - from.x, y: hole.y - from.y };
  });
  return together([opened, shift(target, by)]);
}
