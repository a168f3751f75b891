import { Signal } from "./signal";

/** Fires, at most once a frame, when the page may have moved. An idle page costs nothing. */
export class Layout extends Signal {
  readonly #mutations = new MutationObserver(() => this.invalidate());
  readonly #sizes = new ResizeObserver(() => this.invalidate());
  #watching: AbortController | undefined;
  #due = false;

  invalidate(): void {
    if (this.#due) return;
    this.#due = true;
    requestAnimationFrame(() => {
      this.#due = false;
      this.emit();
      if (this.#watching && document.getAnimations().some((animation) => animation instanceof CSSTransition)) this.invalidate();
    });
  }

  watch(wanted: boolean): void {
    if (wanted === Boolean(this.#watching)) return;
    this.#watching?.abort();
    this.#mutations.disconnect();
    this.#sizes.disconnect();
    this.#watching = wanted ? new AbortController() : undefined;
    if (!this.#watching) return;
    this.#mutations.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    this.#sizes.observe(document.documentElement);
    for (const type of ["scroll", "resize", "transitionrun", "animationend"]) {
      addEventListener(type, () => this.invalidate(), { capture: true, passive: true, signal: this.#watching.signal });
    }
  }
}
