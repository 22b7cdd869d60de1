import { textureCells } from '../../assembly/cells.ts';
import { BATCH_COUNT, MATERIALS, PAIRS, SPARE_PAIRS } from '../../assembly/layout/header.ts';
import {
  BATCH_BYTES,
  BATCH_END_MASK,
  BATCH_TEXTURES_SHIFT,
  MATERIAL_BLEND,
  MATERIAL_BYTES,
  MATERIAL_PROGRAM,
} from '../../assembly/layout/records.ts';
import { FRAME_HEIGHT, FRAME_WIDTH } from '../../assembly/layout/textures.ts';
import { loadI32 } from '../core/views.ts';
import type { Rhi } from '../rhi/commands.ts';
import type { Handle } from '../rhi/handles.ts';
import type { ImageTextures } from './image-textures.ts';
import { FIRST_IMAGE_UNIT, type QuadPrograms } from './quad-programs.ts';

const float = /* @__PURE__ */ new Float32Array(1);
const floatBits = /* @__PURE__ */ new Uint32Array(float.buffer);

function reciprocalBits(value: number): number {
  float[0] = 1 / value;
  return floatBits[0];
}

class Draw {
  /** The entry of the draw list after the last that it draws. */
  end = 0;
  material = 0;
  imageCount = 0;
  program: Handle<'program'> = 0;
  blend = 0;
  /** For each slot of the program. */
  textures = new Uint32Array(0);
  texelSizes = new Uint32Array(0);
}

/** A view's batches with everything looked up, so that a frame in which they stay the same only has to issue them. */
export class Draws {
  /** The first `#count` are in use. The rest are kept, because a busy scene rebuilds them in every frame. */
  readonly #draws: Draw[] = [];
  #count = 0;
  /** Each draw's images, one draw after another. */
  readonly #images: number[] = [];
  #linkedVersion = -1;

  /** Takes the batches that `buildBatches` has just left in the scratch arrays. */
  read(): void {
    const batches = loadI32(PAIRS);
    const images = loadI32(SPARE_PAIRS);
    let imageCount = 0;
    this.#count = loadI32(BATCH_COUNT);
    for (let index = 0; index < this.#count; index++) {
      const batch = batches + index * BATCH_BYTES;
      this.#draws[index] ??= new Draw();
      const draw = this.#draws[index];
      draw.end = loadI32(batch) & BATCH_END_MASK;
      draw.imageCount = loadI32(batch) >> BATCH_TEXTURES_SHIFT;
      draw.material = loadI32(batch + 4);
      imageCount += draw.imageCount;
    }
    for (let index = 0; index < imageCount; index++) this.#images[index] = loadI32(images + index * 4);
    this.#linkedVersion = -1;
  }

  /** Finds each draw's program and textures, building and uploading those that the device lacks. */
  link(programs: QuadPrograms, images: ImageTextures): void {
    if (this.#linkedVersion === images.version) return;
    let firstImage = 0;
    for (let index = 0; index < this.#count; index++) {
      const draw = this.#draws[index];
      const material = MATERIALS + draw.material * MATERIAL_BYTES;
      const slots = programs.slotsFor(draw.imageCount);
      draw.program = programs.get(loadI32(material + MATERIAL_PROGRAM), slots);
      draw.blend = loadI32(material + MATERIAL_BLEND);
      if (draw.textures.length !== slots) {
        draw.textures = new Uint32Array(slots);
        draw.texelSizes = new Uint32Array(slots * 4);
      }
      for (let slot = 0; slot < slots; slot++) {
        // Spare slots repeat an image, because drivers complain of a sampler with nothing bound.
        const image = this.#images[firstImage + (slot < draw.imageCount ? slot : 0)];
        draw.textures[slot] = images.prepare(image);
        draw.texelSizes[slot * 4] = reciprocalBits(loadI32(textureCells(image) + FRAME_WIDTH));
        draw.texelSizes[slot * 4 + 1] = reciprocalBits(loadI32(textureCells(image) + FRAME_HEIGHT));
      }
      firstImage += draw.imageCount;
    }
    this.#linkedVersion = images.version;
  }

  issue(rhi: Rhi, indices: Handle<'buffer'>): void {
    for (let index = 0, first = 0; index < this.#count; index++) {
      const draw = this.#draws[index];
      rhi.useProgram(draw.program);
      rhi.setBlend(draw.blend);
      rhi.bindTextures(FIRST_IMAGE_UNIT, draw.textures);
      rhi.setConstants(1, draw.texelSizes);
      rhi.drawTriangles(indices, first * 6, (draw.end - first) * 6);
      first = draw.end;
    }
  }
}
