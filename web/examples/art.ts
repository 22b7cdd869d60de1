// The examples' pictures, drawn with Canvas 2D.

export function paint(
  width: number,
  height: number,
  draw: (context: CanvasRenderingContext2D) => void,
): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  draw(canvas.getContext('2d') as CanvasRenderingContext2D);
  return canvas;
}

/** White, fading out from `core`, a share of the radius. */
export function glow(size: number, core = 0): HTMLCanvasElement {
  return paint(size, size, (context) => {
    const radius = size / 2;
    const gradient = context.createRadialGradient(radius, radius, radius * core, radius, radius, radius);
    gradient.addColorStop(0, '#fff');
    gradient.addColorStop(1, '#fff0');
    context.fillStyle = gradient;
    context.fillRect(0, 0, size, size);
  });
}

/** A row of four 16 x 16 frames of a hopping blob. */
export function blobSheet(): HTMLCanvasElement {
  return paint(64, 16, (context) => {
    for (const [frame, squash] of [0, 1, 3, 1].entries()) {
      const block = (color: string, x: number, y: number, width: number, height: number): void => {
        context.fillStyle = color;
        context.fillRect(frame * 16 + x, y + squash, width, height);
      };
      block('#223', 3, 2, 10, 14);
      block('#223', 1, 5, 14, 11);
      block('#fff', 4, 3, 8, 12 - squash);
      block('#fff', 2, 6, 12, 9 - squash);
      block('#223', 5, 7, 2, 3);
      block('#223', 9, 7, 2, 3);
    }
  });
}
