
// The opening: in plain sentences, what is largest, what spiked, what is moving now and what is new.

const linkTo = (topic) => html("a", about(topic, { href: "#detail", dir: "auto" }), topic.name);
const said = (...parts) => html("p", { class: "said" }, ...parts);
const entry = (title, ...cells) => html("div", {}, html("h2", {}, title), ...cells);

function finding(title, topic, sentence, quote, marked) {
  const cells = [said(linkTo(topic), ...sentence), quote ? passage(topic, quote) : html("span", {})];
  return fill(entry(title, ...cells, periods.length > 1 ? columns(topic, marked) : ""), { style: `--hue:${topic.hue}` }, []);
}

function largestFinding() {
  const topic = bySize.find((each) => !each.isPart);
  const [main] = [...classes].sort((a, b) => b.counts[topic.id - 1] - a.counts[topic.id - 1]);
  const size = total ? `${counted(topic.rows, "row")}, or ${percent(topic.share)} of all` : `${percent(topic.share)} of the training text`;
  const behind = classes.length > 1 && main.counts[topic.id - 1] > 0
    ? [" Its largest class is ", html("bdi", {}, main.name), `, with ${number(main.counts[topic.id - 1])}.`] : [];
  return finding("Largest", topic, [` is the largest topic, with ${size}.`, ...behind], topic.documents[0], []);
}

function whenOf({ from, to }) {
  const [start, end] = endsOf(from, to);
  return start !== end ? `from ${start} to ${end}` : `${periodFormat === DAY ? "on" : "in"} ${start}`;
}

function changeFinding(change) {
  const since = `since ${change.from.name}`;
  const [title, verb] = {
    spike: ["Spike", `spiked ${whenOf(change)}`],
    rising: ["Rising", `has been rising ${since}`],
    falling: ["Falling", `has been falling ${since}`],
    new: ["New", `was new ${whenOf(change)}`],
  }[change.trend];
  const usual = change.expected < Math.min(1, change.rows / 20) ? "before it had next to none" : `its earlier share would give ${roughly(change.expected)}`;
  const behind = change.class && classes.length > 1
    ? [` The largest ${change.trend === "falling" ? "loss" : "gain"} is in `, html("bdi", {}, change.class), "."] : [];
  return finding(title, change.topic, [` ${verb}: ${counted(change.rows, "row")}, where ${usual}.`, ...behind],
    change.quote || change.topic.documents[0], [change]);
}

// The latest spike and the largest, the largest drifts that go on, and the latest new topic.
function changeFindings() {
  if (periods.length < 4) return [entry("Changes", said(`There are too few periods to tell what changed. Each is one ${periodName}.`))];
  const byGap = [...newestFirst].sort((a, b) => b.gap - a.gap);
  const first = (trend, ...lists) => [...new Set(lists.flatMap((list) => list.find((change) => change.trend === trend) || []))];
  const current = (trend, most) => byGap.filter((change) => change.trend === trend && change.isCurrent).slice(0, most);
  const kinds = [
    [first("spike", newestFirst, byGap), "Nothing spiked."], [current("rising", 2), "No topic is in a lasting rise."],
    [current("falling", 1), ""], [first("new", newestFirst), "No topic is new."],
  ];
  const absent = kinds.flatMap(([found, none]) => (found.length || !none ? [] : [none]));
  const findings = kinds.flatMap(([found]) => found.map(changeFinding));
  return [...findings, ...(absent.length ? [entry(findings.length ? "Otherwise" : "Steady", said(absent.join(" ")))] : [])];
}

function volumeFinding() {
  const [busiest] = [...periods].sort((a, b) => b.rows - a.rows);
  const usual = quantile(periods.map((period) => period.rows), 0.5);
  const chart = columnChart(`The rows of each ${periodName}`, periods.map((period) => period.rows / busiest.rows),
    (period) => ["", counted(period.rows, "row")]);
  const mixed = data.classless ? " There are too many classes to allow for their mix." : "";
  return entry("Volume", said(`A usual ${periodName} has ${counted(usual, "row")}. The most was ${number(busiest.rows)}, `,
    `${whenOf({ from: busiest, to: busiest })}.${mixed}`), html("div", { class: "wide" }, chart, axis()));
}

function drawAnswer() {
  const overTime = periods.length > 1 ? [...changeFindings(), volumeFinding()] : [];
  byId("answer").append(total && total === data.untagged ? entry("Largest", said("No row has a topic.")) : largestFinding(), ...overTime);
}
