// Every input event passes one capturing listener on the window, before the app can see it.
// What is meant for the overlay stops there, so a dialog's focus trap, its click-outside and the
// app's shortcuts never learn of it. As it then never reaches the shadow root either, the overlay's
// own handlers are kept here, and are called along the event's path.

import type { Stop } from "./signal";

const routed = [
  "pointerdown", "pointermove", "pointerup", "pointercancel", "pointerover", "pointerout",
  "mousedown", "mousemove", "mouseup", "mouseover", "mouseout", "click", "dblclick", "auxclick", "contextmenu",
  "touchstart", "touchmove", "touchend", "wheel",
  "keydown", "keypress", "keyup", "beforeinput", "input", "change", "copy", "cut", "paste",
  "focus", "blur", "focusin", "focusout",
] as const;

export type Routed = (typeof routed)[number];
export type Handlers = { [K in Routed]?: (event: HTMLElementEventMap[K]) => void };

/** A handler that returns true has taken the event: no later one sees it, nor does the app. */
export type Claim = { [K in Routed]?: (event: HTMLElementEventMap[K]) => boolean };

const handlers = new WeakMap<EventTarget, Handlers[]>();

/** Stands in for addEventListener on the overlay's own elements. Every event bubbles. */
export function listen(target: EventTarget, on: Handlers): void {
  handlers.set(target, [...(handlers.get(target) ?? []), on]);
}

function call(on: Handlers | Claim, event: Event): unknown {
  return (on[event.type as Routed] as ((event: Event) => unknown) | undefined)?.(event);
}

function deliver(event: Event, path: EventTarget[]): void {
  for (const target of path) {
    for (const on of handlers.get(target) ?? []) call(on, event);
  }
}

/** Reports whether keys are going into a field, of the page or of the overlay. */
export function isTyping(event: Event): boolean {
  const [target] = event.composedPath();
  return target instanceof HTMLElement && (target.isContentEditable || target.matches("input, textarea, select"));
}

export class Input {
  readonly #host: Element;
  #claims: Claim[] = [];

  constructor(host: Element) {
    this.#host = host;
    for (const type of routed) {
      // A blocking listener for these would slow the page's scrolling down.
      const passive = type === "wheel" || type.startsWith("touch");
      addEventListener(type, (event) => this.#route(event), { capture: true, passive });
      // Hover and focus that go from one of the overlay's elements to another never leave the shadow root.
      host.shadowRoot?.addEventListener(type, (event) => deliver(event, event.composedPath()), { capture: true, passive });
    }
  }

  /** The latest claim is asked first. The browser's default action is the claim's to prevent. */
  claim(claim: Claim): Stop {
    this.#claims = [claim, ...this.#claims];
    return () => {
      this.#claims = this.#claims.filter((other) => other !== claim);
    };
  }

  #route(event: Event): void {
    const path = event.composedPath();
    const depth = path.indexOf(this.#host);
    const entersOverlay = event instanceof FocusEvent && event.relatedTarget === this.#host;
    const claimed = this.#claims.some((claim) => call(claim, event));
    if (claimed || entersOverlay || depth >= 0) event.stopImmediatePropagation();
    if (!claimed && depth >= 0) deliver(event, path.slice(0, depth));
  }
}
