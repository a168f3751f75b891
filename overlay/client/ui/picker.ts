import { find, isAsMarked, type Mark, markOf } from "../check/mark";
import { instancesOf } from "../core/describe";
import { cover, fill, h } from "../core/dom";
import { listen } from "../core/input";
import type { Overlay } from "../core/overlay";

function outline(look: string, element: Element): HTMLElement {
  const box = h("div", { class: `outline ${look}` });
  cover(box, element.getBoundingClientRect());
  return box;
}

function nameTag(element: Element): HTMLElement {
  const { left, top, bottom, width, height } = element.getBoundingClientRect();
  const tag = h("div", { class: "tag name" }, element.localName, h("span", {}, `${Math.round(width)} × ${Math.round(height)}`));
  tag.style.left = `${Math.max(2, Math.min(left, innerWidth - 130))}px`;
  tag.style.top = `${top >= 26 ? top - 24 : Math.max(2, Math.min(bottom + 4, innerHeight - 24))}px`;
  return tag;
}

/** The shield takes the wheel too, so what scrolls beneath it is scrolled by hand. The document scrolls by itself. */
export function scrollerOf(element: Element | null | undefined, wheel: { deltaX: number; deltaY: number }): Element | undefined {
  if (!element || element === document.scrollingElement) return undefined;
  const { overflowX, overflowY } = getComputedStyle(element);
  const hasRoom = (overflow: string, delta: number, at: number, most: number): boolean =>
    /auto|scroll/.test(overflow) && (delta < 0 ? at > 0 : delta > 0 && at < most - 1);
  const scrolls =
    hasRoom(overflowY, wheel.deltaY, element.scrollTop, element.scrollHeight - element.clientHeight) ||
    hasRoom(overflowX, wheel.deltaX, element.scrollLeft, element.scrollWidth - element.clientWidth);
  return scrolls ? element : scrollerOf(element.parentElement, wheel);
}

/** Selects with the pointer, and outlines what is hovered and selected. */
export class Picker {
  readonly #overlay: Overlay;
  readonly #outlines = h("div");
  #pointer: { x: number; y: number } | undefined;
  #marks: Mark[] = [];
  #dragged = false;

  constructor(overlay: Overlay) {
    this.#overlay = overlay;
    const { shield, selection, layout } = overlay;
    overlay.layer.prepend(this.#outlines);
    listen(shield, {
      pointermove: (event) => this.#point(event.pointerType === "touch" ? undefined : { x: event.clientX, y: event.clientY }),
      pointerout: () => this.#point(undefined),
      mousedown: (event) => event.preventDefault(), // which would move the focus
      click: (event) => this.#click(event),
    });
    overlay.input.claim({
      pointerdown: () => (this.#dragged = false),
      // With the shield in the pointer's way, only a key can click the app.
      click: (event) => {
        const blocked = overlay.mode === "pick" && !overlay.busy && event.isTrusted && !event.composedPath().includes(overlay.surface.host);
        if (blocked) event.preventDefault();
        return blocked;
      },
      wheel: (event) => {
        if (event.composedPath()[0] !== shield) return false;
        scrollerOf(overlay.elementAt(event.clientX, event.clientY), event)?.scrollBy({ left: event.deltaX, top: event.deltaY, behavior: "instant" });
        return true;
      },
    });
    overlay.changed.on(() => (this.#dragged ||= overlay.busy));
    selection.changed.on(() => {
      this.#marks = selection.elements.map(markOf);
      layout.invalidate();
    });
    layout.on(() => {
      this.#follow();
      this.#draw();
    });
  }

  get hovered(): Element | undefined {
    const overlay = this.#overlay;
    return this.#pointer && overlay.mode === "pick" && !overlay.busy ? overlay.elementAt(this.#pointer.x, this.#pointer.y) : undefined;
  }

  /** Lets the hover outline go until the pointer moves, as the keyboard has taken the lead. */
  rest(): void {
    this.#point(undefined);
  }

  #point(at: { x: number; y: number } | undefined): void {
    this.#pointer = at;
    this.#overlay.layout.invalidate();
  }

  #click(event: MouseEvent): void {
    if (this.#dragged) return;
    const { selection } = this.#overlay;
    const element = this.#overlay.elementAt(event.clientX, event.clientY);
    if (element && event.shiftKey) selection.toggle(element);
    else if (selection.elements.length !== 1 || selection.elements[0] !== element) selection.set(element ? [element] : []);
  }

  /** Keeps the selection on the same content when the app replaces or reuses its nodes. */
  #follow(): void {
    const { selection } = this.#overlay;
    if (selection.elements.every((element, i) => isAsMarked(element, this.#marks[i] ?? []))) return;
    const found = this.#marks.flatMap((mark) => find(mark) ?? []);
    if (found.length !== selection.elements.length || found.some((element, i) => element !== selection.elements[i])) selection.set(found, selection.scope);
    else this.#marks = found.map(markOf);
  }

  #draw(): void {
    const { elements, scope } = this.#overlay.selection;
    const isOther = (element: Element): boolean => !elements.includes(element);
    const kin = scope === "all" ? elements.flatMap(instancesOf).filter(isOther) : [];
    const hovered = this.hovered;
    fill(
      this.#outlines,
      ...kin.map((element) => outline("kin", element)),
      ...elements.map((element) => outline("selected", element)),
      ...(hovered && isOther(hovered) ? [outline("hovered", hovered), nameTag(hovered)] : []),
    );
  }
}
