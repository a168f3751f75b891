import type { Preview } from "../core/overlay";
import { subjectOf } from "../work/draft";
import { across, type Axis, between, boxOf, extent, far, type Flow, flowOf, middle, near, overlap, pairs, pixels, type Point, siblingsOf, union } from "./geometry";
import { label, mark } from "./marks";
import { marginOn, probe, restyle, together } from "./restyle";
import { type Magnet, snap, tokenMagnets } from "./snap";
import { tidy, type Tool } from "./tool";

const cssGap = { x: "column-gap", y: "row-gap" } as const;

/** The room between two children, or between two lines of them. */
export interface Band {
  axis: Axis;
  box: DOMRect;
}

/** Returns a container's gap, or nothing where no one number parts its children. */
export function gapOf(container: Element): number | undefined {
  const flow = flowOf(container);
  const [first, ...rest] = bandsOf(container).map(({ axis, box }) => tidy(box[extent[axis]]));
  if (first === undefined) return undefined;
  if (usesMargins(flow)) return rest.every((gap) => Math.abs(gap - first) < 1) ? first : undefined;
  const isSpread = getComputedStyle(container).justifyContent.startsWith("space-");
  return flow.arranges && !isSpread ? pixels(container, cssGap[flow.axis]) : undefined;
}

function usesMargins({ children, axis, arranges }: Flow): boolean {
  const container = children[0]?.parentElement;
  if (!container || (arranges && pixels(container, cssGap[axis]) > 0)) return false;
  return pairs(children).every((pair) => pair.some((child) => pixels(child, `margin-${near[axis]}`) + pixels(child, `margin-${far[axis]}`) > 0));
}

/** Where rows and columns have gaps of their own, an edit changes that of the flow's axis alone. */
function hasOneGap(container: Element): boolean {
  return pixels(container, cssGap.x) === pixels(container, cssGap.y);
}

export function bandsOf(container: Element): Band[] {
  const { children, axis, wraps } = flowOf(container);
  const bands: Band[] = [];
  const lines: DOMRect[] = [];
  let previous: DOMRect | undefined;
  for (const box of children.map(boxOf)) {
    if (previous && (!wraps || overlap(previous, box, across[axis]))) {
      bands.push({ axis, box: between(previous, box, axis) });
      lines.push(union(lines.pop() ?? box, box));
    } else {
      lines.push(box);
    }
    previous = box;
  }
  const betweenLines = hasOneGap(container) ? pairs(lines).map(([a, b]) => ({ axis: across[axis], box: between(a, b, across[axis]) })) : [];
  return [...bands, ...betweenLines];
}

export function regap(container: Element, value: string): Preview {
  const flow = flowOf(container);
  if (!usesMargins(flow)) {
    return restyle(container, { [hasOneGap(container) ? "gap" : flow.axis === "x" ? "columnGap" : "rowGap"]: value });
  }
  const [leading, trailing] = flow.sign > 0 ? [near[flow.axis], far[flow.axis]] : [far[flow.axis], near[flow.axis]];
  return together(pairs(flow.children).flatMap(([a, b]) => [restyle(a, { [marginOn(trailing)]: value }), restyle(b, { [marginOn(leading)]: "0px" })]));
}

export function gapMarks(container: Element): HTMLElement[] {
  return bandsOf(container).map(({ box }) => mark("band", box));
}

/** Drags the gap by the band with an index. */
export function gapTool(index: number): Tool {
  return ({ element, elements, theme }) => {
    const start = gapOf(element) ?? 0;
    const flow = flowOf(element);
    const axis = bandsOf(element)[index]?.axis ?? flow.axis;
    const centre = (): Point => middle(bandsOf(element)[index]?.box ?? boxOf(element));
    // The gap grows in the direction that takes its handle along, whatever the alignment and the writing direction.
    const travel = probe(regap(element, `${start + 2}px`), centre)[axis] - centre()[axis];
    const sign = Math.abs(travel) > 0.25 ? Math.sign(travel) : axis === flow.axis ? flow.sign : 1;
    const magnets = [...tokenMagnets(theme), ...siblingsOf(element).flatMap(gapMagnet)];
    const targets = elements.filter((target) => gapOf(target) !== undefined);

    return (motion) => {
      const { value, token, guides } = snap(start, Math.max(sign * motion.by[axis], -start), motion, theme.step, magnets);
      return {
        comment: `Set the gap of ${subjectOf(targets)} to ${token ?? `${value}px`}`,
        edits: value === start ? [] : targets.map((target) => ({ op: "style", property: "gap", value: token ?? `${value}px`, target })),
        marks() {
          const { x, y } = centre();
          return [...targets.flatMap(gapMarks), ...(guides?.() ?? []), label("spacing", { x, y: y - 24 }, String(value), token)];
        },
      };
    };
  };
}

function gapMagnet(sibling: Element): Magnet[] {
  const value = gapOf(sibling);
  return value ? [{ value, guides: () => gapMarks(sibling) }] : [];
}
