
// Under the answer: the largest topics, the latest changes, and how classes differ.

const LINES = 8;

const card = (title, caption, ...content) => html("article", {}, html("h2", {}, title), note(caption), ...content);
const line = (topic, ...content) => html("button", about(topic, { type: "button", class: "line" }), ...content);

// A column for each period, with a class and a tip.
function columnChart(label, heights, describe) {
  const bars = periods.map((period, i) => {
    const height = Math.max(Math.min(heights[i], 1), 0.02);
    const [kind, tip] = describe(period, i);
    return svg("rect", { x: period.place + 0.1, width: 0.8, y: 1 - height, height, class: kind }, svg("title", {}, `${spanOf(period, period)}: ${tip}`));
  });
  return svg("svg", { class: "columns", viewBox: `0 0 ${periods.at(-1).place + 1} 1`, preserveAspectRatio: "none", role: "img", "aria-label": label }, ...bars);
}

const axis = () => html("p", { class: "axis note" }, html("span", {}, periods[0].name), html("span", {}, periods.at(-1).name));

// A topic's shares, with some changes picked out.  A period with few rows is pale, as its share is a rough one.
function columns(topic, marked) {
  const shares = periods.map((period) => period.counts[topic.id - 1] / period.rows);
  const isThin = (period) => period.rows < dated / periods.length / 8;
  const changeAt = (i) => marked.find(({ first, last }) => first <= i && i <= last);
  const highest = largest(shares.filter((_, i) => !isThin(periods[i]) || changeAt(i))) || 1;
  return columnChart(`Its share of the rows of each ${periodName}`, shares.map((share) => share / highest), (period, i) => [
    changeAt(i) ? "marked" : isThin(period) ? "thin" : "",
    [percent(shares[i]), counted(period.counts[topic.id - 1], "row"), changeAt(i)?.trend].filter(Boolean).join(", "),
  ]);
}

const roughly = (x) => (x < 9.5 ? String(Number(x.toFixed(1))) : number(Math.round(x)));
const accountOf = (change) =>
  dotted(change.trend, spanOf(change.from, change.to), `${counted(change.rows, "row")}, ${roughly(change.expected)} expected`);

function sizesCard() {
  const lines = bySize.slice(0, LINES + 1).map((topic) =>
    line(topic, named(topic.name), figure(...sizeOf(topic)), bar(topic.share / bySize[0].share)));
  const parts = topics.some((topic) => topic.isPart) ? ' A topic that is the main one of none is "in" the rows that it is part of.' : "";
  return card("Largest topics", total ? `Each row counts toward its main topic.${parts}` : "By their share of the training text.", ...lines);
}

function changesCard() {
  const lines = newestFirst.slice(0, LINES - 2).map((change) =>
    line(change.topic, html("span", { class: "name" }, named(change.topic.name), figure(...accountOf(change))), columns(change.topic, [change])));
  return card("Latest changes", `Each ${periodName} against the earlier ones. Choose a topic to see all of its own.`, ...lines);
}

// The largest classes each show their clearest difference, and then their next.
function classesCard() {
  const clear = topics.flatMap((topic) => topic.differences).filter(({ z }) => z > surprising(topics.length * classes.length));
  const lists = classes.map((own) => clear.filter(({ each }) => each === own).sort((a, b) => b.z - a.z))
    .filter((list) => list.length).slice(0, LINES);
  const lines = lists.flatMap((list) => list.slice(0, Math.floor(LINES / lists.length))).map(({ topic, each, before, after }) =>
    line(topic, html("span", { class: "tag", dir: "auto", title: each.name }, each.name), named(topic.name),
      figure(`${percent(after)} vs ${percent(before)}`)));
  const some = data.allClasses > classes.length ? ` Of ${number(data.allClasses)} classes, the ${classes.length} largest are compared.` : "";
  return card("What sets classes apart", `A topic's share in a class, and in the others.${some}`,
    ...(lines.length ? lines : [note("No class differs by more than chance would give.")]));
}

function fitNote() {
  const poor = data.untagged + data.poorFit;
  const unread = data.untagged ? ` ${number(data.untagged)} of them ${data.untagged === 1 ? "has" : "have"} no word that the model knows.` : "";
  const usual = data.poorFit === null ? "" : ` Up to about ${Math.round(100 * data.usualPoorFit)}% is usual; much more points to a new theme.`;
  const many = data.allClasses < 0 ? " There are too many classes to compare." : "";
  return html("p", { id: "fit" }, html("strong", {}, `${percent(poor / total)} fit no topic`), ` (${counted(poor, "row")}).${unread}${usual}${many}`);
}

function drawGlance() {
  document.title = byId("title").textContent = data.title || "Topics";
  const rows = total ? counted(total, "row") : `trained on ${counted(data.trained, "row")}`;
  const cards = [sizesCard(), changes.length > 0 && changesCard(), classes.length > 1 && classesCard()].filter(Boolean);
  byId("summary").append(...dotted(counted(topics.length, "topic"), rows, periods.length && spanOf(periods[0], periods.at(-1))));
  byId("glance").append(html("div", {}, ...cards), total ? fitNote() : "");
}
