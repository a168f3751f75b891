// Runs in the page, afresh for each call. It only freezes and measures; Go judges.

interface Glance {
  layout: number;
  isLoading: boolean;
  isBlank: boolean;
}

interface Target {
  stamp: string;
  tag: string;
  words: string;
}

interface Question {
  targets: Target[];
  styles: string[];
  masks: string[];
}

interface Instance {
  texts: string[];
  styles: Record<string, string>;
  width: number;
  height: number;
}

type Box = [left: number, top: number, right: number, bottom: number];

interface Survey {
  failure: string;
  notes: string[];
  width: number;
  height: number;
  masks: Box[];
  instances: Instance[][];
}

const stampAttribute = "data-s2c";
const hole = "\uFFFC";
const maxInstances = 200;
const frozenRules = `
  *, ::before, ::after { transition: none !important; caret-color: transparent !important; scroll-behavior: auto !important }
  s2c-overlay, nextjs-portal, vite-error-overlay, astro-dev-toolbar, #__vue-devtools-container__ { display: none !important }`;

const all = <E extends Element = HTMLElement>(selector: string): E[] => [...document.querySelectorAll<E>(selector)];
const isShown = (element: Element): boolean => element.checkVisibility({ visibilityProperty: true });
const squeezed = (text: string): string => text.replace(/\s/g, "").toLowerCase();

/** Stops all that moves, and sums up where everything is. */
export function freeze(isDark: boolean): Glance {
  // A constructed sheet is allowed where a CSP forbids <style>, and hydration does not see it.
  if (!document.adoptedStyleSheets.some((sheet) => "s2c" in sheet)) {
    const sheet = Object.assign(new CSSStyleSheet(), { s2c: true });
    sheet.replaceSync(frozenRules);
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  }
  if (isDark) document.documentElement.classList.add("dark");
  for (const animation of document.getAnimations()) {
    if (animation.playbackRate && Number.isFinite(animation.effect?.getComputedTiming().endTime)) animation.finish();
    else if (animation.timeline === document.timeline) animation.cancel();
  }
  for (const video of all<HTMLVideoElement>("video")) {
    video.pause();
    if (video.currentTime) video.currentTime = 0;
  }
  for (const drawing of all<SVGSVGElement>("svg")) {
    drawing.pauseAnimations();
    drawing.setCurrentTime(0);
  }
  for (const image of document.images) image.loading = "eager";

  let layout = document.body?.innerText.length ?? 0;
  for (const element of all("body *")) {
    const { x, y, width, height } = element.getBoundingClientRect();
    for (const n of [x, y, width, height]) layout = (layout * 31 + Math.round(n)) | 0;
  }
  const isLoading = document.readyState !== "complete" || document.fonts.status !== "loaded" || [...document.images].some((image) => !image.complete);
  return { layout, isLoading, isBlank: isBlank() };
}

function isBlank(): boolean {
  return !document.body?.innerText.trim() && !all("body *").some(paints);
}

function paints(element: HTMLElement): boolean {
  const style = getComputedStyle(element);
  const hasInk = element.shadowRoot !== null || element.matches("img, svg, canvas, video, iframe, input, textarea, select");
  const hasFill = style.backgroundColor !== "rgba(0, 0, 0, 0)" || style.backgroundImage !== "none" || style.borderWidth !== "0px";
  return isShown(element) && element.getBoundingClientRect().height > 0 && (hasInk || hasFill);
}

function failure(): string {
  const [message] = all("vite-error-overlay, nextjs-portal").flatMap((host) => [
    ...(host.shadowRoot?.querySelectorAll(".message-body, #message-content, #nextjs__container_errors_desc") ?? []),
  ]);
  if (message) return `the dev server shows an error: ${message.textContent?.trim()}`;
  return isBlank() ? "the page is blank" : "";
}

export function survey({ targets, styles, masks }: Question): Survey {
  const notes: string[] = [];
  const masked = masks.flatMap((selector) => {
    try {
      return all(selector);
    } catch {
      notes.push(`the mask ${selector} is no CSS selector`);
      return [];
    }
  });
  const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
  return {
    failure: failure(),
    notes,
    width: Math.max(scrollWidth, innerWidth),
    height: Math.max(scrollHeight, innerHeight),
    masks: masked.map(boxOf),
    instances: targets.map((target) => find(target).slice(0, maxInstances).map((element) => measure(element, styles))),
  };
}

export const showsAny = (targets: Target[]): boolean => targets.some((target) => find(target).length > 0);

/** The fragments that the page's links lead to, but for those that only scroll to an element. */
export function fragments(most: number): string[] {
  const links = all<HTMLAnchorElement>("a[href]").filter((link) => link.hash && link.origin === location.origin && link.pathname === location.pathname);
  return [...new Set(links.map((link) => decodeURI(link.hash.slice(1))))].filter((fragment) => !document.getElementById(fragment)).slice(0, most);
}

export const follow = (fragment: string): string => (location.hash = fragment);

function boxOf(element: Element): Box {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return [Math.floor(left + scrollX), Math.floor(top + scrollY), Math.ceil(right + scrollX), Math.ceil(bottom + scrollY)];
}

function find({ stamp, tag, words }: Target): HTMLElement[] {
  const stamped = all(`[${stampAttribute}]`);
  if (stamp && stamped.length > 0) return stamped.filter((element) => element.getAttribute(stampAttribute) === stamp && isShown(element));

  const parts = squeezed(words).split(hole);
  if (!parts.some(Boolean)) return [];
  const says = (text: string): boolean => (parts.length === 1 ? text === parts[0] : parts.every((part) => text.includes(part)));
  const holders = all(/^[a-z][a-z\d]*$/.test(tag) ? tag : "body *").filter((element) => isShown(element) && writtenTexts(element).map(squeezed).some(says));
  return holders.filter((element) => !holders.some((inner) => inner !== element && element.contains(inner)));
}

function writtenTexts(element: HTMLElement): string[] {
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) return [element.value || element.placeholder, element.placeholder];
  const own = [...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data);
  return [element.textContent ?? "", own.join(""), ...own];
}

function measure(element: HTMLElement, names: string[]): Instance {
  const { width, height } = element.getBoundingClientRect();
  const computed = getComputedStyle(element);
  const styles: Record<string, string> = {};
  for (const name of names) {
    const value = computed.getPropertyValue(name);
    if (name.endsWith("color")) styles[name] = hexOf(value);
    else if (name.endsWith("radius")) styles[name] = pixels(radiusOf(value, Math.min(width, height)));
    else if (name.endsWith("gap") && value === "normal") styles[name] = spacingOf(element, name === "row-gap");
    else styles[name] = value;
  }
  return { texts: [element.innerText ?? "", ...writtenTexts(element)].filter(Boolean), styles, width, height };
}

const pixels = (n: number): string => `${Math.round(n * 100) / 100}px`;

/** The radius that is drawn, which half of the shorter side bounds. */
function radiusOf(value: string, side: number): number {
  return Math.min(parseFloat(value) * (value.includes("%") ? side / 100 : 1), side / 2);
}

/** The gap that margins make, as with space-y-4. */
function spacingOf(element: HTMLElement, isVertical: boolean): string {
  const [first, second] = [...element.children].filter(isShown).map((child) => child.getBoundingClientRect());
  const distance = first && second ? (isVertical ? second.top - first.bottom : second.left - first.right) : 0;
  return pixels(Math.max(0, distance));
}

const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

/** A canvas reads every colour space that the browser does. */
function hexOf(color: string): string {
  if (!canvas) return color;
  canvas.clearRect(0, 0, 1, 1);
  canvas.fillStyle = color;
  canvas.fillRect(0, 0, 1, 1);
  const digits = [...canvas.getImageData(0, 0, 1, 1).data].map((channel) => channel.toString(16).padStart(2, "0"));
  return `#${digits.join("").replace(/ff$/, "").toUpperCase()}`;
}
