import { createRenderer } from 'radixel';
import galaxy from './examples/scenes/galaxy.ts';

galaxy(await createRenderer({ canvas: document.querySelector('canvas') as HTMLCanvasElement }));
