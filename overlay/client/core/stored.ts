// What outlives a reload is kept in the tab's sessionStorage, which can be forbidden or full.

/** A preference outlives the tab too. */
type Store = "sessionStorage" | "localStorage";

export function load<T>(name: string, fallback: T, store: Store = "sessionStorage"): T {
  try {
    return (JSON.parse(window[store].getItem(`s2c:${name}`) ?? "null") as T | null) ?? fallback;
  } catch {
    return fallback;
  }
}

/** Where there is no room for screenshots, the rest is kept without them. */
export function save(name: string, value: unknown, store: Store = "sessionStorage"): void {
  for (const omitted of [undefined, "screenshot"]) {
    try {
      window[store].setItem(`s2c:${name}`, JSON.stringify(value, (key, part: unknown) => (key === omitted ? undefined : part)));
      return;
    } catch {
      // It still holds until the page is left.
    }
  }
}
