import { svg } from "./dom";

/** Strokes on a grid of 16. */
const paths = {
  pointer: "M3 2.5l10 4.2-4.3 1.8L7 13z",
  logo: "M6 2.5H4A1.5 1.5 0 0 0 2.5 4v2M10 2.5h2A1.5 1.5 0 0 1 13.5 4v1.5M2.5 10v2A1.5 1.5 0 0 0 4 13.5h1.5M7.5 7.5l6.5 2.5-2.8 1.2L10 14z",
  pen: "M2.7 13.3l.8-3.3 7-7a1.75 1.75 0 0 1 2.5 2.5l-7 7zM9.3 4.2l2.5 2.5",
  eraser: "M6 13.2L2.6 9.8a1 1 0 0 1 0-1.4L8.2 2.8a1 1 0 0 1 1.4 0l3.7 3.7a1 1 0 0 1 0 1.4L8 13.2M6 13.2h7.5M5.2 5.8l5.1 5.1",
  sliders: "M2.5 5h6M11.5 5h2M2.5 11h2M7.5 11h6M8.5 5a1.5 1.5 0 1 0 3 0 1.5 1.5 0 0 0-3 0M4.5 11a1.5 1.5 0 1 0 3 0 1.5 1.5 0 0 0-3 0",
  close: "M4 4l8 8M12 4l-8 8",
  check: "M3.5 8.5l3 3 6-7",
  plus: "M8 3.5v9M3.5 8h9",
  send: "M8 13V3.5M3.8 7.5L8 3.3l4.2 4.2",
  undo: "M5.5 3L2.5 6l3 3M2.8 6h7a3.5 3.5 0 0 1 0 7H7",
  trash: "M2.8 4.5h10.4M6 4.3V2.8h4v1.5M4.2 4.7l.6 8.5h6.4l.6-8.5",
  grip: "M6 4h.01M10 4h.01M6 8h.01M10 8h.01M6 12h.01M10 12h.01",
  mic: "M6 4a2 2 0 0 1 4 0v3.5a2 2 0 0 1-4 0zM3.5 7.5a4.5 4.5 0 0 0 9 0M8 12v2",
  camera: "M2 6a1 1 0 0 1 1-1h1.8L6 3h4l1.2 2H13a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1H3a1 1 0 0 1-1-1zM6 8.7a2 2 0 1 0 4 0 2 2 0 0 0-4 0",
  code: "M5.5 4.5L2 8l3.5 3.5M10.5 4.5L14 8l-3.5 3.5",
  frame: "M5 2v12M11 2v12M2 5h12M2 11h12",
  layers: "M8 2.5l6 3.2-6 3.2-6-3.2zM2 9.8L8 13l6-3.2",
  list: "M2 8h2.5l2-5 3 10 2-5H14",
  spark: "M8 2c.5 3.5 2.5 5.5 6 6-3.5.5-5.5 2.5-6 6-.5-3.5-2.5-5.5-6-6 3.5-.5 5.5-2.5 6-6z",
  alert: "M2 8a6 6 0 1 0 12 0A6 6 0 0 0 2 8M8 5v3.3M8 10.9h.01",
  clock: "M2 8a6 6 0 1 0 12 0A6 6 0 0 0 2 8M8 5v3.2l2 1.3",
  spinner: "M8 2.5A5.5 5.5 0 1 1 2.5 8",
  pause: "M6 4v8M10 4v8",
  chat: "M2.5 4.5A1.5 1.5 0 0 1 4 3h8a1.5 1.5 0 0 1 1.5 1.5v5A1.5 1.5 0 0 1 12 11H8l-3 2.5V11H4a1.5 1.5 0 0 1-1.5-1.5z",
  sync: "M10.5 2.5L13 5l-2.5 2.5M13 5H3M5.5 8.5L3 11l2.5 2.5M3 11h10",
  keyboard: "M1.5 5a1 1 0 0 1 1-1h11a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1h-11a1 1 0 0 1-1-1zM4.5 6.7h.01M8 6.7h.01M11.5 6.7h.01M5.5 9.5h5",
};

export type IconName = keyof typeof paths;

/** Draws a path on the same grid, and with the same stroke, as the named icons. */
export function glyph(path: string): SVGSVGElement {
  const image = svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" });
  image.append(svg("path", { d: path }));
  return image;
}

export function icon(name: IconName): SVGSVGElement {
  const image = glyph(paths[name]);
  image.classList.add(`icon-${name}`);
  return image;
}
