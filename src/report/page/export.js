
// The printed pages, and the table of topics as CSV.

function printedTopic(topic) {
  return html("article", { style: `--hue:${topic.hue}` },
    html("h2", { dir: "auto" }, topic.name),
    html("p", { class: "note" }, ...factsOf(topic)),
    html("p", { dir: "auto" }, topic.top.slice(0, 10).join(", ")),
    ...trendPart(topic, 3), ...classesPart(topic, 3), ...topic.documents.slice(0, 1).map((row) => passage(topic, row)));
}

function drawPrinted() {
  const [width, height, whole] = [700, 440, { zoom: 1, x: 0, y: 0 }];
  const canvas = html("canvas", {});
  const parts = [html("h1", {}, "Every topic"), html("div", { class: "all" }, ...bySize.map(printedTopic))];
  if (points.length) {
    paint(canvas, width, height, whole, false);
    parts.unshift(html("div", { class: "atlas" }, canvas, html("div", { class: "places" }, ...placeNames(width, height, whole))));
  }
  byId("printed").replaceChildren(...parts);
}

// A spreadsheet runs a text that starts with one of these signs, unless a quote comes first.
function cell(value) {
  if (typeof value === "number") return String(value);
  const text = /^[\t\r\n]|^\s*[=+\-@]/.test(value.normalize("NFKC")) ? "'" + value : value;
  return `"${text.replace(/"/g, '""')}"`;
}

function downloadTable() {
  const rounded = (x) => Number(x.toFixed(5));
  const lastChange = (change) => (change ? [change.trend, spanOf(change.from, change.to)] : ["", ""]);
  const header = ["topic", "name", "rows", "share", ...(periods.length > 1 ? ["last change", "when"] : []),
    ...classes.map((each) => `rows in ${each.name}`), "phrases", "words"];
  const rows = bySize.map((topic) => [topic.number, topic.name, total ? topic.rows || topic.covered : "", rounded(topic.share),
    ...(periods.length > 1 ? lastChange(topic.changes[0]) : []),
    ...classes.map((each) => each.counts[topic.id - 1]), topic.phrases.join(", "), topic.top.slice(0, 10).join(", ")]);
  const text = [header, ...rows].map((row) => row.map(cell).join(",") + "\r\n").join("");
  const href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv;charset=utf-8" }));
  html("a", { href, download: "topics.csv" }).click();
}
