import { SCATTER_BYTES } from '../../assembly/layout/records.ts';
import type { GlObjects } from './gl-objects.ts';
import { linkProgram } from './program.ts';
import fragment from './scatter.frag?raw';
import vertex from './scatter.vert?raw';
import { NO_BLEND, type StateCache } from './state-cache.ts';
import type { GlTexture } from './textures.ts';

/** Writes far-flung texels of a data texture in one draw, where uploading them would take a call for each. */
export class Scatterer {
  readonly #gl: WebGL2RenderingContext;
  readonly #state: StateCache;
  readonly #program: WebGLProgram;
  readonly #size: WebGLUniformLocation | null;
  readonly #vertexArray: WebGLVertexArrayObject;

  constructor(gl: WebGL2RenderingContext, state: StateCache, objects: GlObjects) {
    this.#gl = gl;
    this.#state = state;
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

  /** The texture must be the one being drawn to. */
  scatter(texture: GlTexture, entries: Uint32Array): void {
    const gl = this.#gl;
    const state = this.#state;
    state.setBlend(NO_BLEND);
    state.useProgram(this.#program);
    state.bindVertexArray(this.#vertexArray);
    gl.uniform2f(this.#size, texture.width, texture.height);
    gl.bufferData(gl.ARRAY_BUFFER, entries, gl.STREAM_DRAW);
    gl.drawArrays(gl.POINTS, 0, entries.byteLength / SCATTER_BYTES);
  }
}
