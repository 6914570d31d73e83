// Draws the report from the JSON that src/analysis/report.c writes.  Users' text
// enters the page only as text nodes.  This file must stay ASCII.
"use strict";

const SHOWN_WORDS = 15;
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const topics = data.topics;
const nodes = [...topics, ...data.joins];
const byShare = [...topics].sort((a, b) => b.share - a.share);
const state = { topic: byShare[0], matches: byShare, tree: false };

const percent = (x) => (100 * x).toFixed(1) + "%";
const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
const folded = (text) => text.normalize("NFKC").toLowerCase();

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const bar = (part) => html("span", { class: "bar", style: `width:${100 * Math.min(part, 1)}%` });

// The attributes that colour an element and make a click on it choose a topic.
const about = (topic, more = {}) => ({ "data-topic": topic.id, style: `--hue:${topic.hue}`, ...more });

const standing = (topic) => (topic === state.topic ? "chosen" : state.matches.includes(topic) ? "" : "unmatched");

function ranked(topic, relevance) {
  const score = ([, inTopic, overall, lift]) => inTopic * (Math.exp(lift) / overall) ** (1 - relevance);
  return [...topic.words].sort((a, b) => score(b) - score(a)).slice(0, SHOWN_WORDS);
}

// The topics from left to right in the hierarchy, which puts like ones together.
function leaves() {
  const found = [];
  for (const stack = [nodes.at(-1)]; stack.length; ) {
    const node = stack.pop();
    if (node.children) stack.push(nodes[node.children[1]], nodes[node.children[0]]);
    else found.push(node);
  }
  return found;
}

function drawList() {
  const items = state.matches.map((topic) =>
    html("li", about(topic, { id: `topic-${topic.id}`, role: "option", "aria-selected": topic === state.topic }),
      html("span", { class: "figure" }, topic.number),
      html("span", { class: "name", dir: "auto" }, topic.name),
      html("span", { class: "figure" }, percent(topic.share)),
      bar(topic.share / byShare[0].share)));
  byId("list").replaceChildren(...items);
  byId("list").setAttribute("aria-activedescendant", `topic-${state.topic.id}`);
  byId("found").textContent = `${state.matches.length} of ${counted(topics.length, "topic")}, largest first`;
  reveal(byId("list"), byId(`topic-${state.topic.id}`));
}

// Scroll one pane, and not the page, until an element shows.
function reveal(pane, element) {
  if (!element) return;
  const outer = pane.getBoundingClientRect();
  const inner = element.getBoundingClientRect();
  pane.scrollTop += Math.min(inner.top - outer.top, 0) + Math.max(inner.bottom - outer.bottom, 0);
}

function drawWords() {
  const relevance = byId("relevance").valueAsNumber;
  const words = ranked(state.topic, relevance);
  const longest = Math.max(...words.map((word) => word[1]));
  byId("relevance-value").textContent = relevance.toFixed(2);
  byId("words").replaceChildren(...words.map(([word, inTopic, overall]) =>
    html("li", {},
      html("span", { class: "name", dir: "auto" }, word),
      html("span", {}, bar(inTopic / longest), bar(overall / longest)),
      html("span", { class: "figure" }, (100 * inTopic).toFixed(2) + "%"))));
}

function passage({ weight, text }) {
  const pieces = text.map(([piece, id]) => {
    const topic = topics[id - 1];
    if (!topic) return piece;
    return html("mark", about(topic, { class: topic === state.topic ? "" : "other", title: `${topic.number}: ${topic.name}` }), piece);
  });
  return html("blockquote", {},
    html("span", { class: "figure" }, `${Math.round(100 * weight)}% this topic`), html("p", { dir: "auto" }, ...pieces));
}

function drawDetail() {
  const topic = state.topic;
  const coherence = topic.coherence === null ? "" : ` \u00b7 coherence ${topic.coherence.toFixed(2)}`;
  let note = "Shaded words belong to this topic, and underlined ones to others.";
  if (!topic.documents.length) {
    note = data.documents ? "No document given has this as its largest topic." : "No documents were given for this report.";
  }
  byId("detail").style.setProperty("--hue", topic.hue);
  byId("name").textContent = topic.name;
  byId("facts").textContent = `Topic ${topic.number} \u00b7 ${percent(topic.share)} of the text${coherence}`;
  byId("documents").replaceChildren(...topic.documents.map(passage), html("p", { class: "note" }, note));
  drawWords();
}

// Makes a function that gives a list of one label, or of none if there is no room.
function labeller(width) {
  const pen = document.createElement("canvas").getContext("2d");
  const taken = [];
  pen.font = "bold 12px system-ui, sans-serif";
  return (text, x, y, attributes) => {
    const short = text.length > 28 ? text.slice(0, 27) + "\u2026" : text;
    const half = pen.measureText(short).width / 2 + 2;
    const centre = Math.min(Math.max(x, half), width - half);
    if (taken.some((box) => Math.abs(box.centre - centre) < box.half + half && Math.abs(box.y - y) < 14)) return [];
    taken.push({ centre, half, y });
    return [svg("text", { x: centre, y: y + 4, "text-anchor": "middle", ...attributes }, short)];
  };
}

function map(width, height) {
  const scaler = (key, size) => {
    const values = topics.flatMap((topic) => [topic[key], ...topic.near.map((word) => word[key === "x" ? 1 : 2])]);
    const low = values.reduce((a, b) => Math.min(a, b));
    const span = values.reduce((a, b) => Math.max(a, b)) - low || 1;
    return (value) => 30 + ((value - low) / span) * (size - 60);
  };
  const [x, y] = [scaler("x", width), scaler("y", height)];
  const radius = (topic) => Math.max(3, Math.min(34, 0.15 * Math.sqrt(topic.share * width * height)));
  const label = labeller(width);
  const name = (topic) => {
    const text = topic.label || topic.top.slice(0, topics.length > 40 ? 1 : 2).join(", ");
    for (const shift of [0, 14, -14]) {
      const placed = label(text, x(topic.x), y(topic.y) + shift, about(topic, { class: standing(topic) }));
      if (placed.length) return placed;
    }
    return [];
  };
  const words = (topic) =>
    topic.near.flatMap(([word, wx, wy]) => label(word, x(wx), y(wy), about(topic, { class: "word" })));

  const circles = byShare.map((topic) =>
    svg("circle", about(topic, { cx: x(topic.x), cy: y(topic.y), r: radius(topic), class: standing(topic) }),
      svg("title", {}, `${topic.number}: ${topic.name}`)));
  const labels = [name(state.topic), words(state.topic), state.matches.flatMap(name),
    topics.length <= 12 ? state.matches.flatMap(words) : []];
  return svg("svg", { width, height, role: "img", "aria-label": "Map of the topics" }, ...circles, ...labels.flat());
}

function tree(width) {
  const row = 22;
  const edge = 0.45 * width;
  const tallest = nodes.at(-1).height || 1;
  const x = (node) => edge - ((node.height ?? 0) / tallest) * (edge - 16);
  const rows = leaves().map((topic, i) => {
    topic.row = row * (i + 0.5);
    return svg("g", about(topic, { class: standing(topic) }),
      svg("circle", { cx: edge, cy: topic.row, r: 5 }),
      svg("text", { x: edge + 12, y: topic.row + 4 }, `${topic.number}\u2002${topic.name}`));
  });
  const joins = data.joins.map((join) => {
    const [a, b] = join.children.map((child) => nodes[child]);
    join.row = (a.row + b.row) / 2;
    return svg("path", { d: `M${x(a)} ${a.row}H${x(join)}V${b.row}H${x(b)}` }, svg("title", {}, join.words.join(", ")));
  });
  return svg("svg", { width, height: row * topics.length + 8, role: "img", "aria-label": "Hierarchy of the topics" },
    ...joins, ...rows);
}

function drawOverview() {
  const canvas = byId("canvas");
  const scrolled = canvas.scrollTop;
  byId("show-map").setAttribute("aria-pressed", !state.tree);
  byId("show-tree").setAttribute("aria-pressed", state.tree);
  byId("legend").textContent = state.tree
    ? "The more alike two topics are, the further right they join."
    : "Like topics lie near each other. Area shows share.";
  canvas.replaceChildren();
  canvas.append(state.tree ? tree(canvas.clientWidth) : map(canvas.clientWidth, canvas.clientHeight));
  canvas.scrollTop = scrolled;
  reveal(canvas, canvas.querySelector("g.chosen"));
}

function choose(topic) {
  state.topic = topic ?? state.topic;
  drawList();
  drawDetail();
  drawOverview();
}

function search() {
  const terms = folded(byId("search").value).split(/\s+/).filter(Boolean);
  state.matches = byShare.filter((topic) => terms.every((term) => topic.searched.includes(term)));
  choose(state.matches.includes(state.topic) ? state.topic : state.matches[0]);
}

function step(event) {
  const moves = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };
  const move = (event.target === byId("list") ? { ...moves, Home: -Infinity, End: Infinity } : moves)[event.key];
  if (!move) return;
  event.preventDefault();
  choose(state.matches[Math.max(0, Math.min(state.matches.indexOf(state.topic) + move, state.matches.length - 1))]);
}

topics.forEach((topic, i) => {
  topic.id = i + 1;
  topic.top = ranked(topic, data.relevance).map((word) => word[0]);
  topic.name = topic.label || topic.top.slice(0, 4).join(", ");
  const own = topic.words.filter(([, inTopic, overall]) => inTopic >= overall).map((word) => word[0]);
  topic.searched = folded([topic.number, topic.name, ...own].join(" "));
});
leaves().forEach((topic, i) => (topic.hue = Math.round(210 + (360 * i) / topics.length) % 360));

byId("summary").textContent =
  `${counted(topics.length, "topic")} from ${counted(data.rows, "row")} and ${counted(data.words, "word")}`;
byId("relevance").value = data.relevance;
byId("relevance").addEventListener("input", drawWords);
byId("search").addEventListener("input", search);
for (const id of ["search", "list"]) byId(id).addEventListener("keydown", step);
for (const id of ["show-map", "show-tree"]) {
  byId(id).addEventListener("click", () => {
    state.tree = id === "show-tree";
    drawOverview();
  });
}
document.addEventListener("click", (event) => {
  const id = event.target.closest("[data-topic]")?.dataset.topic;
  if (id) choose(topics[id - 1]);
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === byId("search")) return;
  event.preventDefault();
  byId("search").focus();
});
document.documentElement.classList.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
byId("theme").addEventListener("click", () => document.documentElement.classList.toggle("dark"));
addEventListener("resize", drawOverview);
choose();
