let canvas: OffscreenCanvasRenderingContext2D | null = null;

/** Returns any CSS colour as red, green, blue and alpha, from 0 to 255. */
function channels(color: string): number[] {
  canvas ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!canvas) return [0, 0, 0, 0];
  const context = canvas;
  const paint = (style: string): number[] => {
    context.clearRect(0, 0, 1, 1);
    context.fillStyle = "transparent";
    context.fillStyle = style;
    context.fillRect(0, 0, 1, 1);
    return [...context.getImageData(0, 0, 1, 1).data];
  };
  const pixel = paint(color);
  const alpha = pixel[3] ?? 0;
  // A canvas premultiplies, which rounds a translucent colour's channels away.
  return alpha === 0 || alpha === 255 ? pixel : [...paint(`rgb(from ${color} r g b / 1)`).slice(0, 3), alpha];
}

/** Returns how opaque a computed colour is, from 0 to 1. It needs no canvas, so it is fast enough for a whole page. */
export function alphaOf(computed: string): number {
  return Number(/(?:^rgba\(.*,|\/) ([\d.]+)\)$/.exec(computed)?.[1] ?? 1);
}

/** Returns any CSS colour as #RRGGBBAA. */
export function hex(color: string): string {
  return `#${channels(color).map((value) => value.toString(16).padStart(2, "0")).join("")}`.toUpperCase();
}

/** Reports whether the page shows a dark theme: by the background at its edge, or failing that by its text. */
export function isPageDark(): boolean {
  const isDark = ([red = 0, green = 0, blue = 0]: number[]): boolean => 0.299 * red + 0.587 * green + 0.114 * blue < 128;
  const pageWide = document.elementsFromPoint(1, innerHeight / 2).filter((element) => element.clientWidth >= innerWidth * 0.9);
  for (const element of [...pageWide, document.body, document.documentElement]) {
    const background = channels(getComputedStyle(element).backgroundColor);
    if (background[3] === 255) return isDark(background);
  }
  return !isDark(channels(getComputedStyle(document.body).color));
}
