export interface Series {
  readonly label: string;
  readonly color: string;
  readonly times: number[];
}

const MARGIN = { left: 96, right: 16, top: 56, bottom: 20 };

/** The scale is logarithmic, because the engines differ tenfold and more. */
export function drawChart(canvas: HTMLCanvasElement, series: readonly Series[]): void {
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const times = series.flatMap((line) => line.times).filter((time) => time > 0);
  const low = Math.floor(Math.log10(Math.min(1, ...times)));
  const high = Math.ceil(Math.log10(Math.max(10, ...times)));
  const width = canvas.width - MARGIN.left - MARGIN.right;
  const height = canvas.height - MARGIN.top - MARGIN.bottom;
  const yOf = (time: number): number => MARGIN.top + (height * (high - Math.max(low, Math.log10(time)))) / (high - low);

  context.reset();
  context.font = '20px system-ui, sans-serif';
  context.textBaseline = 'middle';
  for (let power = low; power <= high; power++) {
    context.fillStyle = '#2c3342';
    context.fillRect(MARGIN.left, yOf(10 ** power), width, 2);
    context.fillStyle = '#98a2b8';
    context.fillText(`${Number(`1e${power}`)} ms`, 8, yOf(10 ** power));
  }

  let legendX = MARGIN.left;
  for (const { label, color, times } of series) {
    context.fillStyle = context.strokeStyle = color;
    context.fillText(label, legendX, 24);
    legendX += context.measureText(label).width + 24;
    context.lineWidth = 3;
    context.beginPath();
    for (const [frame, time] of times.entries())
      context.lineTo(MARGIN.left + (width * frame) / Math.max(29, times.length - 1), yOf(time));
    context.stroke();
  }
}
