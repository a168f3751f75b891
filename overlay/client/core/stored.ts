// What outlives a reload is kept in the tab's sessionStorage, which can be forbidden or full.

export function load<T>(name: string, fallback: T): T {
  try {
    return (JSON.parse(sessionStorage.getItem(`s2c:${name}`) ?? "null") as T | null) ?? fallback;
  } catch {
    return fallback;
  }
}

/** Where there is no room for screenshots, the rest is kept without them. */
export function save(name: string, value: unknown): void {
  for (const omitted of [undefined, "screenshot"]) {
    try {
      sessionStorage.setItem(`s2c:${name}`, JSON.stringify(value, (key, part: unknown) => (key === omitted ? undefined : part)));
      return;
    } catch {
      // It still holds until the page is left.
    }
  }
}
