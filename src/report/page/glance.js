
// The first screen: the largest topics, what is changing, and how classes differ.

const LINES = 8;

const card = (title, caption, ...content) => html("article", {}, html("h2", {}, title), note(caption), ...content);
const line = (topic, ...content) => html("button", about(topic, { type: "button", class: "line" }), ...content);

// A column for each period.  One with few rows is pale, as its share is a rough one.
function columns(topic) {
  const shares = periods.map((period) => period.counts[topic.id - 1] / period.rows);
  const isThin = (period) => period.rows < dated / periods.length / 8;
  const highest = largest(shares.filter((_, i) => !isThin(periods[i]))) || 1;
  const bars = periods.map((period, i) => {
    const height = Math.max(Math.min(shares[i] / highest, 1), 0.02);
    return svg("rect", { x: i + 0.1, width: 0.8, y: 1 - height, height, class: isThin(period) ? "thin" : "" },
      svg("title", {}, `${period.name}: ${percent(shares[i])}, ${counted(period.counts[topic.id - 1], "row")}`));
  });
  return svg("svg", { class: "columns", viewBox: `0 0 ${periods.length} 1`, preserveAspectRatio: "none", role: "img",
    "aria-label": "Its share of the rows in each period" }, ...bars);
}

const change = ({ before, after }) => `${percent(before)} \u2192 ${percent(after)}`;
const isChanging = (topic) => topic.trend && Math.abs(topic.trend.z) > surprising(topics.length);

function sizesCard() {
  const lines = bySize.slice(0, LINES + 1).map((topic) =>
    line(topic, named(topic.name), figure(...sizeOf(topic)), bar(topic.share / bySize[0].share)));
  return card("Largest topics", total ? "Each row counts toward its main topic." : "By their share of the training text.", ...lines);
}

function trendsCard() {
  const gain = ({ trend }) => trend.after - trend.before;
  const parts = [["Rising", 1], ["Falling", -1]].flatMap(([title, sign]) => {
    const moving = topics.filter((topic) => isChanging(topic) && sign * gain(topic) > 0).sort((a, b) => sign * (gain(b) - gain(a)));
    const lines = moving.slice(0, LINES / 2).map((topic) => line(topic, named(topic.name), columns(topic), figure(change(topic.trend))));
    return [html("h3", {}, title), ...(lines.length ? lines : [note("Nothing, beyond what chance would give.")])];
  });
  return card("Rising and falling", `Share of rows, ${spanOf(early)} against ${spanOf(late)}.`, ...parts);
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
  const cards = [sizesCard(), late.length > 0 && trendsCard(), classes.length > 1 && classesCard()].filter(Boolean);
  byId("summary").append(...dotted(counted(topics.length, "topic"), rows, periods.length && spanOf(periods)));
  byId("glance").append(html("div", {}, ...cards), total ? fitNote() : "");
}
