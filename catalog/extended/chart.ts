import {
  ArcElement,
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartConfiguration,
  Filler,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PieController,
  PointElement,
  type Scale,
  Tooltip,
} from 'chart.js';
import { css, html, render } from 'lit';
import type { InlineView } from '../../src/a2ui/component.js';
import { controls } from '../../src/browser/controls.js';
import { toText } from '../../src/a2ui/expression.js';
import { KitError } from '../../src/errors.js';
import { MAX_CHART_LABEL, MAX_CHART_LEGEND, MAX_CHART_TABLE_CELLS } from '../../src/limits.js';
import { shortened } from '../../src/shortened.js';
import { toNumber, usableLocale } from '../basic/functions/values.js';
import { part, setText } from '../dom.js';
import { cellOf, cellText, checkCells, type DataRow, type Field } from './records.js';

Chart.register(
  ArcElement,
  BarController,
  BarElement,
  CategoryScale,
  Filler,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PieController,
  PointElement,
  Tooltip,
);

interface Props {
  data?: DataRow[];
  x?: string;
  series?: Field[];
  variant?: string;
  title?: string;
}

const SERIES_COLOURS = 8;
/** Labels that an axis measures to choose their angle and spacing. */
const MEASURED_LABELS = 200;
/** Characters of a label that the narrowest axis shows, and the pixels of a wider chart that each takes. */
const AXIS_CHARACTERS = 24;
const PIXELS_PER_CHARACTER = 16;
/** How long charts may draw in one frame. The others wait for the next. */
const FRAME_MS = 50;

let lastDrawnFrame = 0;

const styles = css`
  .chart {
    position: relative;
    min-width: min(100%, 14em);
    margin: 0;
  }
  .chart-title {
    margin-bottom: 0.4em;
    font-weight: 600;
  }
  .chart-title:empty {
    display: none;
  }
  .plot {
    position: relative;
    height: 16em;
    contain: inline-size;
  }
  /* A canvas cannot read tokens. These swatches resolve them, and their transition tells when the theme changes. */
  .chart .swatch {
    position: absolute;
    color: var(--_swatch);
    transition: color 1ms !important;
  }
`;

const seriesColour = (index: number): string =>
  index
    ? `oklch(from var(--_accent) clamp(0.6, l, 0.75) max(c * 0.8, 0.12) calc(h + ${(index * 137) % 360}))`
    : 'var(--_accent)';

const labelOf = (value: unknown): string => shortened(toText(value), MAX_CHART_LABEL);

/** A longer label would squeeze the plot into a corner. The tooltip has the rest. */
function axisLabel(this: Scale, index: string | number): string {
  const room = Math.max(AXIS_CHARACTERS, this.chart.width / PIXELS_PER_CHARACTER);
  return shortened(this.getLabelForValue(Number(index)), room);
}

function checkSize({ data = [], series = [], variant }: Props): void {
  checkCells(series.length || 1, data.length);
  const [count, kind] =
    variant === 'pie' && data.length > series.length ? [data.length, 'slices'] : [series.length, 'series'];
  if (count > MAX_CHART_LEGEND)
    throw new KitError('DATA_ERROR', `${count} ${kind} are past the limit of ${MAX_CHART_LEGEND}.`);
}

function configure(
  { data = [], x = '', series = [], variant }: Props,
  palette: string[],
  locale: string,
  rtl: boolean,
): ChartConfiguration {
  const [text, grid, background, ...colours] = palette;
  const pie = variant === 'pie';
  const colourAt = (index: number): string => colours[index % colours.length]!;
  const datasets = series.map(({ key, label = key }, index) => ({
    label: labelOf(label),
    data: data.map((row) => toNumber(cellOf(row, key)) ?? null),
    borderColor: pie ? background : colourAt(index),
    backgroundColor: pie
      ? data.map((_, slice) => colourAt(slice))
      : variant === 'area'
        ? `color-mix(in srgb, ${colourAt(index)} 18%, transparent)`
        : colourAt(index),
    borderWidth: variant === 'bar' ? 0 : 2,
    borderRadius: 3,
    borderJoinStyle: 'round' as const,
    pointRadius: data.length > 30 ? 0 : 2.5,
    fill: variant === 'area',
  }));
  const axis = { ticks: { color: text, sampleSize: MEASURED_LABELS }, border: { display: false } };
  return {
    type: pie ? 'pie' : variant === 'bar' ? 'bar' : 'line',
    data: { labels: data.map((row) => labelOf(cellOf(row, x))), datasets },
    options: {
      locale: usableLocale(locale),
      animation: false,
      responsive: false,
      maintainAspectRatio: false,
      interaction: pie ? {} : { mode: 'index', intersect: false },
      scales: pie
        ? {}
        : {
            x: { ...axis, ticks: { ...axis.ticks, callback: axisLabel }, grid: { display: false } },
            y: { ...axis, grid: { color: grid }, beginAtZero: variant !== 'line' },
          },
      plugins: {
        tooltip: { rtl },
        legend: {
          rtl,
          display: pie || series.length > 1,
          position: 'bottom',
          labels: { color: text, usePointStyle: true, boxHeight: 7 },
        },
      },
    },
  };
}

function dataTable({ data = [], x = '', series = [] }: Props, locale: string): unknown {
  const step = Math.ceil((data.length * (series.length + 1)) / MAX_CHART_TABLE_CELLS);
  const rows = data.filter((_, index) => index % step === 0);
  return html` <table aria-rowcount=${data.length + 1}>
    <tr aria-rowindex="1">
      <th scope="col">${labelOf(x)}</th>
      ${series.map(({ key, label = key }) => html`<th scope="col">${labelOf(label)}</th>`)}
    </tr>
    ${rows.map(
      (row, index) =>
        html`<tr aria-rowindex=${index * step + 2}>
          <th scope="row">${labelOf(cellOf(row, x))}</th>
          ${series.map(({ key }) => html`<td>${labelOf(cellText(cellOf(row, key), locale))}</td>`)}
        </tr>`,
    )}
  </table>`;
}

export const chart: InlineView<Props> = {
  styles: [controls, styles],
  create(context) {
    const element = part('figure', 'chart');
    const title = part('figcaption', 'chart-title', element);
    const plot = part('div', 'plot', element);
    const canvas = plot.appendChild(document.createElement('canvas'));
    const forScreenReaders = part('div', 'visually-hidden', element);
    const colours = Array.from({ length: SERIES_COLOURS }, (_, index) => seriesColour(index));
    const swatches = ['var(--_muted)', 'var(--_border)', 'var(--_background)', ...colours].map((colour) => {
      const swatch = part('span', 'swatch', element);
      swatch.style.setProperty('--_swatch', colour);
      return swatch;
    });
    let props: Props = {};
    let drawn: Chart | undefined;
    let pending = 0;

    function draw(frame: number): void {
      if (!element.isConnected) return;
      if (frame === lastDrawnFrame && performance.now() - frame > FRAME_MS) return schedule();
      lastDrawnFrame = frame;
      const palette = swatches.map((swatch) => getComputedStyle(swatch).color);
      const { type, data, options } = configure(props, palette, context.locale, element.matches(':dir(rtl)'));
      if (drawn && (drawn.config as ChartConfiguration).type === type)
        return Object.assign(drawn, { data, options }).update();
      drawn?.destroy();
      drawn = new Chart(canvas, { type, data, options });
      fit();
    }

    /** Resizing clears the canvas, so the width of zero that a full-page screenshot passes through is ignored. */
    function fit(): void {
      if (plot.clientWidth) drawn?.resize(plot.clientWidth, plot.clientHeight);
    }

    function schedule(): void {
      cancelAnimationFrame(pending);
      pending = requestAnimationFrame(draw);
    }

    function release(): void {
      cancelAnimationFrame(pending);
      drawn?.destroy();
      drawn = undefined;
    }

    canvas.ariaHidden = 'true';
    element.addEventListener('transitionend', schedule);
    // chart.js holds every live chart, so one that leaves the page is destroyed, and drawn again if it returns.
    const observer = new ResizeObserver(() => (!element.isConnected ? release() : drawn ? fit() : schedule()));
    observer.observe(plot);

    return {
      element,
      update(next) {
        checkSize(next);
        props = { ...next, series: next.series?.filter(Boolean) };
        setText(title, props.title);
        render(dataTable(props, context.locale), forScreenReaders);
        schedule();
      },
      destroy() {
        observer.disconnect();
        release();
      },
    };
  },
};
