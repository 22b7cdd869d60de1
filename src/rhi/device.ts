import { CONTEXT_LOST, type Reporter, unreadableImage } from '../core/reports.ts';
import type { ImageRecord } from '../core/resources.ts';
import type { FrameStats } from '../core/stats.ts';
import { CONSTANT_BANKS, LINE_TEXELS, type ProgramSource, type Rhi } from './commands.ts';
import { GlObjects } from './gl-objects.ts';
import { type Handle, HandleTable } from './handles.ts';
import { ConstantBank, linkProgram, Program } from './program.ts';
import { GpuFences, readCanvas } from './readback.ts';
import { type GlTexture, Scatterer } from './scatter.ts';
import { StateCache } from './state-cache.ts';

/**
 * Runs commands on WebGL2. A device lasts for one life of its context: commands are harmless once the context is
 * lost, and a restored context gets a new device.
 */
export class Device implements Rhi {
  readonly fences: GpuFences;
  readonly #gl: WebGL2RenderingContext;
  readonly #report: Reporter;
  readonly #state: StateCache;
  readonly #objects: GlObjects;
  readonly #textures = new HandleTable<GlTexture>();
  readonly #buffers = new HandleTable<WebGLBuffer>();
  readonly #programs = new HandleTable<Program>();
  readonly #banks = Array.from({ length: CONSTANT_BANKS }, () => new ConstantBank());
  #program?: Program;
  #scatterer?: Scatterer;
  #drawCalls = 0;
  #triangles = 0;
  #uploadedBytes = 0;

  constructor(gl: WebGL2RenderingContext, report: Reporter) {
    this.#gl = gl;
    this.#report = report;
    this.#state = new StateCache(gl, this.#textures);
    this.#objects = new GlObjects(gl);
    this.fences = new GpuFences(gl);
  }

  resize(width: number, height: number): void {
    const { canvas } = this.#gl;
    // Writing even the same size would wipe the canvas.
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
  }

  createDataTexture(texture: Handle<'texture'>, lines: number): void {
    const gl = this.#gl;
    this.#createTexture(texture, lines);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32UI, LINE_TEXELS, lines);
  }

  uploadTexels(texture: Handle<'texture'>, firstTexel: number, texels: Uint32Array): void {
    const gl = this.#gl;
    const line = firstTexel / LINE_TEXELS;
    const lines = Math.floor(texels.length / 4 / LINE_TEXELS);
    const rest = texels.length / 4 - lines * LINE_TEXELS;
    const { TEXTURE_2D, RGBA_INTEGER, UNSIGNED_INT } = gl;
    this.#state.editTexture(texture, false);
    if (lines > 0) gl.texSubImage2D(TEXTURE_2D, 0, 0, line, LINE_TEXELS, lines, RGBA_INTEGER, UNSIGNED_INT, texels, 0);
    if (rest > 0)
      gl.texSubImage2D(
        TEXTURE_2D,
        0,
        0,
        line + lines,
        rest,
        1,
        RGBA_INTEGER,
        UNSIGNED_INT,
        texels,
        texels.length - rest * 4,
      );
    this.#uploadedBytes += texels.byteLength;
  }

  scatterTexels(texture: Handle<'texture'>, entries: Uint32Array): void {
    this.#scatterer ??= new Scatterer(this.#gl, this.#state, this.#objects);
    this.#scatterer.scatter(this.#textures.get(texture), entries);
    this.#uploadedBytes += entries.byteLength;
    this.#drawCalls++;
  }

  createImageTexture(texture: Handle<'texture'>): void {
    const gl = this.#gl;
    this.#createTexture(texture, 0);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
  }

  uploadImage(texture: Handle<'texture'>, { image, label, width, height, nearest, mipmaps }: ImageRecord): void {
    const gl = this.#gl;
    this.#state.editTexture(texture, true);
    try {
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
    } catch (cause) {
      this.#report({ type: 'failure', failure: unreadableImage(label, cause) });
      return;
    }
    if (mipmaps) gl.generateMipmap(gl.TEXTURE_2D);
    const filter = nearest ? gl.NEAREST : gl.LINEAR;
    this.#setFilters(mipmaps ? gl.LINEAR_MIPMAP_LINEAR : filter, filter);
    this.#uploadedBytes += width * height * 4;
  }

  createIndexBuffer(buffer: Handle<'buffer'>, bytes: number): void {
    const gl = this.#gl;
    const object = this.#objects.add(gl.createBuffer(), 'deleteBuffer');
    this.#buffers.set(buffer, object);
    this.#state.bindIndices(object);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, bytes, gl.STATIC_DRAW);
  }

  uploadIndices(buffer: Handle<'buffer'>, byteOffset: number, indices: Uint32Array): void {
    this.#state.bindIndices(this.#buffers.get(buffer));
    this.#gl.bufferSubData(this.#gl.ELEMENT_ARRAY_BUFFER, byteOffset, indices);
    this.#uploadedBytes += indices.byteLength;
  }

  createProgram(program: Handle<'program'>, source: ProgramSource): void {
    const object = this.#objects.add(linkProgram(this.#gl, this.#state, source), 'deleteProgram');
    this.#programs.set(program, new Program(this.#gl, object));
  }

  release(handle: Handle): void {
    if (this.#buffers.has(handle)) this.#objects.condemn(this.#buffers.take(handle));
    else if (this.#programs.has(handle)) this.#objects.condemn(this.#programs.take(handle).object);
    else {
      const { object, framebuffer } = this.#textures.take(handle);
      this.#state.forgetTexture(handle as Handle<'texture'>);
      this.#objects.condemn(object);
      if (framebuffer) this.#objects.condemn(framebuffer);
    }
  }

  beginPass(): void {
    this.#state.bindTarget(null, this.#gl.drawingBufferWidth, this.#gl.drawingBufferHeight);
  }

  clear(red: number, green: number, blue: number, alpha: number): void {
    this.#state.setClearColor(Math.fround(red), Math.fround(green), Math.fround(blue), Math.fround(alpha));
    this.#gl.clear(this.#gl.COLOR_BUFFER_BIT);
  }

  useProgram(program: Handle<'program'>): void {
    this.#program = this.#programs.get(program);
    this.#state.useProgram(this.#program.object);
  }

  setBlend(mode: number): void {
    this.#state.setBlend(mode);
  }

  bindTextures(firstUnit: number, textures: Uint32Array): void {
    this.#state.bindTextures(firstUnit, textures);
  }

  setConstants(bank: number, constants: Uint32Array): void {
    this.#banks[bank].set(constants);
  }

  drawTriangles(buffer: Handle<'buffer'>, firstIndex: number, indices: number): void {
    const gl = this.#gl;
    this.#program?.updateConstants(gl, this.#banks);
    this.#state.bindIndices(this.#buffers.get(buffer));
    gl.drawElements(gl.TRIANGLES, indices, gl.UNSIGNED_INT, firstIndex * 4);
    this.#drawCalls++;
    this.#triangles += indices / 3;
  }

  readPixels(ticket: number): void {
    const value = this.#gl.isContextLost() ? undefined : readCanvas(this.#gl);
    this.#report(
      this.#gl.isContextLost() ? { type: 'reply', ticket, failure: CONTEXT_LOST } : { type: 'reply', ticket, value },
    );
  }

  endFrame(stats: FrameStats): void {
    this.#objects.deleteCondemned();
    stats.drawCalls = this.#drawCalls;
    stats.triangles = this.#triangles;
    stats.uploadedBytes = this.#uploadedBytes;
    stats.gpuObjects = this.#objects.count;
    this.#drawCalls = this.#triangles = this.#uploadedBytes = 0;
    this.#report({ type: 'frame', stats });
  }

  flush(): void {
    this.#objects.deleteCondemned();
    this.#report({ type: 'freed', gpuObjects: this.#objects.count });
  }

  fence(ticket: number, gpu: number): void {
    const reply = (): void => this.#report({ type: 'reply', ticket });
    if (gpu) this.fences.add(reply);
    else reply();
  }

  destroy(): void {
    this.fences.completeAll();
    this.#objects.deleteAll();
  }

  #createTexture(texture: Handle<'texture'>, lines: number): void {
    const gl = this.#gl;
    const object = this.#objects.add(gl.createTexture(), 'deleteTexture');
    this.#textures.set(texture, { object, lines });
    this.#state.editTexture(texture, false);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    this.#setFilters(gl.NEAREST, gl.NEAREST);
  }

  #setFilters(minify: number, magnify: number): void {
    const gl = this.#gl;
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, minify);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, magnify);
  }
}
