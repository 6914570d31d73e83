
// What is worked out from the counts: sizes, periods and differences.

const topics = data.topics;
const nodes = [...topics, ...data.joins];
const total = sum(topics.map((topic) => topic.rows)) + data.untagged;
const classes = data.classes.map((each) => ({ ...each, rows: sum(each.counts) }));
const SHOWN_WORDS = 15;

// The z of a difference that chance would give to one of so many in about one report of twenty.
const surprising = (tests) => Math.sqrt(2 * Math.log(10 * Math.max(tests, 1))) - 0.15;

// Times are seconds on the clock where the report was made, so they are read as UTC.
const dateOf = (second) => new Date(1000 * second);
const formatted = (second, parts) =>
  isNaN(dateOf(second)) ? "far off" : dateOf(second).toLocaleString("en-GB", { timeZone: "UTC", ...parts });
const DAY = { day: "numeric", month: "short", year: "numeric" };
const CLOCK = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
const MONTH = { month: "short", year: "numeric" };
const YEAR = { year: "numeric" };

// The periods that have rows.  Each has a place in a chart, where a gap is no wider than a few.
const periodFormat = data.period.months ? (data.period.months % 12 ? MONTH : YEAR) : data.period.seconds % 86400 ? CLOCK : DAY;
const periods = data.times.map((time) => ({ ...time, name: formatted(time.start, periodFormat) }));
periods.forEach((period, i) => (period.place = i && periods[i - 1].place + Math.min(period.number - periods[i - 1].number, 8)));
const dated = sum(periods.map((period) => period.rows));

// Such as "week" or "6-hour period".
const periodName = (() => {
  const length = data.period.months || data.period.seconds;
  const units = data.period.months ? [[12, "year"], [3, "quarter"], [1, "month"]]
    : [[604800, "week"], [86400, "day"], [3600, "hour"], [60, "minute"], [1, "second"]];
  const [size, unit] = units.find(([each]) => length % each === 0);
  return length === size ? unit : `${length / size}-${unit} period`;
})();

// The first and the last moment of some periods, as exactly as their length calls for.
const endsOf = (first, last) => [first.name, formatted(last.end - (periodFormat === CLOCK ? 0 : 1), periodFormat)];
const spanOf = (first, last) => [...new Set(endsOf(first, last))].join(" \u2013 ");

// What wete_trends found, in order.  The last period may be unfinished, so the one before counts as now too.
const changes = data.changes.map((change) => ({
  ...change, topic: topics[change.topic], from: periods[change.first], to: periods[change.last],
  gap: Math.abs(change.rows - change.expected), isCurrent: change.last >= periods.length - 2,
}));
const newestFirst = [...changes].sort((a, b) => b.last - a.last || b.gap - a.gap);

// A topic's share in two sets of rows, and the z of their difference.  A handful of rows proves nothing.
function compared(had, of, has, among) {
  const pooled = (had + has) / (of + among);
  const z = (has / among - had / of) / Math.sqrt(pooled * (1 - pooled) * (1 / of + 1 / among));
  return { before: had / of, after: has / among, z: (z > 0 ? has : had) < 6 ? 0 : z || 0 };
}

const classed = sum(classes.map((each) => each.rows));
function differencesOf(topic, k) {
  const all = sum(classes.map((each) => each.counts[k]));
  return classes.map((each) => ({ topic, each, ...compared(all - each.counts[k], classed - each.rows, each.counts[k], each.rows) }));
}

function ranked(topic, relevance) {
  const score = ([, inTopic, overall, lift]) => inTopic * (Math.exp(lift) / overall) ** (1 - relevance);
  return [...topic.words].sort((a, b) => score(b) - score(a)).slice(0, SHOWN_WORDS);
}

// The topics under a node from left to right, which puts like ones together.
function leavesOf(top) {
  const found = [];
  for (const stack = [top]; stack.length; ) {
    const node = stack.pop();
    if (node.children) stack.push(nodes[node.children[1]], nodes[node.children[0]]);
    else found.push(node);
  }
  return found;
}

topics.forEach((topic, k) => {
  topic.id = k + 1;
  topic.isPart = !topic.rows && topic.covered > 0;
  if (total) topic.share = (topic.isPart ? topic.sum : topic.rows) / total;
  topic.top = ranked(topic, data.relevance).map((word) => word[0]);
  topic.changes = newestFirst.filter((change) => change.topic === topic);
  topic.differences = classes.length > 1 ? differencesOf(topic, k) : [];
  const own = topic.words.filter(([, inTopic, overall]) => inTopic >= overall).map((word) => word[0]);
  topic.searched = folded([topic.number, topic.name, ...topic.phrases, ...own].join(" "));
});

// Related topics get related hues, and next-door ones are set a little apart.
leavesOf(nodes.at(-1)).forEach((topic, i) => {
  topic.hue = Math.round(210 + (360 * i) / topics.length + (topics.length > 16 ? 22 * (i % 2) : 0)) % 360;
});

const bySize = [...topics].sort((a, b) => b.share - a.share);

// A topic of long texts may be the main one of none.  It goes by the rows that it is part of, and its share of their text.
const rowsOf = (topic) => (topic.isPart ? `in ${number(topic.covered)}` : number(topic.rows));
const sizeOf = (topic) => (total ? dotted(rowsOf(topic), percent(topic.share)) : [percent(topic.share)]);
const state = { topic: bySize[0], matches: bySize, terms: [], view: data.points.length ? "rows" : "map" };
