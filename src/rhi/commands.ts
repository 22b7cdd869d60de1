// Every RHI command, declared once. This table gives the `Rhi` interface, which the device implements, and the
// command list's opcodes, encoder, decoder and disassembler.

import type { ImageRecord } from '../core/resources.ts';
import type { FrameStats } from '../core/stats.ts';
import type { Handle } from './handles.ts';

/** A data texture is an array of 16-byte texels, folded into lines of this many. */
export const LINE_TEXELS = 2048;
/** Shaders receive constants as `uniform vec4 uConstants0[]`, and so on for each bank. */
export const CONSTANT_BANKS = 3;
export const MAX_CONSTANTS = 64;

// The middle three modes draw only where the stencil is at a level. The last three change it, and write no colour.
export const STENCIL_OFF = 0;
export const STENCIL_TEST = 1;
export const STENCIL_RAISE = 2;
export const STENCIL_LOWER = 3;
/** Sets it to the level, whatever it was. */
export const STENCIL_STAMP = 4;
export const MAX_STENCIL_LEVEL = 255;

export interface Limits {
  readonly maxTextureSize: number;
  readonly fragmentTextures: number;
  readonly combinedTextures: number;
}

export interface ProgramSource {
  readonly vertex: string;
  readonly fragment: string;
  /** Sampler uniforms, in the order of their texture units. */
  readonly samplers: readonly string[];
}

export interface Field<Value = unknown> {
  readonly name: string;
  /** `words` are copied into a list. An `object` travels beside it, and must be cloneable. */
  readonly kind: 'uint' | 'float' | 'words' | 'object';
  /** Never set; it carries the type. */
  readonly value?: Value;
}

const uint = (name: string): Field<number> => ({ name, kind: 'uint' });
const float = (name: string): Field<number> => ({ name, kind: 'float' });
const words = (name: string): Field<Uint32Array> => ({ name, kind: 'words' });
const object = <Value>(name: string): Field<Value> => ({ name, kind: 'object' });
const handle = <Kind extends string>(name: Kind): Field<Handle<Kind>> => ({ name, kind: 'uint' });

export const COMMANDS = {
  /** Sizes the drawing buffer, in device pixels. */
  resize: [uint('width'), uint('height')],

  createDataTexture: [handle('texture'), uint('lines')],
  /** `firstTexel` is the start of a line. */
  uploadTexels: [handle('texture'), uint('firstTexel'), words('texels')],
  /** Five words a texel: its index, then its value. */
  scatterTexels: [handle('texture'), words('entries')],
  /** Starts transparent, and stays so if an upload fails. It can be drawn to until an image is uploaded. */
  createImageTexture: [handle('texture'), uint('width'), uint('height'), uint('nearest')],
  uploadImage: [handle('texture'), object<ImageRecord>('image')],
  createIndexBuffer: [handle('buffer'), uint('bytes')],
  uploadIndices: [handle('buffer'), uint('byteOffset'), words('indices')],
  createProgram: [handle('program'), object<ProgramSource>('source')],
  /** The handle dies at once. Its object is deleted by the next `endFrame` or `flush`. */
  release: [uint('handle')],

  /** Draws go to all of this texture, or for 0 the canvas, with no scissor or stencil. Uploads come before it. */
  beginPass: [handle('texture')],
  /** Rectangles are in the target's pixels, from its top left. */
  setViewport: [uint('x'), uint('y'), uint('width'), uint('height')],
  setScissor: [uint('x'), uint('y'), uint('width'), uint('height')],
  setStencil: [uint('mode'), uint('level')],
  /** To zero, within the scissor. */
  clearStencil: [],
  clear: [float('red'), float('green'), float('blue'), float('alpha')],
  useProgram: [handle('program')],
  setBlend: [uint('mode')],
  /** Texture handles, for `firstUnit` and the units after it. */
  bindTextures: [uint('firstUnit'), words('textures')],
  /** The bits of f32 values, four to a constant. They outlast changes of program. */
  setConstants: [uint('bank'), words('constants')],
  drawTriangles: [handle('buffer'), uint('firstIndex'), uint('indices')],
  /** Replies with the pass's target as an `ImageData`. */
  readPixels: [uint('ticket')],
  /** Adds the device's own counts to `stats`, and reports them. */
  endFrame: [object<FrameStats>('stats')],

  /** Deletes released objects between frames. */
  flush: [],
  /** Replies once the device has run every earlier command, or with `gpu` set, once the GPU has. */
  fence: [uint('ticket'), uint('gpu')],
} as const;

export type CommandName = keyof typeof COMMANDS;

type Values<Fields> = { [Index in keyof Fields]: Fields[Index] extends Field<infer Value> ? Value : never };

/** Where the render stage sends its commands: the device itself, or a list that will be replayed on it. */
export type Rhi = { [Name in CommandName]: (...values: Values<(typeof COMMANDS)[Name]>) => void };
