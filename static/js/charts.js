// Draws what `antikva/charts.py` describes, in the page's theme and language.

const COLOURS = 8;
const BAR_HEIGHT = 24;
const LONGEST_LABEL = 30;
const MOST_POINTS_MARKED = 60;

const numbers = new Intl.NumberFormat(document.documentElement.lang);

// A canvas understands neither var() nor light-dark(), so an element resolves them.
function colour(name, element) {
  element.style.color = `var(--${name})`;
  return getComputedStyle(element).color;
}

function shortened(label) {
  return label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL - 1)}…` : label;
}

function draw(box) {
  const canvas = box.querySelector("canvas");
  const { kind, stacked, unit, labels, links, series } = JSON.parse(box.querySelector("script").text);
  const lying = kind === "bars";
  if (lying) box.style.height = `${70 + BAR_HEIGHT * labels.length * (stacked ? 1 : series.length)}px`;
  const rule = colour("rule", canvas);
  const color = colour("muted", canvas);
  const font = { family: `${getComputedStyle(box).fontFamily}, Junicode` };
  const legendFont = box.closest(".spellings") ? { family: "Junicode", size: 19 } : font;
  const written = (value) => numbers.format(value) + unit;
  const names = {
    stacked,
    grid: { display: false },
    ticks: { color, font, autoSkip: false, callback: (at) => shortened(labels[at]) },
    // Thinned from the end, or an unknown year would pass for the one after the latest.
    afterBuildTicks(axis) {
      const step = lying ? 1 : Math.ceil((labels.length * 45) / axis.chart.width);
      axis.ticks = axis.ticks.filter((_, at) => (labels.length - 1 - at) % step === 0);
    },
  };
  const whole = series.every(({ data }) => data.every((value) => Number.isInteger(value ?? 0)));
  const values = {
    stacked,
    beginAtZero: kind !== "line" || unit !== "%",
    grid: { color: rule },
    ticks: { color, font, callback: written, precision: whole ? 0 : undefined },
  };
  const linkAt = ([element]) => element && links[element.index];

  Chart.getChart(canvas)?.destroy();
  new Chart(canvas, {
    type: kind === "line" ? "line" : "bar",
    data: {
      labels,
      datasets: series.map((each, n) => {
        const own = colour(`series-${n % COLOURS}`, canvas);
        return { ...each, backgroundColor: own, borderColor: own };
      }),
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      indexAxis: lying ? "y" : "x",
      interaction: { mode: "index", axis: lying ? "y" : "x", intersect: false },
      datasets: {
        bar: { maxBarThickness: 48 },
        line: { borderWidth: 2, spanGaps: true, pointRadius: labels.length > MOST_POINTS_MARKED ? 1 : 3 },
      },
      scales: lying ? { x: values, y: names } : { x: names, y: values },
      plugins: {
        legend: { display: series.length > 1, position: "bottom", labels: { color, font: legendFont, boxWidth: 12 } },
        tooltip: { callbacks: { label: ({ dataset, raw }) => `${dataset.label}: ${raw === null ? "–" : written(raw)}` } },
      },
      onHover: (_, elements) => (canvas.style.cursor = linkAt(elements) ? "pointer" : ""),
      onClick: (_, elements) => linkAt(elements) && location.assign(linkAt(elements)),
    },
  });
}

function drawAll() {
  document.querySelectorAll(".drawing").forEach(draw);
}

drawAll();
new MutationObserver(drawAll).observe(document.documentElement, { attributeFilter: ["data-theme"] });
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawAll);
document.addEventListener("htmx:afterSettle", () => {
  for (const chart of Object.values(Chart.instances)) if (!chart.canvas.isConnected) chart.destroy();
  for (const box of document.querySelectorAll(".drawing")) if (!Chart.getChart(box.querySelector("canvas"))) draw(box);
});
