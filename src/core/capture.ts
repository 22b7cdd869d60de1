/** A premultiplied copy of the pixels that `image` has now, which nothing else can change or close. */
export function captureImage(image: TexImageSource, width: number, height: number): ImageBitmap {
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  if ('data' in image) context.putImageData(image, 0, 0);
  else context.drawImage(image, 0, 0, width, height);
  return canvas.transferToImageBitmap();
}
