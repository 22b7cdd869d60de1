import { SCATTER_BYTES } from '../../assembly/layout/records.ts';
import { LINE_TEXELS } from './commands.ts';
import type { GlObjects } from './gl-objects.ts';
import { linkProgram } from './program.ts';
import fragment from './scatter.frag?raw';
import vertex from './scatter.vert?raw';
import { NO_BLEND, type StateCache } from './state-cache.ts';

export interface GlTexture {
  readonly object: WebGLTexture;
  /** Of a data texture. */
  readonly lines: number;
  /** Made when texels are first scattered into it. */
  framebuffer?: WebGLFramebuffer;
}

/** Writes far-flung texels of a data texture in one draw, where uploading them would take a call for each. */
export class Scatterer {
  readonly #gl: WebGL2RenderingContext;
  readonly #state: StateCache;
  readonly #objects: GlObjects;
  readonly #program: WebGLProgram;
  readonly #size: WebGLUniformLocation | null;
  readonly #vertexArray: WebGLVertexArrayObject;

  constructor(gl: WebGL2RenderingContext, state: StateCache, objects: GlObjects) {
    this.#gl = gl;
    this.#state = state;
    this.#objects = objects;
    this.#program = objects.add(linkProgram(gl, state, { vertex, fragment, samplers: [] }), 'deleteProgram');
    this.#size = gl.getUniformLocation(this.#program, 'uSize');
    this.#vertexArray = objects.add(gl.createVertexArray(), 'deleteVertexArray');
    state.bindVertexArray(this.#vertexArray);
    // Nothing else binds an array buffer, so this one stays bound.
    gl.bindBuffer(gl.ARRAY_BUFFER, objects.add(gl.createBuffer(), 'deleteBuffer'));
    gl.enableVertexAttribArray(0);
    gl.enableVertexAttribArray(1);
    gl.vertexAttribIPointer(0, 1, gl.UNSIGNED_INT, SCATTER_BYTES, 0);
    gl.vertexAttribIPointer(1, 4, gl.UNSIGNED_INT, SCATTER_BYTES, 4);
  }

  scatter(texture: GlTexture, entries: Uint32Array): void {
    const gl = this.#gl;
    const state = this.#state;
    const isNew = !texture.framebuffer;
    texture.framebuffer ??= this.#objects.add(gl.createFramebuffer(), 'deleteFramebuffer');
    state.bindTarget(texture.framebuffer, LINE_TEXELS, texture.lines);
    if (isNew) gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture.object, 0);
    state.setBlend(NO_BLEND);
    state.useProgram(this.#program);
    state.bindVertexArray(this.#vertexArray);
    gl.uniform2f(this.#size, LINE_TEXELS, texture.lines);
    gl.bufferData(gl.ARRAY_BUFFER, entries, gl.STREAM_DRAW);
    gl.drawArrays(gl.POINTS, 0, entries.byteLength / SCATTER_BYTES);
  }
}
