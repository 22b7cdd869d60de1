import {
  BATCH_COUNT,
  ENTRY_COUNT,
  IMAGE_COUNT,
  PAINTS,
  PAIRS,
  ROWS,
  SPARE_PAIRS,
  TEXTURE_SLOTS,
} from './layout/header';
import { BATCH_BYTES, BATCH_TEXTURES_SHIFT, ENTRY_SLOT_SHIFT, SLOT_ADDS } from './layout/records';
import { MAX_TEXTURES, TEXTURE_BITS } from './layout/textures';
import { withoutAdding } from './materials';
import { loadI32, loadU8, storeI32, storeU8 } from './memory';

function closeBatch(end: i32, textureCount: i32, material: i32): void {
  const batch = loadI32(PAIRS) + loadI32(BATCH_COUNT) * BATCH_BYTES;
  storeI32(batch, end | (textureCount << BATCH_TEXTURES_SHIFT));
  storeI32(batch + 4, material);
  storeI32(BATCH_COUNT, loadI32(BATCH_COUNT) + 1);
}

/**
 * Adds the rows of `order` that are `inside` (all, if that is 0) to a draw list, and cuts it wherever the material
 * changes or a batch would need more than `maxSlots` images.
 * Over a target that `isOpaque`, adding is normal blending of a colour with no alpha, so the two share batches.
 *
 * The entries go to `ROWS`, the batches to `PAIRS`, and each batch's images, one after another, to `SPARE_PAIRS`.
 * `ENTRY_COUNT`, `BATCH_COUNT` and `IMAGE_COUNT` say how far each has got; zero them to start a list.
 */
export function buildBatches(order: i32, count: i32, inside: i32, maxSlots: i32, isOpaque: bool): void {
  const paints = loadI32(PAINTS);
  const slots = loadI32(TEXTURE_SLOTS);
  const list = loadI32(ROWS);
  let images = loadI32(SPARE_PAIRS) + (loadI32(IMAGE_COUNT) << 2);
  let imageCount = 0;
  let material = 0;
  // The last row's own material, the one that it is drawn with, and `SLOT_ADDS` if they differ.
  let own = 0;
  let wanted = 0;
  let adds = 0;
  let entries = loadI32(ENTRY_COUNT);

  for (let index = 0; index < count; index++) {
    const row = loadI32(order + (index << 2));
    if (inside !== 0 && loadU8(inside + row) === 0) continue;
    const paint = loadI32(paints + (row << 2));
    const image = paint & (MAX_TEXTURES - 1);
    if (paint >> TEXTURE_BITS !== own) {
      own = paint >> TEXTURE_BITS;
      wanted = isOpaque ? withoutAdding(own) : own;
      adds = wanted !== own ? SLOT_ADDS : 0;
    }
    // The slot an image last had is a guess, checked against the batch, so nothing needs clearing between batches.
    let slot = loadU8(slots + image);
    let isBound = slot < imageCount && loadI32(images + (slot << 2)) === image;
    if (wanted !== material || (!isBound && imageCount === maxSlots)) {
      if (imageCount > 0) closeBatch(entries, imageCount, material);
      material = wanted;
      images += imageCount << 2;
      imageCount = 0;
      isBound = false;
    }
    if (!isBound) {
      slot = imageCount++;
      storeU8(slots + image, slot);
      storeI32(images + (slot << 2), image);
    }
    storeI32(list + (entries++ << 2), row | ((slot | adds) << ENTRY_SLOT_SHIFT));
  }
  if (imageCount > 0) closeBatch(entries, imageCount, material);
  storeI32(ENTRY_COUNT, entries);
  storeI32(IMAGE_COUNT, ((images - loadI32(SPARE_PAIRS)) >> 2) + imageCount);
}
