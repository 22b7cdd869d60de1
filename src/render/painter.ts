import { MAX_NODES } from '../../assembly/layout/nodes.ts';
import type { GroupRecord, ImageRecord, QuadProgramRecord } from '../core/resources.ts';
import { absoluteTime, emptyFrameStats, type FrameStats } from '../core/stats.ts';
import type { Derived } from './derived.ts';
import type { Gpu } from './gpu.ts';
import { ImageTextures } from './image-textures.ts';
import { QuadBuffers } from './quad-buffers.ts';
import { FIRST_IMAGE_UNIT, QuadPrograms } from './quad-programs.ts';
import { QueuePainter } from './queue-painter.ts';
import type { PassStep } from './steps.ts';
import { View } from './view.ts';

/** Views of the scenes drawn most recently are kept, which bounds what dropped scenes can hold on to. */
const MAX_VIEWS = 16;

export interface Records {
  readonly images: Map<number, ImageRecord>;
  readonly groups: Map<number, GroupRecord>;
  readonly programs: Map<number, QuadProgramRecord>;
}

/** Turns passes into commands for one device. It holds nothing that cannot be rebuilt for the next device. */
export class Painter {
  readonly images: ImageTextures;
  readonly #gpu: Gpu;
  readonly #derived: Derived;
  readonly #quads: QuadBuffers;
  readonly #programs: QuadPrograms;
  readonly #groups: Records['groups'];
  readonly #queuePainter: QueuePainter;
  /** By camera and scene. */
  readonly #views = new Map<number, View>();
  readonly #dataTextures = new Uint32Array(FIRST_IMAGE_UNIT);
  #passes = 0;
  #lapStart = 0;

  constructor(gpu: Gpu, derived: Derived, records: Records) {
    this.#gpu = gpu;
    this.#derived = derived;
    this.#quads = new QuadBuffers(gpu, derived);
    this.#programs = new QuadPrograms(gpu, records.programs);
    this.#groups = records.groups;
    this.#queuePainter = new QueuePainter(gpu, records.groups);
    this.images = new ImageTextures(gpu, records.images);
  }

  /** `start` is when this thread began on the frame. Returns what each stage took. */
  paint(pass: PassStep, start: number): FrameStats {
    const { kernels, rhi } = this.#gpu;
    const stats = emptyFrameStats();
    this.#lapStart = start;
    this.#derived.update(kernels);
    stats.transformMs = this.#lap();

    const view = this.#viewOf(pass.viewId * MAX_NODES + pass.root);
    view.sort(pass);
    stats.sortMs = this.#lap();
    view.cull(pass);
    stats.cullMs = this.#lap();
    const hasNewList = view.batch(pass);
    stats.batchMs = this.#lap();

    if (view.entries > 0) {
      if (hasNewList) view.uploadList();
      this.#quads.upload(view.entries);
      view.draws.link(this.#programs, this.images, pass.target);
    }
    const target = pass.target === 0 ? 0 : this.images.prepareTarget(pass.target);
    stats.uploadMs = this.#lap();

    rhi.beginPass(target);
    if (pass.target === 0 || target !== 0) this.#draw(pass, view);
    stats.drawMs = this.#lap();

    stats.frame = pass.frame;
    stats.rhiMs = stats.uploadMs + stats.drawMs;
    stats.renderMs = this.#lapStart - start - stats.rhiMs;
    stats.renderStart = absoluteTime(start);
    stats.rhiStart = stats.renderStart + stats.renderMs;
    stats.queueMs = Math.max(0, stats.renderStart - pass.submittedAt);
    return stats;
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

  #viewOf(key: number): View {
    let view = this.#views.get(key);
    if (!view) {
      if (this.#views.size === MAX_VIEWS) this.#dropOldestView();
      view = new View(this.#gpu, this.#derived, this.#groups);
      this.#views.set(key, view);
    }
    view.lastPass = ++this.#passes;
    return view;
  }

  #dropOldestView(): void {
    const [key, view] = [...this.#views].reduce((a, b) => (a[1].lastPass < b[1].lastPass ? a : b));
    view.drawList.release();
    view.dispose();
    this.#views.delete(key);
  }

  #draw(pass: PassStep, view: View): void {
    const { rhi } = this.#gpu;
    const { clear, pixels } = pass;
    if (!pass.isWhole) {
      rhi.setViewport(pixels.x, pixels.y, pixels.width, pixels.height);
      rhi.setScissor(pixels.x, pixels.y, pixels.width, pixels.height);
    }
    if (clear) rhi.clear(clear[0], clear[1], clear[2], clear[3]);
    if (view.entries === 0) return;

    const { axes, origins, looks, indices } = this.#quads;
    const textures = this.#dataTextures;
    textures[0] = view.drawList.handle;
    textures[1] = axes.handle;
    textures[2] = origins.handle;
    textures[3] = looks.handle;
    rhi.bindTextures(0, textures);
    rhi.setConstants(0, view.spaces.constants);
    this.#queuePainter.paint({ pass, view, indices });
  }
}
