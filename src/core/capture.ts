/**
 * A premultiplied copy of the pixels that `image` has now, which nothing else can change or close. A `lasting` copy
 * is kept off the GPU, so that it survives a reset.
 */
export function captureImage(image: TexImageSource, width: number, height: number, lasting: boolean): ImageBitmap {
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', { willReadFrequently: lasting }) as OffscreenCanvasRenderingContext2D;
  if ('data' in image) context.putImageData(image, 0, 0);
  else context.drawImage(image, 0, 0, width, height);
  return canvas.transferToImageBitmap();
}
