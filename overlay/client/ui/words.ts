import { type Child, h } from "../core/dom";

const isMac = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** The modifier keys as this keyboard has them, each ready to go before another key. */
export const keys = isMac ? { alt: "⌥", shift: "⇧", command: "⌘" } : { alt: "Alt+", shift: "Shift+", command: "Ctrl+" };

export const hotkey = `${keys.alt}S`;

export function dollars(amount: number): string {
  return amount > 0 && amount < 0.005 ? "<$0.01" : `$${amount.toFixed(2)}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Designs come last, as a long list is cut at its end. */
export function fileNames(paths: string[]): string {
  const names = paths.map((path) => path.slice(path.lastIndexOf("/") + 1));
  return names.toSorted((a, b) => Number(a.endsWith(".pen")) - Number(b.endsWith(".pen"))).join(", ");
}

/** The server's reasons start in lower case. One that starts with a path or a name is left so. */
export function sentence(text: string): string {
  return text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase());
}

/** Leaves out of a reason what the dock's label, buttons and report link say already. */
export function plainReason(reason: string): string {
  return sentence(reason.replace(/^the model's edit is held for review: |; see `s2c log .*$/g, ""));
}

/** Sets what stands between backticks as code. */
export function prose(text: string): Child[] {
  return text.split(/`([^`\n]+)`/).map((part, i) => (i % 2 ? h("code", {}, part) : part));
}
