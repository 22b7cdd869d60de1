import { defineConfig } from 'vite';
import { kernels } from './vite.kernels.ts';

export default defineConfig({
  plugins: [kernels()],
  build: {
    target: 'es2022',
    sourcemap: true,
    minify: false,
    lib: { entry: { index: 'src/index.ts', ts: 'src/ts.ts' }, formats: ['es'] },
    rolldownOptions: {
      external: [/^gl-matrix/, /^colord/],
      optimization: { inlineConst: { mode: 'all', pass: 2 } },
    },
  },
});
