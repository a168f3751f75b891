// While `s2c watch` runs, this Vite plugin marks elements with their place in the source and loads
// the overlay. Otherwise it does nothing, and it is never part of a build.
import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { request } from "node:http";
import { dirname, join, relative, sep } from "node:path";
import process from "node:process";
import type { Connect, Plugin, ViteDevServer } from "vite";

/** A running `s2c watch`. */
interface Watch {
  root: string;
  origin: string;
  token: string;
  /** The folders of its mappings, from its root. */
  codeDirs?: string[];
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
  // The server's render and the browser's share each answer, so that hydration finds what it expects.
  const answers = new Map<string, { code: string; stamped: Promise<string> }>();

  /** Looks for a watch, which may have come, gone or been replaced. */
  async function look(root: string): Promise<void> {
    let found = findWatch(root);
    if (found && (found.token !== watch?.token || !isAnswering)) {
      isAnswering = (await requestStamps(found, "", "")) !== undefined;
      if (!isAnswering && found.token !== watch?.token) found = undefined;
    }
    if (found?.token !== watch?.token) answers.clear();
    watch = found;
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

    // One plugin may serve several: Nuxt runs two, and a restart makes the new one before it closes the old.
    async configureServer(server) {
      const root = realpathSync(server.config.root);
      const close = server.close.bind(server);
      let isClosed = false;
      server.close = () => {
        isClosed = true;
        return close();
      };
      server.middlewares.use(relay(() => watch));
      await look(root);
      let served = watch?.token;
      const poll = async (): Promise<void> => {
        await look(root);
        if (isClosed) return;
        if (served !== watch?.token) reload(server);
        served = watch?.token;
        setTimeout(() => void poll(), pollMs).unref();
      };
      setTimeout(() => void poll(), pollMs).unref();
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

/** There is none of a virtual module, or of a file that has gone. */
function versionOf(file: string): string | undefined {
  const stats = attempt(() => statSync(file));
  return stats && `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
}

/** Finds the watch of the nearest project that has one: the latest with code in or around Vite's root, or else the latest. */
function findWatch(viteRoot: string, root = viteRoot): Watch | undefined {
  const watches = watchesIn(root);
  const isNear = (dir: string): boolean => /^(?!\.\.)|^[./\\]+$/.test(relative(viteRoot, join(root, dir)));
  const found = watches.find(({ codeDirs }) => codeDirs?.some(isNear)) ?? watches[0];
  return found ?? (dirname(root) === root ? undefined : findWatch(viteRoot, dirname(root)));
}

/** Returns the live processes that a project's .s2c names, the latest first. Source only ever goes to this machine. */
function watchesIn(root: string): Watch[] {
  const names = attempt(() => readdirSync(join(root, ".s2c"))) ?? [];
  const read = (name: string): Watch[] => {
    const { pid, ...watch } = JSON.parse(readFileSync(join(root, ".s2c", name), "utf8")) as Watch & { pid: number };
    process.kill(pid, 0); // sends nothing, and throws if the process has gone
    return /^http:\/\/127\.0\.0\.1:\d+$/.test(watch.origin) ? [{ ...watch, root }] : [];
  };
  return ["overlay.json", ...names.filter((name) => /^overlay-\d+\.json$/.test(name))].flatMap((name) => attempt(() => read(name)) ?? []);
}

function attempt<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}

/**
 * Passes on the requests of a page that may not reach s2c's own port, as under a content security policy. Those from
 * another machine are not passed on, and s2c judges the Host, Origin and token of the rest as they came.
 */
function relay(current: () => Watch | undefined): Connect.NextHandleFunction {
  const forOneHop = /^(:|connection$|keep-alive$|transfer-encoding$)/;
  const lasting = (headers: object) => Object.fromEntries(Object.entries(headers).filter(([name]) => !forOneHop.test(name)));
  return (asked, reply, next) => {
    const [watch, path] = [current(), /^[^?]*(\/__s2c\/.*)/.exec(asked.url ?? "")?.[1]];
    if (!path) return next();
    if (!watch || !/^(::1$|(::ffff:)?127\.)/.test(asked.socket.remoteAddress ?? "")) return void reply.destroy();
    const headers = { host: String(asked.headers[":authority"]), ...lasting(asked.headers) }; // HTTP/2 has no Host
    const onward = request(watch.origin + path, { method: asked.method, headers }, (answer) => {
      answer.on("error", () => reply.destroy()).pipe(reply.writeHead(answer.statusCode ?? 502, lasting(answer.headers)));
    });
    reply.on("close", () => onward.destroy());
    asked.pipe(onward.on("error", () => reply.destroy()));
  };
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
  const direct = ${JSON.stringify(`${origin}/__s2c/client.js`)};
  const relayed = import.meta.url.replace(/[^/]*$/, "__s2c/client.js");
  const add = (src) => {
    const script = Object.assign(document.createElement("script"), { type: "module", src });
    script.nonce = document.querySelector("meta[property=csp-nonce], script[nonce]")?.nonce ?? "";
    script.dataset.s2cToken = ${JSON.stringify(token)};
    if (src === direct) script.onerror = () => add(relayed);
    document.head.append(script);
  };
  if (/(^|\\.)localhost$|^127\\.[\\d.]+$|^\\[::1]$/.test(location.hostname)) fetch(direct, { method: "HEAD" }).then(() => add(direct), () => add(relayed));
  else console.info("[s2c] The overlay is only served to pages on localhost.");
  const s2cHot = createHotContext("/s2c");
  s2cHot.on("vite:afterUpdate", () => s2cHot.send(${JSON.stringify(updated)}));
}
`;
}

/** Has every module transformed anew, on the server too, and the page loaded again. */
function reload(server: ViteDevServer): void {
  // Nuxt's server keeps modules of its own, and drops those that the watcher names.
  for (const file of server.moduleGraph.fileToModulesMap.keys()) {
    if (file.endsWith(".vue")) server.watcher.emit("all", "change", file);
  }
  // A page that is loading has no socket yet, and only Vite 8 keeps the message for it.
  const tellLate = (): void => {
    server.ws.off("connection", tellLate);
    server.ws.send({ type: "full-reload" });
  };
  if (server.ws.clients.size === 0) server.ws.on("connection", tellLate);
  setTimeout(() => server.ws.off("connection", tellLate), patienceMs).unref();
  const { environments } = server as { environments?: Record<string, Environment> };
  for (const { moduleGraph, hot } of environments ? Object.values(environments) : [{ moduleGraph: server.moduleGraph, hot: server.ws }]) {
    moduleGraph.invalidateAll();
    hot.send({ type: "full-reload" });
  }
}
