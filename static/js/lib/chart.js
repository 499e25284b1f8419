import uPlot from "../../vendor/uplot/uPlot.esm.js";
import { compact, count } from "./format.js";

const COLORS = [
  "#2f7ae5",
  "#e8590c",
  "#15a05a",
  "#c03fc0",
  "#b08900",
  "#0aa2b0",
  "#e0407a",
  "#7a6ff0",
];

/** @typedef {{label: string, values: (number | null)[], dashed?: boolean}} Series */

/** A line chart over whole numbers, that follows its holder's width and the page's theme. */
export class Chart {
  /** @type {uPlot | null} */
  #plot = null;
  #labels = "";

  /**
   * @param {HTMLElement} holder
   * @param {{x: string, y: string, logarithmic?: boolean, height?: number}} axes
   */
  constructor(holder, axes) {
    this.holder = holder;
    this.axes = axes;
    new ResizeObserver(() => this.#plot?.setSize(this.#size())).observe(holder);
    const redraw = () => this.#plot?.redraw(false, true);
    new MutationObserver(redraw).observe(document.documentElement, { attributes: true });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  }

  /**
   * @param {number[]} xs
   * @param {Series[]} series
   */
  show(xs, series) {
    const data = /** @type {uPlot.AlignedData} */ ([xs, ...series.map((it) => it.values)]);
    const labels = series.map((it) => it.label).join();
    if (this.#plot && labels === this.#labels) return this.#plot.setData(data);
    this.#labels = labels;
    this.#plot?.destroy();

    /** @type {(plot: uPlot, it: number | null) => string} */
    const value = (_, it) => (it === null ? "" : count(it));
    const isDashed = (/** @type {number} */ it) => series[it]?.dashed || it >= COLORS.length;
    const ink = () => getComputedStyle(this.holder).color;
    const axis = {
      stroke: ink,
      grid: { stroke: "#8882", width: 1 },
      ticks: { show: false },
      labelSize: 20,
    };
    const incrs = [0, 1, 2, 3, 4, 5, 6].flatMap((power) => [1, 2, 5].map((it) => it * 10 ** power));
    this.#plot = new uPlot(
      {
        ...this.#size(),
        scales: { x: { time: false }, y: { distr: this.axes.logarithmic ? 3 : 1 } },
        legend: {
          markers: { width: 1.5, dash: (_, it) => (isDashed(it - 1) ? "dashed" : "solid") },
        },
        cursor: { drag: { x: false }, y: false },
        axes: [
          { ...axis, label: this.axes.x, size: 28, incrs },
          {
            ...axis,
            label: this.axes.y,
            values: (_, ticks) => ticks.map((it) => (it === null ? "" : compact(it))),
          },
        ],
        series: [
          { label: this.axes.x, value },
          ...series.map(({ label, dashed }, index) => ({
            label,
            stroke: COLORS[index % COLORS.length],
            width: dashed ? 1.5 : 2.5,
            dash: isDashed(index) ? [6, 5] : [],
            value,
            spanGaps: true,
            points: { show: !dashed && xs.length < 40 },
          })),
        ],
      },
      data,
      this.holder,
    );
    this.#plot.ctx.canvas.setAttribute("role", "img");
    this.#plot.ctx.canvas.ariaLabel = `${this.axes.y} by ${this.axes.x.toLowerCase()}: ${labels}`;
  }

  #size() {
    return { width: this.holder.clientWidth, height: this.axes.height ?? 260 };
  }
}
