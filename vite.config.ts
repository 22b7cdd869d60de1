import { defineConfig } from 'vite';
import { kernels } from './vite.kernels.ts';

const optimization = { inlineConst: { mode: 'all', pass: 2 } } as const;

export default defineConfig({
  plugins: [kernels()],
  // The worker is inlined as a string, which an app's own minifier cannot look into.
  worker: { plugins: () => [kernels()], rolldownOptions: { optimization, output: { minify: true, sourcemap: false } } },
  build: {
    target: 'es2022',
    sourcemap: true,
    minify: false,
    lib: { entry: { index: 'src/index.ts', ts: 'src/ts.ts' }, formats: ['es'] },
    rolldownOptions: {
      external: [/^gl-matrix/, /^colord/],
      optimization,
    },
  },
});
