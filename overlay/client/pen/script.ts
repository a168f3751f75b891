import type { Overlay } from "../core/overlay";
import type { InkPoint } from "../protocol";
import type { Courier } from "./courier";
import type { Pad } from "./pad";
import type { Paper } from "./paper";
import { finishes, modes, type Settings } from "./settings";

/** The milliseconds between the points of a stroke that gives no times. */
const pace = 8;

/** Returns `window.__s2c.pen`. What is sent is followed by `__s2c.settled()`. */
export function scripting(overlay: Overlay, pad: Pad, paper: Paper, courier: Courier) {
  const state = () => ({ ...pad.settings, phase: pad.phase, strokes: pad.trails.length, typed: pad.typed, plan: pad.plan, trouble: pad.trouble, canRefine: courier.canRefine });

  /** Resolves once nothing is being read. */
  const read = (): Promise<ReturnType<typeof state>> => new Promise((resolve) => {
    const look = (): void => {
      if (pad.phase === "reading" || pad.phase === "asking") return;
      stop();
      resolve(state());
    };
    const stop = pad.changed.on(look);
    look();
  });

  return {
    open(settings: Partial<Settings> = {}): void {
      const { mode, finish } = { ...pad.settings, ...settings };
      if (!Object.hasOwn(modes, mode)) throw new Error(`the pen has no mode ${mode}: use ${Object.keys(modes).join(", ")}`);
      if (!Object.hasOwn(finishes, finish)) throw new Error(`the pen has no finish ${finish}: use ${Object.keys(finishes).join(", ")}`);
      overlay.setMode("pen");
      pad.configure({ mode, finish });
    },

    /** Draws a stroke through points of the viewport, in a colour token or with the plain pen. */
    draw(points: [x: number, y: number, time?: number][], color?: string) {
      const now = performance.now();
      const timed = points.map(([x, y, time], index): InkPoint => [x, y, time ?? now + pace * (index - points.length)]);
      if (!timed[0] || !timed.flat().every(Number.isFinite)) throw new Error("a stroke is a list of points, each [x, y]");
      if (timed.length > pad.room) throw new Error(`the drawing has room for ${pad.room} more points`);
      overlay.setMode("pen");
      pad.begin();
      const trail = paper.start(timed[0], color);
      trail.extend(timed);
      pad.end(paper.finish(trail));
      return read();
    },

    type(text: string) {
      pad.type(text);
      return read();
    },

    /** Does what Enter does. */
    async proceed() {
      await pad.proceed();
      return read();
    },

    refine: async (): Promise<void> => void (await courier.refine()),
    clear: (): void => pad.clear(),
    state,
  };
}
