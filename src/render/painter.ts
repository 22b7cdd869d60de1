import { textureCells } from '../../assembly/cells.ts';
import { MATERIALS } from '../../assembly/layout/header.ts';
import { MATERIAL_BLEND, MATERIAL_BYTES, MATERIAL_PROGRAM } from '../../assembly/layout/records.ts';
import { FRAME_HEIGHT, FRAME_WIDTH } from '../../assembly/layout/textures.ts';
import type { ImageRecord, QuadProgramRecord } from '../core/resources.ts';
import type { Stats } from '../core/stats.ts';
import { loadI32 } from '../core/views.ts';
import { MAX_CONSTANTS } from '../rhi/commands.ts';
import type { Derived } from './derived.ts';
import type { Gpu } from './gpu.ts';
import { ImageTextures } from './image-textures.ts';
import { QuadBuffers } from './quad-buffers.ts';
import { FIRST_IMAGE_UNIT, QuadPrograms } from './quad-programs.ts';
import type { PassStep } from './steps.ts';
import { View } from './view.ts';

/** Views of the scenes drawn most recently are kept, which bounds what dropped scenes can hold on to. */
const MAX_VIEWS = 16;

export interface Records {
  readonly images: Map<number, ImageRecord>;
  readonly programs: Map<number, QuadProgramRecord>;
}

/** Turns passes into commands for one device. It holds nothing that cannot be rebuilt for the next device. */
export class Painter {
  readonly images: ImageTextures;
  readonly #gpu: Gpu;
  readonly #derived: Derived;
  readonly #quads: QuadBuffers;
  readonly #programs: QuadPrograms;
  readonly #views = new Map<number, View>();
  readonly #texelSizes = new Float32Array(MAX_CONSTANTS * 4);
  readonly #texelSizeBits = Array.from(
    { length: MAX_CONSTANTS + 1 },
    (_, slots) => new Uint32Array(this.#texelSizes.buffer, 0, slots * 4),
  );
  #passes = 0;
  #lapStart = 0;

  constructor(gpu: Gpu, derived: Derived, records: Records) {
    this.#gpu = gpu;
    this.#derived = derived;
    this.#quads = new QuadBuffers(gpu, derived);
    this.#programs = new QuadPrograms(gpu, records.programs);
    this.images = new ImageTextures(gpu, records.images);
  }

  /** Returns the time that each stage took. */
  paint(pass: PassStep): Partial<Stats> {
    const { kernels, rhi } = this.#gpu;
    this.#lap();
    const start = this.#lapStart;
    this.#derived.update(kernels);
    const transformMs = this.#lap();

    const view = this.#viewOf(pass.root);
    view.sort(pass.root);
    const sortMs = this.#lap();
    view.cull(pass);
    const cullMs = this.#lap();
    const hasNewList = view.batch();
    const batchMs = this.#lap();

    if (view.entries > 0) {
      if (hasNewList) view.uploadList();
      this.#quads.upload(view.entries);
      for (let index = 0; index < view.imageCount; index++) this.images.prepare(view.images[index]);
    }
    const uploadMs = this.#lap();

    rhi.beginPass();
    if (pass.clear) rhi.clear(...pass.clear);
    if (view.entries > 0) this.#drawBatches(view);
    const drawMs = this.#lap();
    return { renderMs: this.#lapStart - start, transformMs, sortMs, cullMs, batchMs, uploadMs, drawMs };
  }

  /** Frees linear memory. GPU objects go with their device. */
  dispose(): void {
    this.#quads.dispose();
    for (const view of this.#views.values()) view.dispose();
  }

  #lap(): number {
    const previous = this.#lapStart;
    this.#lapStart = performance.now();
    return this.#lapStart - previous;
  }

  #viewOf(root: number): View {
    let view = this.#views.get(root);
    if (!view) {
      if (this.#views.size === MAX_VIEWS) this.#dropOldestView();
      view = new View(this.#gpu, this.#derived);
      this.#views.set(root, view);
    }
    view.lastPass = ++this.#passes;
    return view;
  }

  #dropOldestView(): void {
    const [root, view] = [...this.#views].reduce((a, b) => (a[1].lastPass < b[1].lastPass ? a : b));
    view.drawList.release();
    view.dispose();
    this.#views.delete(root);
  }

  #drawBatches(view: View): void {
    const { rhi } = this.#gpu;
    const quads = this.#quads;
    rhi.bindTexture(0, view.drawList.handle);
    rhi.bindTexture(1, quads.axes.handle);
    rhi.bindTexture(2, quads.origins.handle);
    rhi.bindTexture(3, quads.looks.handle);
    rhi.setConstants(0, view.spaces.constants);

    let firstEntry = 0;
    let firstImage = 0;
    for (let index = 0; index < view.batchCount; index++) {
      const { end, material, imageCount } = view.batches[index];
      const record = MATERIALS + material * MATERIAL_BYTES;
      const slots = this.#programs.slotsFor(imageCount);
      rhi.useProgram(this.#programs.get(loadI32(record + MATERIAL_PROGRAM), slots));
      rhi.setBlend(loadI32(record + MATERIAL_BLEND));
      for (let slot = 0; slot < slots; slot++) {
        // Spare slots repeat an image, because drivers complain of a sampler with nothing bound.
        const image = view.images[firstImage + (slot < imageCount ? slot : 0)];
        rhi.bindTexture(FIRST_IMAGE_UNIT + slot, this.images.handle(image));
        this.#texelSizes[slot * 4] = 1 / loadI32(textureCells(image) + FRAME_WIDTH);
        this.#texelSizes[slot * 4 + 1] = 1 / loadI32(textureCells(image) + FRAME_HEIGHT);
      }
      rhi.setConstants(1, this.#texelSizeBits[imageCount]);
      rhi.drawTriangles(quads.indices, firstEntry * 6, (end - firstEntry) * 6);
      firstEntry = end;
      firstImage += imageCount;
    }
  }
}
