import type { Point } from "./geometry";
import { Session } from "./session";
import type { Studio } from "./studio";
import { modifiersOf, type Motion, type Tool } from "./tool";

export const arrows: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** How long the keys must rest before their presses are sent as one edit. */
const rest = 500;

const modifierKeys = ["Shift", "Alt", "Control", "Meta"];

export function isUndo(event: KeyboardEvent): boolean {
  return (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
}

/** Makes one gesture of an arrow key and those that follow it. Each goes a step, or with Ctrl or Cmd a pixel. */
export function nudge(studio: Studio, first: KeyboardEvent, tool: Tool, step = studio.tokens.theme.step): void {
  const session = new Session<Motion>(studio, tool);
  const by = { x: 0, y: 0 };
  let timer = 0;

  const end = (how: "commit" | "cancel"): false => {
    clearTimeout(timer);
    stop();
    session[how]();
    return false;
  };
  const keydown = (event: KeyboardEvent): boolean => {
    const arrow = arrows[event.key];
    if (modifierKeys.includes(event.key)) return false;
    const belongs = arrow ? event.shiftKey === first.shiftKey && event.altKey === first.altKey : ["Escape", "Enter"].includes(event.key) || isUndo(event);
    if (!belongs) return end("commit");
    event.preventDefault();
    if (!arrow) {
      end(event.key === "Enter" ? "commit" : "cancel");
      return true;
    }
    const modifiers = modifiersOf(event);
    by.x += arrow.x * (modifiers.exact ? 1 : step);
    by.y += arrow.y * (modifiers.exact ? 1 : step);
    session.update({ by: { ...by }, ...modifiers });
    clearTimeout(timer);
    timer = setTimeout(() => end("commit"), rest);
    return true;
  };

  const stop = studio.overlay.input.claim({ keydown, pointerdown: () => end("commit") });
  keydown(first);
}
