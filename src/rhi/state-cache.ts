import { BLEND_MODES, type BlendMode } from '../core/blend.ts';

import type { Handle, HandleTable } from './handles.ts';

export const NO_BLEND = -1;
const MAX_UNITS = 64;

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
  readonly #viewport = [-1, -1];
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

  bindTarget(framebuffer: WebGLFramebuffer | null, width: number, height: number): void {
    if (this.#framebuffer !== framebuffer) this.#gl.bindFramebuffer(this.#gl.FRAMEBUFFER, framebuffer);
    this.#framebuffer = framebuffer;
    if (this.#viewport[0] !== width || this.#viewport[1] !== height) this.#gl.viewport(0, 0, width, height);
    this.#viewport[0] = width;
    this.#viewport[1] = height;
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
    const color = this.#clearColor;
    if (color[0] === red && color[1] === green && color[2] === blue && color[3] === alpha) return;
    this.#gl.clearColor(red, green, blue, alpha);
    color.splice(0, 4, red, green, blue, alpha);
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
