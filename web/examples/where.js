// A render command: the render thread imports this module by its URL.
export function isInWorker() {
  return typeof document === 'undefined';
}
