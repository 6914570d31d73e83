
// The map of topics, and their hierarchy.

const standing = (topic) => (topic === state.topic ? "chosen" : state.matches.includes(topic) ? "" : "unmatched");

function topicMap(width, height) {
  const scaler = (key, size) => {
    const values = topics.flatMap((topic) => [topic[key], ...topic.near.map((word) => word[key === "x" ? 1 : 2])]);
    const low = -largest(values.map((value) => -value));
    const span = largest(values) - low || 1;
    return (value) => 30 + ((value - low) / span) * (size - 60);
  };
  const [x, y] = [scaler("x", width), scaler("y", height)];
  const radius = (topic) => Math.max(3, Math.min(34, 0.15 * Math.sqrt(topic.share * width * height)));
  const place = labeller(width);
  const label = (text, at, attributes) => (at ? [svg("text", { x: at.x, y: at.y + 4, "text-anchor": "middle", ...attributes }, text)] : []);
  const name = (topic) => {
    const text = linesOf(topic, 1).join(" ");
    return label(text, place([text], x(topic.x), y(topic.y), [0, 14, -14]), about(topic, { class: standing(topic) }));
  };
  const words = (topic) => topic.near.filter(([word]) => word !== linesOf(topic, 1)[0])
    .flatMap(([word, wx, wy]) => label(word, place([word], x(wx), y(wy)), about(topic, { class: "word" })));

  const others = state.matches.filter((topic) => topic !== state.topic);
  const circles = bySize.map((topic) =>
    svg("circle", about(topic, { cx: x(topic.x), cy: y(topic.y), r: radius(topic), class: standing(topic) }),
      svg("title", {}, `${topic.number}: ${topic.name}`)));
  const labels = [name(state.topic), words(state.topic), others.flatMap(name), topics.length <= 12 ? others.flatMap(words) : []];
  return svg("svg", { width, height, role: "img", "aria-label": "Map of the topics" }, ...circles, ...labels.flat());
}

function tree(width) {
  const row = 22;
  const longest = largest(topics.map((topic) => widthOf(`${topic.number}\u2002${topic.name}`)));
  const edge = Math.max(Math.min(0.35 * width, width - longest - 16), 0.1 * width);
  const tallest = nodes.at(-1).height || 1;
  const x = (node) => edge - ((node.height || 0) / tallest) * (edge - 16);
  const rows = leavesOf(nodes.at(-1)).map((topic, i) => {
    topic.row = row * (i + 0.5);
    return svg("g", about(topic, { class: standing(topic) }),
      svg("circle", { cx: edge, cy: topic.row, r: 5 }),
      svg("text", { x: edge + 12, y: topic.row + 4 }, `${topic.number}\u2002${topic.name}`));
  });
  const joins = data.joins.map((join) => {
    const [a, b] = join.children.map((child) => nodes[child]);
    join.row = (a.row + b.row) / 2;
    return svg("path", { d: `M${x(a)} ${a.row}H${x(join)}V${b.row}H${x(b)}` }, svg("title", {}, join.name));
  });
  return svg("svg", { width, height: row * topics.length + 8, role: "img", "aria-label": "Hierarchy of the topics" }, ...joins, ...rows);
}

function drawChart() {
  const canvas = byId("canvas");
  const scrolled = canvas.scrollTop;
  byId("legend").textContent = state.view === "tree"
    ? "The more alike two topics are, the further right they join."
    : "Like topics lie near each other. Area shows size.";
  canvas.replaceChildren();
  canvas.append(state.view === "tree" ? tree(canvas.clientWidth) : topicMap(canvas.clientWidth, canvas.clientHeight));
  canvas.scrollTop = scrolled;
  reveal(canvas, canvas.querySelector("g.chosen"));
}
