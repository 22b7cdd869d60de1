import { BLEND_MODES, type BlendMode } from '../core/blend.ts';

import { MAX_STENCIL_LEVEL, STENCIL_OFF, STENCIL_STAMP, STENCIL_TEST } from './commands.ts';
import type { Handle, HandleTable } from './handles.ts';

export const NO_BLEND = -1;
const MAX_UNITS = 64;
/** By stencil mode. */
const STENCIL_OPERATIONS = ['KEEP', 'KEEP', 'INCR', 'DECR', 'REPLACE'] as const;

/** Source and destination factors for colour, then for alpha. Colours are premultiplied. */
function blendFactors(gl: WebGL2RenderingContext, mode: BlendMode): [number, number, number, number] {
  switch (mode) {
    case 'normal':
      return [gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA];
    case 'add':
      return [gl.ONE, gl.ONE, gl.ONE, gl.ONE];
    case 'multiply':
      return [gl.DST_COLOR, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA];
    case 'screen':
      return [gl.ONE, gl.ONE_MINUS_SRC_COLOR, gl.ONE, gl.ONE_MINUS_SRC_ALPHA];
  }
}

/** Returns whether `held` had other values. */
function renew(held: number[], a: number, b: number, c: number, d: number): boolean {
  if (held[0] === a && held[1] === b && held[2] === c && held[3] === d) return false;
  held[0] = a;
  held[1] = b;
  held[2] = c;
  held[3] = d;
  return true;
}

/**
 * Skips GL calls that would change nothing. Everything starts as unknown, because an earlier renderer may have used
 * the context.
 */
export class StateCache {
  readonly #gl: WebGL2RenderingContext;
  readonly #textures: HandleTable<{ object: WebGLTexture }>;
  /** The handle on each texture unit. */
  readonly #bound = new Uint32Array(MAX_UNITS);
  #unit?: number;
  #program?: WebGLProgram;
  #framebuffer?: WebGLFramebuffer | null;
  #vertexArray?: WebGLVertexArrayObject | null;
  #indices?: WebGLBuffer;
  #blending?: boolean;
  #blend?: number;
  #premultiply?: boolean;
  #scissoring?: boolean;
  #stencilMode?: number;
  readonly #stencilTest = [-1, -1, -1, -1];
  readonly #viewport = [-1, -1, -1, -1];
  readonly #scissor = [-1, -1, -1, -1];
  readonly #clearColor = [-1, -1, -1, -1];

  constructor(gl: WebGL2RenderingContext, textures: HandleTable<{ object: WebGLTexture }>) {
    this.#textures = textures;
    this.#gl = gl;
  }

  bindTextures(firstUnit: number, handles: Uint32Array): void {
    for (let index = 0; index < handles.length; index++) {
      if (this.#bound[firstUnit + index] !== handles[index]) this.#bind(firstUnit + index, handles[index]);
    }
  }

  /** Makes a texture the one that texture calls act on, on the unit where it is bound already if there is one. */
  editTexture(handle: Handle<'texture'>, premultiply: boolean): void {
    const unit = this.#bound.indexOf(handle);
    if (unit < 0) this.#bind(0, handle);
    else this.#selectUnit(unit);
    if (this.#premultiply !== premultiply) this.#gl.pixelStorei(this.#gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, premultiply);
    this.#premultiply = premultiply;
  }

  /** So that binding a released handle is looked up, and refused. */
  forgetTexture(handle: Handle<'texture'>): void {
    for (let unit = this.#bound.indexOf(handle); unit >= 0; unit = this.#bound.indexOf(handle)) this.#bound[unit] = 0;
  }

  useProgram(program: WebGLProgram): void {
    if (this.#program !== program) this.#gl.useProgram(program);
    this.#program = program;
  }

  /** Draws go to all of it, with no scissor or stencil. */
  bindTarget(framebuffer: WebGLFramebuffer | null, width: number, height: number): void {
    if (this.#framebuffer !== framebuffer) this.#gl.bindFramebuffer(this.#gl.FRAMEBUFFER, framebuffer);
    this.#framebuffer = framebuffer;
    this.setViewport(0, 0, width, height);
    if (this.#scissoring !== false) this.#gl.disable(this.#gl.SCISSOR_TEST);
    this.#scissoring = false;
    this.setStencil(STENCIL_OFF, 0);
  }

  setViewport(x: number, y: number, width: number, height: number): void {
    if (renew(this.#viewport, x, y, width, height)) this.#gl.viewport(x, y, width, height);
  }

  setScissor(x: number, y: number, width: number, height: number): void {
    if (!this.#scissoring) this.#gl.enable(this.#gl.SCISSOR_TEST);
    this.#scissoring = true;
    if (renew(this.#scissor, x, y, width, height)) this.#gl.scissor(x, y, width, height);
  }

  setStencil(mode: number, level: number): void {
    const gl = this.#gl;
    const before = this.#stencilMode;
    const test = mode === STENCIL_STAMP ? gl.ALWAYS : gl.EQUAL;
    if (mode !== STENCIL_OFF && renew(this.#stencilTest, test, level, 0, 0))
      gl.stencilFunc(test, level, MAX_STENCIL_LEVEL);
    if (mode === before) return;
    this.#stencilMode = mode;
    const writesColor = mode <= STENCIL_TEST;
    if (mode === STENCIL_OFF) gl.disable(gl.STENCIL_TEST);
    else if (!before) gl.enable(gl.STENCIL_TEST);
    if (before === undefined || writesColor !== before <= STENCIL_TEST)
      gl.colorMask(writesColor, writesColor, writesColor, writesColor);
    if (mode !== STENCIL_OFF) gl.stencilOp(gl.KEEP, gl.KEEP, gl[STENCIL_OPERATIONS[mode]]);
  }

  bindVertexArray(vertexArray: WebGLVertexArrayObject | null): void {
    if (this.#vertexArray !== vertexArray) this.#gl.bindVertexArray(vertexArray);
    this.#vertexArray = vertexArray;
  }

  /** Indexed draws have no attributes, and use the default vertex array. */
  bindIndices(buffer: WebGLBuffer): void {
    this.bindVertexArray(null);
    if (this.#indices !== buffer) this.#gl.bindBuffer(this.#gl.ELEMENT_ARRAY_BUFFER, buffer);
    this.#indices = buffer;
  }

  setBlend(mode: number): void {
    const gl = this.#gl;
    const blending = mode !== NO_BLEND;
    if (this.#blending !== blending) gl[blending ? 'enable' : 'disable'](gl.BLEND);
    this.#blending = blending;
    if (!blending || this.#blend === mode) return;
    gl.blendFuncSeparate(...blendFactors(gl, BLEND_MODES[mode]));
    this.#blend = mode;
  }

  setClearColor(red: number, green: number, blue: number, alpha: number): void {
    if (renew(this.#clearColor, red, green, blue, alpha)) this.#gl.clearColor(red, green, blue, alpha);
  }

  #bind(unit: number, handle: Handle<'texture'>): void {
    this.#selectUnit(unit);
    this.#gl.bindTexture(this.#gl.TEXTURE_2D, this.#textures.get(handle).object);
    this.#bound[unit] = handle;
  }

  #selectUnit(unit: number): void {
    if (this.#unit !== unit) this.#gl.activeTexture(this.#gl.TEXTURE0 + unit);
    this.#unit = unit;
  }
}
