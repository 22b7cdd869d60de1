/** The latest frame to have been drawn. Times are CPU milliseconds. */
export interface Stats {
  /** Every GL draw, including any that scatter changed records on the GPU. */
  drawCalls: number;
  triangles: number;
  /** Records, draw lists, indices and images sent to the GPU. */
  uploadedBytes: number;
  /** Live textures, buffers, programs, framebuffers and vertex arrays. */
  gpuObjects: number;
  /** Linear memory, which never shrinks but is reused. */
  memoryBytes: number;
  /** Nodes alive on the page, in any scene or none. */
  nodes: number;
  /** The update callback and `scene.update`, when the frame loop runs them. */
  updateMs: number;
  /** The render call, on the thread that made it. */
  gameMs: number;
  /** The render stage: the sum of the next six. */
  renderMs: number;
  transformMs: number;
  sortMs: number;
  cullMs: number;
  batchMs: number;
  uploadMs: number;
  drawMs: number;
}

export function emptyStats(): Stats {
  return {
    drawCalls: 0,
    triangles: 0,
    uploadedBytes: 0,
    gpuObjects: 0,
    memoryBytes: 0,
    nodes: 0,
    updateMs: 0,
    gameMs: 0,
    renderMs: 0,
    transformMs: 0,
    sortMs: 0,
    cullMs: 0,
    batchMs: 0,
    uploadMs: 0,
    drawMs: 0,
  };
}
