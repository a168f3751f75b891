export interface Row {
  /** Stays the same for as long as the row should. */
  key: string;
  build(): HTMLElement;
}

/** Shows a list. Rows that have not changed stay in place, with their focus and their selected text. */
export class Rows {
  readonly #list: HTMLElement;
  #built = new Map<string, HTMLElement>();

  constructor(list: HTMLElement) {
    this.#list = list;
    list.tabIndex = -1;
  }

  show(rows: Row[]): void {
    const list = this.#list;
    const focused = list.querySelector(":focus");
    const built = new Map(rows.map((row) => [row.key, this.#built.get(row.key) ?? row.build()]));
    for (const [key, element] of this.#built) {
      if (!built.has(key)) element.remove();
    }
    this.#built = built;
    for (const [i, element] of [...built.values()].entries()) {
      if (list.children[i] !== element) list.insertBefore(element, list.children[i] ?? null);
    }
    if (focused instanceof HTMLElement) (focused.isConnected ? focused : list).focus({ preventScroll: true });
  }
}
