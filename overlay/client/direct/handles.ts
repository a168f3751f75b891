// The handles of the selection. Their nodes last across layouts, so that focus stays on one while it moves.

import { fill, h } from "../core/dom";
import { icon } from "../core/icons";
import { bandsOf, gapMarks, gapOf, gapTool } from "./gap";
import { type Axis, axisOf, boxOf, extent, inset, middle, outward, type Point, type Side, sides } from "./geometry";
import { label, mark } from "./marks";
import { dragTool } from "./move";
import { arrows, nudge } from "./nudge";
import { paddingBand, paddingOf, paddingTool } from "./padding";
import { trackPress } from "./pointer";
import { isResizable, resizeTool } from "./resize";
import type { Studio } from "./studio";
import type { Tool } from "./tool";

interface Handle {
  /** Such as "gap-0", "padding-top" or "size-bottom-right". */
  id: string;
  name: string;
  looks: string;
  at: Point;
  value: number;
  cursor: string;
  tool: Tool;
  /** Draws what it changes, while it is hovered or focused. */
  hint?: () => HTMLElement[];
}

const cursors = { x: "ew-resize", y: "ns-resize" };

/** Handles keep at least this far apart, however small the element. */
const smallestFrame = 18;
/** On a shorter edge than this, the handle in its middle shows only when hovered. */
const shortEdge = 34;
/** In a thinner element than this, padding handles would hide the content, and sit outside. */
const thin = 56;
/** How far a padding handle stays from the edge, which is the resize handle's. */
const clearance = 10;
const mostGapHandles = 24;

function frameOf(element: Element): DOMRect {
  const box = boxOf(element);
  return inset(box, (side) => Math.min((box[extent[axisOf[side]]] - smallestFrame) / 2, 0));
}

function sizeHandles(element: Element): Handle[] {
  const frame = frameOf(element);
  const corners: Side[][] = [["top", "left"], ["top", "right"], ["bottom", "right"], ["bottom", "left"]];
  return [...sides.map((side) => [side]), ...corners].map((edges) => {
    const at = middle(frame);
    for (const side of edges) at[axisOf[side]] = frame[side];
    const [side = "top", second] = edges;
    const axis = axisOf[side];
    const isCrowded = !second && frame[axis === "x" ? "height" : "width"] < shortEdge;
    return {
      id: `size-${edges.join("-")}`,
      name: `Resize from the ${edges.join(" ")}`,
      looks: `size${isCrowded ? " quiet" : ""}`,
      at,
      value: boxOf(element)[extent[axis]],
      cursor: second ? (outward[side] === outward[second] ? "nwse-resize" : "nesw-resize") : cursors[axis],
      tool: resizeTool(edges),
    };
  });
}

function spacing(axis: Axis, at: Point, value: number, bands: () => HTMLElement[]): Pick<Handle, "looks" | "at" | "value" | "cursor" | "hint"> {
  return { looks: `spacing ${axis}`, at, value, cursor: cursors[axis], hint: () => [...bands(), label("spacing", { x: at.x, y: at.y - 24 }, String(value))] };
}

function paddingHandles(element: Element): Handle[] {
  const frame = frameOf(element);
  return sides.map((side) => {
    const axis = axisOf[side];
    const value = paddingOf(element, side);
    const at = middle(frame);
    at[axis] = frame[side] - outward[side] * (frame[extent[axis]] < thin ? -clearance : Math.max(value / 2, clearance));
    const handle = spacing(axis, at, value, () => [mark("band", paddingBand(element, side))]);
    return { ...handle, id: `padding-${side}`, name: `Padding at the ${side}`, looks: handle.looks + (value > 0 ? "" : " quiet"), tool: paddingTool(side) };
  });
}

function gapHandles(element: Element): Handle[] {
  const value = gapOf(element);
  if (value === undefined) return [];
  return bandsOf(element)
    .map(({ axis, box }, index) => ({ ...spacing(axis, middle(box), value, () => gapMarks(element)), id: `gap-${index}`, name: "Gap", tool: gapTool(index) }))
    .filter(({ at }) => at.y >= 0 && at.y <= innerHeight)
    .slice(0, mostGapHandles);
}

export class Handles {
  readonly #studio: Studio;
  readonly #hints = h("div", { class: "marks" });
  readonly #root = h("div", { class: "handles", attrs: { role: "group", "aria-label": "Size and spacing" }, on: { mousedown: keepFocus } });
  /** A finger on the page scrolls it, so a finger moves the selection by this. */
  readonly #grip = h("div", { class: "mover", on: { pointerdown: (event) => this.#press(event, dragTool, "grabbing") } }, icon("grip"));
  readonly #nodes = new Map<string, HTMLElement>();
  #handles: Handle[] = [];
  /** The id of the handle that the pointer is on or drags. */
  #held: string | undefined;

  constructor(studio: Studio) {
    this.#studio = studio;
    this.#root.append(this.#grip);
    studio.marks.before(this.#hints);
    studio.marks.after(this.#root);
    studio.overlay.layout.on(() => this.#draw());
    studio.overlay.selection.changed.on(() => this.#draw());
  }

  /** Takes a key that was pressed on a handle, and reports whether it did. */
  takeKey(event: KeyboardEvent): boolean {
    const handle = this.#handles.find(({ id }) => this.#nodes.get(id) === event.composedPath()[0]);
    if (!handle || !arrows[event.key]) return false;
    nudge(this.#studio, event, handle.tool);
    return true;
  }

  #press(event: PointerEvent, tool: Tool, cursor: string): void {
    const element = this.#studio.overlay.selection.elements.at(-1);
    if (element) trackPress(this.#studio, event, { tool, element, cursor, threshold: 2 });
  }

  #draw(): void {
    const { overlay } = this.#studio;
    const element = overlay.selection.elements.at(-1);
    const isShown = element !== undefined && element.getClientRects().length > 0;
    this.#root.hidden = !isShown;
    this.#root.classList.toggle("busy", overlay.busy);
    this.#handles = isShown ? [...gapHandles(element), ...paddingHandles(element), ...(isResizable(element) ? sizeHandles(element) : [])] : [];
    if (isShown) place(this.#grip, frameOf(element));

    for (const [id, node] of this.#nodes) {
      if (this.#handles.some((handle) => handle.id === id)) continue;
      node.remove();
      this.#nodes.delete(id);
    }
    if (!overlay.busy) this.#held = this.#handles.find(({ id }) => this.#nodes.get(id)?.matches(":hover"))?.id;
    const firstGap = this.#handles.find(({ id }) => id.startsWith("gap"));
    for (const handle of this.#handles) {
      const node = this.#nodes.get(handle.id) ?? this.#add(handle);
      node.className = `handle ${handle.looks}${handle.id === this.#held ? " held" : ""}`;
      node.tabIndex = handle.id.startsWith("gap") && handle !== firstGap ? -1 : 0;
      node.style.cursor = handle.cursor;
      node.setAttribute("aria-valuenow", String(Math.round(handle.value)));
      node.setAttribute("aria-valuetext", `${Math.round(handle.value)} pixels`);
      place(node, handle.at);
    }
    const active = overlay.busy ? undefined : this.#handles.find(({ id }) => id === this.#held || this.#nodes.get(id)?.matches(":focus-visible"));
    fill(this.#hints, ...(active?.hint?.() ?? []));
  }

  #add({ id, name }: Handle): HTMLElement {
    const redraw = (): void => this.#studio.overlay.layout.invalidate();
    const pointerdown = (event: PointerEvent): void => {
      const handle = this.#handles.find((other) => other.id === id);
      if (handle) this.#press(event, handle.tool, handle.cursor);
    };
    const node = h("div", {
      attrs: { role: "slider", "aria-label": name, "data-handle": id },
      on: { pointerdown, pointerover: redraw, pointerout: redraw, focus: redraw, blur: redraw },
    });
    this.#nodes.set(id, this.#root.appendChild(node));
    return node;
  }
}

function keepFocus(event: MouseEvent): void {
  event.preventDefault();
}

function place(node: HTMLElement, { x, y }: Point): void {
  Object.assign(node.style, { left: `${x}px`, top: `${y}px` });
}
