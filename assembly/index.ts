// The kernels that TypeScript calls: once for a table or a pass, never once for a node.

export { buildBatches } from './batch';
export { cullListed, cullRows } from './cull';
export { fillQuadIndices, gatherTexels } from './fill';
export { xxh32 } from './hash';
export { collectDirt, countMarks, mergeMarks, unionOfMarks } from './marks';
export { internMaterial } from './materials';
export { buildOrder, orderVersion } from './order';
export { placeMarkedRows } from './place';
export { markTextureUsers } from './quad';
export { resolve } from './resolve';
export { radixSort } from './sort';
export { worldMatrix } from './transform';
