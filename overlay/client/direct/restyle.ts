import type { Preview } from "../core/overlay";

/** CSS properties by their names in scripts, such as `marginTop`. */
export type Styles = Record<string, string>;

/** Overrides styles by a finished animation, which leaves no trace in the DOM for a framework to trip over. */
export function restyle(element: Element, styles: Styles, composite: CompositeOperation = "replace"): Preview {
  let animation: Animation | undefined;
  return {
    show() {
      animation?.cancel();
      animation = element.animate([styles, styles], { fill: "both", composite });
      animation.persist();
    },
    hide: () => animation?.cancel(),
  };
}

/** Moves an element on from wherever its own styles put it. */
export function shift(element: Element, { x = 0, y = 0 }): Preview {
  // Transforms pass over inline boxes.
  if (getComputedStyle(element).display === "inline" && !element.matches("img, svg, video, canvas")) {
    return restyle(element, { position: "relative", left: `${x}px`, top: `${y}px` });
  }
  return restyle(element, { translate: `${x}px ${y}px` }, "add");
}

export function together(previews: readonly Preview[]): Preview {
  const hide = (): void => previews.forEach((preview) => preview.hide());
  return {
    show() {
      hide(); // so that each sees the page as it did the first time
      previews.forEach((preview) => preview.show());
    },
    hide,
  };
}

/** Shows a preview only while `read` gives what it gives now. On top of the real edit, a relative one would count twice. */
export function until(read: () => string, preview: Preview): Preview {
  const before = read();
  return {
    show() {
      preview.hide();
      if (read() === before) preview.show();
    },
    hide: () => preview.hide(),
  };
}

/** Returns what `measure` finds while a preview shows. */
export function probe<T>(preview: Preview, measure: () => T): T {
  preview.show();
  const result = measure();
  preview.hide();
  return result;
}

/** Returns the script name of a side's margin. */
export function marginOn(side: string): string {
  return `margin${side.charAt(0).toUpperCase()}${side.slice(1)}`;
}
