import { BLEND_MODES, type BlendMode } from '../core/blend.ts';

export const NO_BLEND = -1;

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
 * the context. Entries are GL objects, so one that is deleted can never be mistaken for its successor.
 */
export class StateCache {
  readonly #gl: WebGL2RenderingContext;
  readonly #textures: (WebGLTexture | undefined)[] = [];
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

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  bindTexture(unit: number, texture: WebGLTexture): void {
    if (this.#textures[unit] === texture) return;
    this.#selectUnit(unit);
    this.#gl.bindTexture(this.#gl.TEXTURE_2D, texture);
    this.#textures[unit] = texture;
  }

  /** Makes `texture` the one that texture calls act on, on the unit where it is bound already if there is one. */
  editTexture(texture: WebGLTexture, premultiply: boolean): void {
    const unit = Math.max(0, this.#textures.indexOf(texture));
    this.bindTexture(unit, texture);
    this.#selectUnit(unit);
    if (this.#premultiply !== premultiply) this.#gl.pixelStorei(this.#gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, premultiply);
    this.#premultiply = premultiply;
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

  #selectUnit(unit: number): void {
    if (this.#unit !== unit) this.#gl.activeTexture(this.#gl.TEXTURE0 + unit);
    this.#unit = unit;
  }
}
