import { RadixelError } from '../core/errors.ts';
import { CONSTANT_BANKS, MAX_CONSTANTS, type ProgramSource } from './commands.ts';
import type { StateCache } from './state-cache.ts';

const PRELUDE = '#version 300 es\nprecision highp float;\nprecision highp int;\n';

export function linkProgram(gl: WebGL2RenderingContext, state: StateCache, source: ProgramSource): WebGLProgram {
  const program = gl.createProgram();
  const shaders = [gl.createShader(gl.VERTEX_SHADER), gl.createShader(gl.FRAGMENT_SHADER)];
  if (!shaders[0] || !shaders[1]) return program;
  for (const [index, shader] of (shaders as WebGLShader[]).entries()) {
    gl.shaderSource(shader, PRELUDE + (index === 0 ? source.vertex : source.fragment));
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  const failed = !gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost();
  const logs = failed && [
    ...shaders.map((shader) => gl.getShaderInfoLog(shader as WebGLShader)),
    gl.getProgramInfoLog(program),
  ];
  for (const shader of shaders) gl.deleteShader(shader);
  if (logs) {
    gl.deleteProgram(program);
    throw new RadixelError('shader-failed', `This device could not build a shader:\n${logs.join('\n').trim()}`);
  }
  state.useProgram(program);
  for (const [unit, name] of source.samplers.entries()) gl.uniform1i(gl.getUniformLocation(program, name), unit);
  return program;
}

/** The current constants of one bank. `version` lets each program tell whether it has them. */
export class ConstantBank {
  readonly values = new Float32Array(MAX_CONSTANTS * 4);
  readonly #bits = new Uint32Array(this.values.buffer);
  length = 0;
  version = 0;

  set(bits: Uint32Array): void {
    let same = bits.length <= this.length;
    for (let index = 0; same && index < bits.length; index++) same = bits[index] === this.#bits[index];
    if (same) return;
    this.#bits.set(bits);
    this.length = bits.length;
    this.version++;
  }
}

export class Program {
  readonly object: WebGLProgram;
  readonly #banks: { location: WebGLUniformLocation | null; version: number }[];

  constructor(gl: WebGL2RenderingContext, object: WebGLProgram) {
    this.object = object;
    this.#banks = Array.from({ length: CONSTANT_BANKS }, (_, bank) => ({
      location: gl.getUniformLocation(object, `uConstants${bank}`),
      version: 0,
    }));
  }

  /** The program must be in use. */
  updateConstants(gl: WebGL2RenderingContext, banks: readonly ConstantBank[]): void {
    for (let index = 0; index < CONSTANT_BANKS; index++) {
      const { values, length, version } = banks[index];
      const held = this.#banks[index];
      if (held.location && held.version !== version) gl.uniform4fv(held.location, values, 0, length);
      held.version = version;
    }
  }
}
