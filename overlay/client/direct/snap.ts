import type { Theme } from "../protocol";
import type { Motion } from "./tool";

/** A value that draws others to it. */
export interface Magnet {
  value: number;
  /** The token that has this value. */
  token?: string;
  /** Draws what the value lines up with. */
  guides?: () => HTMLElement[];
}

const reach = 3;

/** A pointer that is this close to where it began has not moved. */
const tremor = 2;

/** Returns where a value lands that was `start` and has changed by `change`: on the nearest magnet in reach, or else on a step. */
export function snap(start: number, change: number, motion: Motion, step: number, magnets: Magnet[]): Magnet {
  if (Math.abs(change) < (motion.pointer && !motion.exact ? tremor : 0.5)) return { value: start };
  const wanted = start + change;
  if (motion.exact) return { value: Math.round(wanted) };
  const stepped = Math.round(wanted / step) * step;
  // A key goes one step, which a magnet nearby must not take back.
  const away = (magnet: Magnet): number => Math.abs(magnet.value - (motion.pointer ? wanted : stepped));
  const [nearest] = magnets.filter((magnet) => away(magnet) < (motion.pointer ? reach : 0.5)).toSorted((a, b) => away(a) - away(b));
  return nearest ?? { value: stepped };
}

export function tokenMagnets(theme: Theme): Magnet[] {
  return theme.spacings.flatMap(({ name, value }) => (typeof value === "number" ? [{ value, token: name }] : []));
}
