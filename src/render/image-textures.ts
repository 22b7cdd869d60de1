import { oversizedImage } from '../core/reports.ts';
import type { ImageRecord } from '../core/resources.ts';
import type { Handle } from '../rhi/handles.ts';
import type { Gpu } from './gpu.ts';

/** One device's image textures. An image is uploaded when it is first drawn, and again when drawn after a change. */
export class ImageTextures {
  readonly #gpu: Gpu;
  readonly #records: ReadonlyMap<number, ImageRecord>;
  readonly #textures = new Map<number, { handle: Handle<'texture'>; uploaded?: ImageRecord }>();

  constructor(gpu: Gpu, records: ReadonlyMap<number, ImageRecord>) {
    this.#gpu = gpu;
    this.#records = records;
  }

  /** An image that cannot be uploaded is reported once, and draws nothing. */
  prepare(id: number): void {
    const { rhi, handles, limits, report } = this.#gpu;
    const record = this.#records.get(id);
    let texture = this.#textures.get(id);
    if (texture && texture.uploaded === record) return;
    const fits = record && Math.max(record.width, record.height) <= limits.maxTextureSize;
    if (!texture || !fits) {
      this.release(id);
      texture = { handle: handles.allocate() };
      this.#textures.set(id, texture);
      rhi.createImageTexture(texture.handle);
    }
    texture.uploaded = record;
    if (fits) rhi.uploadImage(texture.handle, record);
    else if (record)
      report({ type: 'failure', failure: oversizedImage(record, limits.maxTextureSize, "this device's") });
  }

  /** Of an image that has been prepared. */
  handle(id: number): Handle<'texture'> {
    return this.#textures.get(id)?.handle ?? 0;
  }

  release(id: number): void {
    this.#gpu.release(this.handle(id));
    this.#textures.delete(id);
  }
}
