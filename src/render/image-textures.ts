import { oversizedImage } from '../core/reports.ts';
import type { ImageRecord } from '../core/resources.ts';
import type { Handle } from '../rhi/handles.ts';
import type { Gpu } from './gpu.ts';

/** One device's image textures. An image is uploaded when it is first drawn, and again when drawn after a change. */
export class ImageTextures {
  /** Changes when a texture that was prepared needs preparing again. */
  version = 0;
  readonly #gpu: Gpu;
  readonly #records: ReadonlyMap<number, ImageRecord>;
  readonly #textures = new Map<number, { handle: Handle<'texture'>; isStale: boolean }>();

  constructor(gpu: Gpu, records: ReadonlyMap<number, ImageRecord>) {
    this.#gpu = gpu;
    this.#records = records;
  }

  /** An image that cannot be uploaded is reported once, and draws nothing. */
  prepare(id: number): Handle<'texture'> {
    const texture = this.#textures.get(id);
    if (texture && !texture.isStale) return texture.handle;
    const { rhi, handles, limits, report } = this.#gpu;
    const record = this.#records.get(id);
    const fits = record && Math.max(record.width, record.height) <= limits.maxTextureSize;
    let handle = texture?.handle ?? 0;
    if (handle === 0 || !fits) {
      this.#gpu.release(handle);
      handle = handles.allocate();
      rhi.createImageTexture(handle);
    }
    this.#textures.set(id, { handle, isStale: false });
    if (fits) rhi.uploadImage(handle, record);
    else if (record)
      report({ type: 'failure', failure: oversizedImage(record, limits.maxTextureSize, "this device's") });
    return handle;
  }

  /** For when the image's record has been replaced or removed. */
  invalidate(id: number): void {
    const texture = this.#textures.get(id);
    if (!texture) return;
    this.version++;
    texture.isStale = true;
    if (this.#records.has(id)) return;
    this.#gpu.release(texture.handle);
    this.#textures.delete(id);
  }
}
