import type { Canvas } from '../rhi/context.ts';

/** Beyond this, browsers shrink or refuse a drawing buffer. The resolution is lowered to fit. */
const MAX_BUFFER_SIZE = 8192;

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** The size of a canvas: in CSS pixels, which the scene uses, and in the device pixels of its buffer. */
export class Surface {
  width: number;
  height: number;
  readonly #element?: HTMLCanvasElement;
  readonly #fixedResolution?: number;
  readonly #onChange: () => void;
  readonly #authoredSize?: { width: string; height: string };
  #observer?: ResizeObserver;
  #ratioQuery?: MediaQueryList;

  /** Follows the canvas's CSS size until `fix` is called, and the device's pixel ratio unless given a resolution. */
  constructor(canvas: Canvas, resolution: number | undefined, onChange: () => void) {
    this.width = canvas.width || 1;
    this.height = canvas.height || 1;
    this.#fixedResolution = resolution;
    this.#onChange = onChange;
    if (!('style' in canvas)) return;

    this.#element = canvas;
    this.#authoredSize = { width: canvas.style.width, height: canvas.style.height };
    // An earlier renderer may have left the buffer at another resolution, and the CSS size here.
    const [width, height] = canvas.style.containIntrinsicSize.split(' ').map(Number.parseFloat);
    if (width > 0) [this.width, this.height] = [width, height || width];
    this.#pinNaturalSize(canvas);
    this.#measure(canvas);
    this.#observer = new ResizeObserver(([{ contentRect }]) => {
      if (this.#adopt(contentRect)) onChange();
    });
    this.#observer.observe(canvas);
    if (resolution === undefined) this.#watchRatio();
  }

  /** Device pixels for each CSS pixel. */
  get resolution(): number {
    const wanted = this.#fixedResolution ?? (this.#element ? devicePixelRatio : 1);
    return Math.min(wanted, MAX_BUFFER_SIZE / Math.max(this.width, this.height));
  }

  get bufferWidth(): number {
    return Math.max(1, Math.round(this.width * this.resolution));
  }

  get bufferHeight(): number {
    return Math.max(1, Math.round(this.height * this.resolution));
  }

  fix(size: Size): void {
    this.#observer?.disconnect();
    this.#adopt(size);
    if (!this.#element) return;
    Object.assign(this.#element.style, { width: `${size.width}px`, height: `${size.height}px` });
    this.#pinNaturalSize(this.#element);
  }

  destroy(): void {
    this.#observer?.disconnect();
    this.#ratioQuery?.removeEventListener('change', this.#onRatioChange);
    if (this.#element) Object.assign(this.#element.style, this.#authoredSize);
  }

  /** A canvas that is hidden or not in the page has no size, and keeps the last it had. */
  #adopt({ width, height }: Size): boolean {
    if (!(width > 0 && height > 0) || (width === this.width && height === this.height)) return false;
    this.width = width;
    this.height = height;
    return true;
  }

  #measure(element: HTMLCanvasElement): void {
    if (element.clientWidth === 0) return;
    const style = getComputedStyle(element);
    const inset = (side: string): number =>
      style.boxSizing === 'border-box'
        ? Number.parseFloat(style.getPropertyValue(`padding-${side}`)) +
          Number.parseFloat(style.getPropertyValue(`border-${side}-width`))
        : 0;
    this.#adopt({
      width: Number.parseFloat(style.width) - inset('left') - inset('right'),
      height: Number.parseFloat(style.height) - inset('top') - inset('bottom'),
    });
  }

  /**
   * Where CSS gives a canvas no size, the size of its buffer is used, and following that at a pixel ratio of 2 would
   * double it for ever. Containment cuts the link, and leaves the page's own CSS in charge.
   */
  #pinNaturalSize(element: HTMLCanvasElement): void {
    const { style } = element;
    style.contain = 'size';
    style.containIntrinsicSize = `${this.width}px ${this.height}px`;
    const ratio = getComputedStyle(element).aspectRatio || style.aspectRatio || 'auto';
    if (ratio.startsWith('auto')) style.aspectRatio = `auto ${this.width} / ${this.height}`;
  }

  #watchRatio(): void {
    this.#ratioQuery = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    this.#ratioQuery.addEventListener('change', this.#onRatioChange, { once: true });
  }

  readonly #onRatioChange = (): void => {
    this.#watchRatio();
    this.#onChange();
  };
}
