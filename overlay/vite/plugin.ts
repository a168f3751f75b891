// While `s2c watch` runs, this Vite plugin marks elements with their place in the source and loads
// the overlay. Otherwise it does nothing, and it is never part of a build.
import { readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import process from "node:process";
import type { Plugin, ViteDevServer } from "vite";

/** A running `s2c watch`. */
interface Watch {
  root: string;
  origin: string;
  token: string;
}

/** The part of a Vite environment that is used here. Vite 5 has none. */
interface Environment {
  moduleGraph: { invalidateAll(): void };
  hot: { send(payload: { type: "full-reload" }): void };
}

const pollMs = 250;
const patienceMs = 3000;
/** A little more than the 50 ms after a change in which Vite's watcher drops further changes to that file. */
const deafMs = 60;
/** What the page says after each hot update. */
const updated = "s2c:updated";
const markupFile = /\.([jt]sx|m?js|vue|svelte|astro|html)$/;

const isDevServer = (_: unknown, { command }: { command: string }): boolean => command === "serve" && !process.env["VITEST"];

export default function s2c(): Plugin[] {
  let watch: Watch | undefined;
  let isAnswering = false;
  let isClosed = false;
  // The server's render and the browser's share each answer, so that hydration finds what it expects.
  const answers = new Map<string, { code: string; stamped: Promise<string> }>();

  /** Looks for a watch, and reports whether one has come, gone or been replaced. */
  async function look(root: string): Promise<boolean> {
    let found = findWatch(root);
    if (found && (found.token !== watch?.token || !isAnswering)) {
      isAnswering = (await requestStamps(found, "", "")) !== undefined;
      if (!isAnswering && found.token !== watch?.token) found = undefined;
    }
    if (found?.token === watch?.token) return false;
    watch = found;
    answers.clear();
    return true;
  }

  function stamp(path: string, code: string): Promise<string> | string {
    if (!watch || !markupFile.test(path) || path.includes("/node_modules/") || !/<[a-z]/.test(code)) return code;
    const known = answers.get(path);
    if (known?.code === code) return known.stamped;
    const file = relative(watch.root, path).split(sep).join("/");
    const stamped = Promise.resolve(isAnswering ? requestStamps(watch, file, code) : undefined).then((answer) => {
      if (answer === undefined) isAnswering = false;
      return answer ?? code;
    });
    answers.set(path, { code, stamped });
    return stamped;
  }

  const stamps: Plugin = {
    name: "s2c",
    enforce: "pre",
    apply: isDevServer,

    // Vue keeps a component's state only if its file was the last to change, and s2c writes these right after it.
    config: ({ server }) => (server?.watch === null ? null : { server: { watch: { ignored: ["**/.s2c/**", "**/*.pen"] } } }),

    async configureServer(server) {
      const root = realpathSync(server.config.root);
      const poll = async (): Promise<void> => {
        if (isClosed) return;
        if (await look(root)) reload(server);
        setTimeout(() => void poll(), pollMs).unref();
      };
      isClosed = false;
      await look(root);
      setTimeout(() => void poll(), pollMs).unref();
    },

    closeBundle() {
      isClosed = true;
    },

    transform: {
      order: "pre",
      async handler(code, id) {
        const [path = id, query = ""] = id.split("?");
        // Every Vite app loads Vite's client, even one with no index.html.
        if (watch && path.endsWith("/dist/client/client.mjs") && code.includes("[vite]")) return { code: code + loader(watch), map: null };
        if (path.endsWith(".html") || /(^|&)(raw|url|vue|svelte|astro)\b/.test(query)) return null;
        const stamped = await stamp(path, code);
        return stamped === code ? null : { code: stamped, map: null };
      },
    },

    transformIndexHtml: { order: "pre", handler: (html, { filename }) => stamp(filename, html) },
  };

  return [stamps, vueStyles((file) => answers.has(file)), quickWrites(() => watch !== undefined)];
}

/**
 * After an edit to <style> alone Vue keeps its template, whose stamps would name the file's last version.
 * So the component is updated too, and marked as one whose state Vue may keep.
 */
function vueStyles(isStamped: (file: string) => boolean): Plugin {
  const restyled = new Set<string>();
  return {
    name: "s2c:vue-styles",
    enforce: "post",
    apply: isDevServer,

    handleHotUpdate({ file, modules, server }) {
      restyled.delete(file);
      const component = file.endsWith(".vue") && isStamped(file) && server.moduleGraph.getModuleById(file);
      if (!component || modules.some(({ id }) => id === file)) return undefined;
      restyled.add(file);
      return [...modules, component];
    },

    transform(code, id) {
      if (!restyled.has(id) || code.includes("const _rerender_only")) return null;
      return { code: `${code}\nexport const _rerender_only = true;`, map: null };
    },
  };
}

/**
 * s2c can write a file twice in a moment, as when Ctrl+Z is held, and the page could stay at the first. So a change
 * is told again if Vite's watcher may have dropped it, or if it overtook a transform: the old version then imports
 * the new one and runs after it, until a further update comes once the page is done with both.
 */
function quickWrites(isWanted: () => boolean): Plugin {
  const loaded = new Map<string, string | undefined>();
  const overtaken = new Set<string>();
  let watcher: ViteDevServer["watcher"] | undefined;
  return {
    name: "s2c:quick-writes",
    apply: isDevServer,

    configureServer(server) {
      watcher = server.watcher;
      server.ws.on(updated, () => {
        for (const id of overtaken) server.watcher.emit("change", id);
        overtaken.clear();
      });
    },

    load: {
      order: "pre",
      handler(id) {
        if (isWanted() && !id.includes("/node_modules/") && !loaded.has(id)) loaded.set(id, versionOf(id));
      },
    },

    transform: {
      order: "post",
      handler(_, id) {
        const version = loaded.get(id);
        loaded.delete(id);
        if (!version) return;
        const hasChanged = (): boolean => ![version, undefined].includes(versionOf(id));
        if (hasChanged()) overtaken.add(id);
        setTimeout(() => hasChanged() && watcher?.emit("change", id), deafMs).unref();
      },
    },
  };
}

function versionOf(file: string): string | undefined {
  try {
    const { ino, size, mtimeMs } = statSync(file);
    return `${ino} ${size} ${mtimeMs}`;
  } catch {
    return undefined; // it is a virtual module, or has gone
  }
}

/** Finds the live process that the nearest .s2c/overlay.json names. Source only ever goes to this machine. */
function findWatch(root: string): Watch | undefined {
  try {
    const { origin, token, pid } = JSON.parse(readFileSync(join(root, ".s2c", "overlay.json"), "utf8")) as Watch & { pid: number };
    process.kill(pid, 0); // sends nothing, and throws if the process has gone
    return /^http:\/\/127\.0\.0\.1:\d+$/.test(origin) ? { root, origin, token } : undefined;
  } catch {
    return dirname(root) === root ? undefined : findWatch(dirname(root));
  }
}

/** Returns the code with its stamps, or nothing if s2c does not answer in time. */
async function requestStamps({ origin, token }: Watch, file: string, code: string): Promise<string | undefined> {
  try {
    const response = await fetch(`${origin}/__s2c/stamp`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-S2C-Token": token },
      body: JSON.stringify({ file, code }),
      redirect: "error",
      signal: AbortSignal.timeout(patienceMs),
    });
    const answer = (await response.json()) as { code?: string };
    return answer.code;
  } catch {
    return undefined;
  }
}

/** Returns the code that adds the overlay to a page. Workers load Vite's client too. */
function loader({ origin, token }: Watch): string {
  return `
if (typeof document !== "undefined") {
  const script = document.createElement("script");
  script.type = "module";
  script.nonce = document.querySelector("meta[property=csp-nonce]")?.nonce ?? "";
  script.src = ${JSON.stringify(`${origin}/__s2c/client.js`)};
  script.dataset.s2cToken = ${JSON.stringify(token)};
  document.head.append(script);
  const s2cHot = createHotContext("/s2c");
  s2cHot.on("vite:afterUpdate", () => s2cHot.send(${JSON.stringify(updated)}));
}
`;
}

/** Has every module transformed anew, on the server too, and the page loaded again. */
function reload(server: ViteDevServer): void {
  const { environments } = server as { environments?: Record<string, Environment> };
  for (const { moduleGraph, hot } of environments ? Object.values(environments) : [{ moduleGraph: server.moduleGraph, hot: server.ws }]) {
    moduleGraph.invalidateAll();
    hot.send({ type: "full-reload" });
  }
}
