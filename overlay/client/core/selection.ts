import { Signal } from "./signal";

/** Whether an edit is for the selected instance of some markup, or for all of them. */
export type Scope = "one" | "all";

export class Selection {
  /** Fires when the elements or the scope change. */
  readonly changed = new Signal();
  #elements: readonly Element[] = [];
  #scope: Scope = "one";

  /** In the order in which they were picked. */
  get elements(): readonly Element[] {
    return this.#elements;
  }

  get scope(): Scope {
    return this.#scope;
  }

  set(elements: readonly Element[], scope: Scope = "one"): void {
    this.#elements = elements;
    this.#scope = scope;
    this.changed.emit();
  }

  toggle(element: Element): void {
    const others = this.#elements.filter((other) => other !== element);
    this.set(others.length < this.#elements.length ? others : [...others, element], this.#scope);
  }
}
