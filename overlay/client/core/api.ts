import type { Activity, Routes } from "../protocol";
import { Signal } from "./signal";

/** The server's no. Any other error means that it was not reached. */
export class Rejection extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

const longestPause = 4000;

/** Talks to `s2c watch`. */
export class Api {
  readonly activity = new Signal<Activity>();
  /** Fires when the stream of activity opens or breaks. */
  readonly connection = new Signal<boolean>();
  readonly #base: string;
  readonly #headers: Record<string, string>;

  constructor(base: string, token: string) {
    this.#base = base;
    this.#headers = { "X-S2C-Token": token };
  }

  async post<R extends keyof Routes>(route: R, request: Routes[R][0]): Promise<Routes[R][1]> {
    const headers = { ...this.#headers, "Content-Type": "application/json" };
    const response = await this.#fetch(route, { method: "POST", headers, body: JSON.stringify(request) });
    return (await response.json()) as Routes[R][1];
  }

  /** Returns the address of a run's report. A link can send no token, so it has a key that opens nothing else. */
  reportUrl(run: string, key: string): string {
    return new URL(`report?${new URLSearchParams({ run, key })}`, this.#base).href;
  }

  /** Follows the activity for good. `catchUp` runs before each connection, and gives the entry to start after. */
  async follow(catchUp: () => Promise<number>): Promise<never> {
    for (let pause = 250; ; pause = Math.min(pause * 2, longestPause)) {
      try {
        const response = await this.#fetch(`events?since=${await catchUp()}`, { headers: { ...this.#headers, Accept: "text/event-stream" } });
        pause = 250;
        this.connection.emit(true);
        await this.#read(response);
      } catch {
        // Whatever broke the stream, the cure is to connect again.
      }
      this.connection.emit(false);
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }

  async #fetch(path: string, init: RequestInit): Promise<Response> {
    const response = await fetch(new URL(path, this.#base), init);
    if (response.ok) return response;
    const { error } = (await response.json()) as { error: string };
    throw new Rejection(response.status, error);
  }

  async #read(response: Response): Promise<void> {
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
      const lines = (rest + chunk.value).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) {
        if (line.startsWith("data:")) this.activity.emit(JSON.parse(line.slice("data:".length)) as Activity);
      }
    }
  }
}
