
// What is worked out from the counts: sizes, trends and differences.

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

const seconds = (n, format, shift = 0) => ({ format, start: (second) => Math.floor((second + shift) / n) * n - shift });
function months(n, format) {
  const start = (second) => {
    const date = dateOf(second);
    const month = Math.floor((12 * date.getUTCFullYear() + date.getUTCMonth()) / n) * n;
    return new Date(0).setUTCFullYear(0, month, 1) / 1000;
  };
  return { format, start };
}

// For each period that the server counts by, the ways to group those, finest first.
const groupings = [
  [seconds(60, CLOCK), seconds(600, CLOCK)],
  [seconds(3600, CLOCK), seconds(21600, CLOCK)],
  [seconds(86400, DAY), seconds(604800, DAY, 259200)],
  [months(1, MONTH), months(3, MONTH)],
  [months(12, YEAR), months(60, YEAR), months(120, YEAR)],
].slice(Math.min(data.period, 4)).flat();

function grouped({ start, format }) {
  const found = [];
  for (const time of data.times) {
    const first = start(time.start);
    if (!found.length || found.at(-1).start !== first) {
      found.push({ start: first, name: formatted(first, format), counts: time.counts.map(() => 0) });
    }
    time.counts.forEach((count, k) => (found.at(-1).counts[k] += count));
  }
  return found.map((period) => ({ ...period, rows: sum(period.counts) }));
}

// Periods are few enough to read, and large enough for a share to mean something.
const mostPeriods = Math.max(6, Math.min(40, sum(data.times.map((time) => sum(time.counts))) / (8 * topics.length)));
const periods = grouped(groupings.find((grouping) => grouped(grouping).length <= mostPeriods) || groupings.at(-1));
const dated = sum(periods.map((period) => period.rows));

// The periods from one end that hold about a third of the rows.
function third(fromEnd) {
  let rows = 0;
  return fromEnd.filter((period, i) => {
    rows += period.rows;
    return i === 0 || rows - period.rows / 2 <= dated / 3;
  });
}
const early = third(periods);
const late = third([...periods].reverse()).reverse().filter((period) => !early.includes(period));
const spanOf = (some) => (some.length > 1 ? `${some[0].name} \u2013 ${some.at(-1).name}` : some[0].name);

// A topic's share in two sets of rows, and the z of their difference.  A handful of rows proves nothing.
function compared(had, of, has, among) {
  const pooled = (had + has) / (of + among);
  const z = (has / among - had / of) / Math.sqrt(pooled * (1 - pooled) * (1 / of + 1 / among));
  return { before: had / of, after: has / among, z: (z > 0 ? has : had) < 6 ? 0 : z || 0 };
}

function trendOf(k) {
  const [had, has] = [early, late].map((some) => sum(some.map((period) => period.counts[k])));
  const [of, among] = [early, late].map((some) => sum(some.map((period) => period.rows)));
  return compared(had, of, has, among);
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
  if (total) topic.share = topic.rows / total;
  topic.top = ranked(topic, data.relevance).map((word) => word[0]);
  topic.trend = late.length ? trendOf(k) : null;
  topic.differences = classes.length > 1 ? differencesOf(topic, k) : [];
  const own = topic.words.filter(([, inTopic, overall]) => inTopic >= overall).map((word) => word[0]);
  topic.searched = folded([topic.number, topic.name, ...topic.phrases, ...own].join(" "));
});

// Related topics get related hues, and next-door ones are set a little apart.
leavesOf(nodes.at(-1)).forEach((topic, i) => {
  topic.hue = Math.round(210 + (360 * i) / topics.length + (topics.length > 16 ? 22 * (i % 2) : 0)) % 360;
});

const bySize = [...topics].sort((a, b) => b.share - a.share);
const sizeOf = (topic) => (total ? dotted(number(topic.rows), percent(topic.share)) : [percent(topic.share)]);
const state = { topic: bySize[0], matches: bySize, terms: [], view: data.points.length ? "rows" : "map" };
