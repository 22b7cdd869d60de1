import { WIDTH } from '../bench/adapter.ts';
import type { Result, Sample } from '../bench/measure.ts';
import { ENGINES, type EngineName, ROWS, type Row, TRIAL_DEFAULTS, type Trial } from '../bench/plan.ts';
import type { StageWindow } from '../bench/stage.ts';
import { element, find } from '../dom.ts';
import { drawChart, type Series } from './chart.ts';
import { colorOf, type Entry, ratioRows, stageBars } from './report.ts';

const form = find<HTMLFormElement>('form');
const screen = find('.screen');
const status = find('[role=status]');
const chart = find<HTMLCanvasElement>('#chart');
const boxes = Object.keys(ENGINES).map((value) => element('input', { type: 'checkbox', value }));

function chosenRow(): Row {
  return ROWS[form.row.selectedIndex];
}

function applyRow(): void {
  const { count, subject, rivals, workload } = chosenRow();
  form.count.value = count;
  for (const box of boxes) {
    box.checked = ['wasm', 'ts', subject, ...rivals].includes(box.value);
    // A ParticleContainer can do nothing but move frames of one atlas.
    box.disabled = box.value === 'pixi-particles' && workload !== 'particles';
  }
}

async function runInFreshFrame(trial: Trial, onSample: (sample: Sample) => void): Promise<Result> {
  const frame = element('iframe', {
    src: '../bench/stage.html',
    title: ENGINES[trial.engine],
    style: 'scale: var(--scale)',
  });
  screen.replaceChildren(frame);
  await new Promise((resolve) => frame.addEventListener('load', resolve));
  return (frame.contentWindow as StageWindow).runTrial(trial, onSample);
}

async function compare(): Promise<string> {
  const { workload } = chosenRow();
  const settings = {
    ...TRIAL_DEFAULTS,
    workload,
    count: form.count.valueAsNumber,
    textures: form.textures.valueAsNumber,
  };
  const engines = boxes.filter((box) => box.checked).map((box) => box.value as EngineName);
  const series: Series[] = [];
  const entries: Entry[] = [];
  for (const [index, engine] of engines.entries()) {
    const times: number[] = [];
    series.push({ label: ENGINES[engine], color: colorOf(index), times });
    status.textContent = `Running ${ENGINES[engine]}, ${index + 1} of ${engines.length}`;
    const result = await runInFreshFrame({ ...settings, engine }, ({ cpu }) => {
      times.push(cpu);
      drawChart(chart, series);
    });
    entries.push([engine, result]);
    find('#stages').replaceChildren(...stageBars(entries));
    find('table').replaceChildren(...ratioRows(entries));
  }
  if (engines.length === 0) return 'Choose at least one engine.';
  return crossOriginIsolated ? 'Done.' : 'Done, on a coarse timer, because this page is not cross-origin isolated.';
}

for (const { name, about } of ROWS) form.row.add(new Option(`${name}: ${about}`, name));
find('fieldset').append(...boxes.map((box) => element('label', {}, box, ` ${ENGINES[box.value as EngineName]}`)));
form.textures.value = TRIAL_DEFAULTS.textures;
form.row.onchange = applyRow;
applyRow();
drawChart(chart, []);
new ResizeObserver(() => screen.style.setProperty('--scale', String(screen.clientWidth / WIDTH))).observe(screen);

form.onsubmit = async (event) => {
  event.preventDefault();
  form.inert = true;
  status.textContent = await compare().catch((error) => `Failed: ${error.message}`);
  form.inert = false;
};
