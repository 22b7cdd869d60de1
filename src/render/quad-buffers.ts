import { AXES, LOOKS, ORIGINS, PAIRS } from '../../assembly/layout/header.ts';
import { DIRTY_LOOK, DIRTY_ROTATION, DIRTY_SHAPE, DIRTY_TRANSFORM } from '../../assembly/layout/nodes.ts';
import { AXES_BYTES, LOOK_BYTES, ORIGIN_BYTES, QUAD_INDEX_BYTES } from '../../assembly/layout/records.ts';
import type { Marks } from '../core/marks.ts';
import { nodeTable } from '../core/tables.ts';
import { loadI32, wordsAt } from '../core/views.ts';
import type { Handle } from '../rhi/handles.ts';
import { DataTexture } from './data-texture.ts';
import type { Derived } from './derived.ts';
import type { Gpu } from './gpu.ts';

/**
 * One device's copy of every quad's record, by node row, and the indices that all quads share. Records are split by
 * how often they change, so a sprite that only slides uploads 8 bytes.
 */
export class QuadBuffers {
  readonly axes: DataTexture;
  readonly origins: DataTexture;
  readonly looks: DataTexture;
  indices: Handle<'buffer'> = 0;
  #indexedQuads = 0;
  readonly #gpu: Gpu;
  readonly #derived: Derived;
  readonly #marks: Marks;

  constructor(gpu: Gpu, derived: Derived) {
    this.#gpu = gpu;
    this.#derived = derived;
    this.#marks = derived.addReader();
    this.axes = new DataTexture(gpu, AXES_BYTES);
    this.origins = new DataTexture(gpu, ORIGIN_BYTES);
    this.looks = new DataTexture(gpu, LOOK_BYTES);
  }

  /** Brings the records up to date, and makes sure that there are indices for `quads` quads. */
  upload(quads: number): void {
    const { rows } = nodeTable;
    this.axes.uploadChanges(loadI32(AXES), rows, this.#marks, DIRTY_ROTATION | DIRTY_SHAPE);
    this.origins.uploadChanges(loadI32(ORIGINS), rows, this.#marks, DIRTY_TRANSFORM);
    this.looks.uploadChanges(loadI32(LOOKS), rows, this.#marks, DIRTY_LOOK);
    this.#marks.clear();
    if (quads > this.#indexedQuads) this.#growIndices(quads);
  }

  /** Frees linear memory. GPU objects go with their device. */
  dispose(): void {
    this.#derived.removeReader(this.#marks);
  }

  #growIndices(needed: number): void {
    const { kernels, rhi, handles } = this.#gpu;
    // A quarter of the rows, at 24 bytes each, fits the 8 bytes a row of the scratch array.
    const chunk = nodeTable.capacity / 4;
    const quads = Math.ceil(Math.max(needed, this.#indexedQuads * 1.5) / 256) * 256;
    this.#gpu.release(this.indices);
    this.indices = handles.allocate();
    this.#indexedQuads = quads;
    rhi.createIndexBuffer(this.indices, quads * QUAD_INDEX_BYTES);
    for (let first = 0; first < quads; first += chunk) {
      const count = Math.min(chunk, quads - first);
      kernels.fillQuadIndices(loadI32(PAIRS), first, count);
      rhi.uploadIndices(this.indices, first * QUAD_INDEX_BYTES, wordsAt(loadI32(PAIRS), count * QUAD_INDEX_BYTES));
    }
  }
}
