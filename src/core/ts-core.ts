import * as kernels from '../../assembly/index.ts';
import type { Core } from './kernels.ts';

export function tsCore(): Core {
  return { module: null, kernels };
}
