import type { Color } from '../core/color.ts';
import type { RadixelError } from '../core/errors.ts';
import type { Camera2D } from '../scene/camera2d.ts';

export interface RendererOptions {
  /** Without one, the renderer makes a canvas for you to put in the page. */
  readonly canvas?: HTMLCanvasElement | OffscreenCanvas;
  /** In CSS pixels. Without a size, the renderer follows the canvas's CSS size. */
  readonly width?: number;
  readonly height?: number;
  /** Device pixels for each CSS pixel. Without one, the renderer follows the device. */
  readonly resolution?: number;
  /** Default black. A CSS colour may be translucent, or `'transparent'`. */
  readonly background?: Color;
  /** Multisampling, for the edges of turned sprites. A canvas keeps its first renderer's setting. Default false. */
  readonly antialias?: boolean;
  /** 2 renders in a worker, and 3 makes the WebGL calls in another. Default 1. */
  readonly threads?: 1 | 2 | 3;
  /** With workers: how many frames each stage may lead the next by. Default 1. */
  readonly frameLag?: 0 | 1;
  /** The seconds for which a worker may keep silent before it is taken to be dead. Default 20. */
  readonly workerTimeout?: number;
  /** Aborting rejects the creation, or destroys the renderer if that is over. */
  readonly signal?: AbortSignal;
  /** Gets the errors that no call or promise can carry. By default they are reported as uncaught. */
  readonly onError?: (error: RadixelError) => void;
}

export interface RenderOptions {
  /** Default `scene.camera2D`. */
  readonly camera?: Camera2D;
  /** False draws over what was rendered since the calling code began to run, with no await between. Default true. */
  readonly clear?: boolean;
}
