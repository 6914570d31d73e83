
// The map of rows, with names that get finer as one zooms.

const points = data.points.map(([x, y, k, at, classNumber, id, text, cuts]) =>
  ({ x, y, topic: topics[k], at, classNumber, id, text, cuts, isShown: true }));
const view = { zoom: 1, x: 0, y: 0, pinned: null, isFocused: false, drag: null };

const quantile = (values, part) => Float64Array.from(values).sort()[Math.floor(part * (values.length - 1))];
const frame = ["x", "y"].map((key) => {
  const [low, high] = [0.002, 0.998].map((part) => quantile(points.map((point) => point[key]), part));
  return { middle: (low + high) / 2, span: Math.max(high - low, 1) * 1.12 };
});

// Screen coordinates in a box of some size.  The map may be stretched a little to fill it.
function projection(width, height, { zoom, x, y }) {
  const [across, down] = [width / frame[0].span, height / frame[1].span];
  const scale = [Math.min(across, 1.5 * down) * zoom, Math.min(down, 1.5 * across) * zoom];
  return (point) => [width / 2 + (point.x - frame[0].middle) * scale[0] + x, height / 2 + (point.y - frame[1].middle) * scale[1] + y];
}

// A name stands at the point of its own that has the most others near it.
function spotOf(own) {
  const some = own.filter((_, i) => i % Math.ceil(own.length / 60) === 0);
  const reach = frame[0].span / 25;
  const crowds = some.map((a) => sum(some.map((b) => 1 / (1 + ((a.x - b.x) ** 2 + (a.y - b.y) ** 2) / reach ** 2))));
  return some[crowds.indexOf(largest(crowds))];
}

function gatherPoints() {
  for (const node of nodes) node.spot = undefined;
  for (const topic of topics) topic.points = [];
  for (const point of points) if (point.isShown) point.topic.points.push(point);
}

// The nodes at which the hierarchy has so many groups, the largest first.
function groups(n) {
  const end = nodes.length + 1 - Math.min(n, topics.length);
  const top = [nodes.length - 1, ...nodes.slice(end).flatMap((join) => join.children)].filter((i) => i < end).map((i) => nodes[i]);
  for (const node of top.filter((each) => each.spot === undefined)) {
    const own = leavesOf(node).flatMap((topic) => topic.points);
    node.spot = own.length ? spotOf(own) : null;
    node.size = own.length;
  }
  return top.filter((node) => node.spot).sort((a, b) => b.size - a.size);
}

function paint(canvas, width, height, where, isDark) {
  const pen = canvas.getContext("2d");
  const project = projection(width, height, where);
  const radius = Math.min(5, Math.max(1, 0.22 * Math.sqrt((width * height) / points.length)) * where.zoom ** 0.4);
  const density = Math.max(devicePixelRatio, 2);
  const dots = (some, colour) => {
    pen.fillStyle = colour;
    for (const point of some) {
      const [x, y] = project(point);
      if (x < -radius || y < -radius || x > width + radius || y > height + radius) continue;
      pen.beginPath();
      pen.arc(x, y, radius, 0, 7);
      pen.fill();
    }
  };
  [canvas.width, canvas.height] = [width * density, height * density];
  pen.scale(density, density);
  dots(points.filter((point) => !point.isShown), "rgb(128 128 128 / 0.1)");
  for (const topic of bySize) {
    const alpha = where.isFocused && topic !== state.topic ? 0.22 : 0.75;
    dots(topic.points, `hsl(${topic.hue} 68% ${isDark ? 62 : 47}% / ${alpha})`);
  }
}

function placeNames(width, height, where) {
  const project = projection(width, height, where);
  const place = labeller(width);
  const shown = groups(Math.max(6, Math.round(((width * height) / 20000) * where.zoom ** 1.6)));
  const chosen = where.isFocused && state.topic.points.length ? [Object.assign(state.topic, { spot: spotOf(state.topic.points) })] : [];
  return [...new Set([...chosen, ...shown])].flatMap((node) => {
    const [x, y] = project(node.spot);
    const lines = linesOf(node, 2);
    const at = x >= 0 && x <= width && y >= 10 && y <= height - 10 && place(lines, x, y, [0, 16, -16]);
    if (!at) return [];
    const style = `left:${(100 * at.x) / width}%;top:${(100 * at.y) / height}%;--hue:${node.spot.topic.hue}`;
    return [html("span", { style, dir: "auto", class: chosen.includes(node) ? "chosen" : "" }, lines.join("\n"))];
  });
}

function showPoint(point) {
  const [box, atlas] = [byId("hover"), byId("atlas")];
  box.hidden = !point;
  if (!point) return;
  const [x, y] = projection(atlas.clientWidth, atlas.clientHeight, view)(point);
  box.className = view.pinned ? "pinned" : "";
  box.replaceChildren(html("strong", { dir: "auto" }, point.topic.name),
    html("p", { dir: "auto" }, point.cuts & 1 ? "\u2026 " : "", point.text, point.cuts & 2 ? "\u2026" : ""),
    figure(...sourceOf(point.id, point.at, point.classNumber >= 0 && classes[point.classNumber].name)));
  const left = Math.max(4, Math.min(x + 12, atlas.clientWidth - box.offsetWidth - 4));
  const top = y + 12 + box.offsetHeight < atlas.clientHeight ? y + 12 : Math.max(4, y - 12 - box.offsetHeight);
  box.style.cssText = `left:${left}px;top:${top}px;--hue:${point.topic.hue}`;
}

function drawAtlas() {
  const { clientWidth: width, clientHeight: height } = byId("atlas");
  const shown = sum(topics.map((topic) => topic.points.length));
  const which = shown < points.length ? `${number(shown)} of the ${number(points.length)} rows on the map match.`
    : points.length < total - data.untagged ? `A sample of ${counted(points.length, "row")}.` : "Each dot is a row.";
  paint(byId("dots"), width, height, view, document.documentElement.classList.contains("dark"));
  byId("places").replaceChildren(...placeNames(width, height, view));
  byId("legend").textContent = `${which} Like rows lie together. Zoom in for finer names, and point at a dot to read it.`;
  showPoint(view.pinned);
}

function filterPoints() {
  const [only, from, until] = ["class", "from", "until"].map((id) => byId(id).value);
  for (const point of points) {
    if (state.terms.length && !point.searched) point.searched = folded(`${point.id} ${point.text} ${point.topic.name}`);
    point.isShown = (!only || point.classNumber === Number(only)) && state.terms.every((term) => point.searched.includes(term))
      && (!from || (point.at !== null && point.at >= Number(from))) && (!until || (point.at !== null && point.at < Number(until)));
  }
  view.pinned = null;
  gatherPoints();
}

function pointAt(event) {
  const project = projection(byId("atlas").clientWidth, byId("atlas").clientHeight, view);
  let [nearest, least] = [null, 14];
  for (const point of points) {
    const [x, y] = project(point);
    const distance = Math.hypot(x - event.offsetX, y - event.offsetY);
    if (point.isShown && distance < least) [nearest, least] = [point, distance];
  }
  return nearest;
}

// Zoom about a place, measured from the middle, and then move.
function moveView(factor, [x, y] = [0, 0], [right, down] = [0, 0]) {
  const zoom = Math.min(Math.max(view.zoom * factor, 1), 80);
  const within = (offset, size) => Math.min(Math.max(offset, ((1 - zoom) * size) / 2), ((zoom - 1) * size) / 2);
  view.x = within(x + ((view.x - x) * zoom) / view.zoom + right, byId("atlas").clientWidth);
  view.y = within(y + ((view.y - y) * zoom) / view.zoom + down, byId("atlas").clientHeight);
  view.zoom = zoom;
  byId("dots").classList.toggle("zoomed", zoom > 1);
  cancelAnimationFrame(view.frame);
  view.frame = requestAnimationFrame(drawAtlas);
}

function onMapKey(event) {
  const own = state.topic.points;
  const pan = (right, down) => () => moveView(1, [0, 0], [right, down]);
  const pin = (point) => () => showPoint((view.pinned = point));
  const action = {
    "+": () => moveView(1.5), "=": () => moveView(1.5), "-": () => moveView(1 / 1.5), 0: () => moveView(0),
    ArrowLeft: pan(60, 0), ArrowRight: pan(-60, 0), ArrowUp: pan(0, 60), ArrowDown: pan(0, -60),
    n: pin(own[(own.indexOf(view.pinned) + 1) % own.length]), Escape: pin(null),
  }[event.key];
  if (!action || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
}

function listenToMap(choose) {
  const dots = byId("dots");
  dots.addEventListener("keydown", onMapKey);
  dots.addEventListener("wheel", (event) => {
    if (view.zoom === 1 && event.deltaY > 0) return;
    event.preventDefault();
    moveView(1.25 ** -Math.sign(event.deltaY), [event.offsetX - dots.clientWidth / 2, event.offsetY - dots.clientHeight / 2]);
  }, { passive: false });
  dots.addEventListener("pointerdown", (event) => (view.drag = { x: event.clientX, y: event.clientY, moved: 0 }));
  dots.addEventListener("pointermove", (event) => {
    if (!event.buttons || !view.drag) return showPoint(view.pinned || pointAt(event));
    const step = [event.clientX - view.drag.x, event.clientY - view.drag.y];
    view.drag = { x: event.clientX, y: event.clientY, moved: view.drag.moved + Math.hypot(...step) };
    return moveView(1, [0, 0], step);
  });
  dots.addEventListener("pointerleave", () => showPoint(view.pinned));
  dots.addEventListener("click", (event) => {
    if (view.drag && view.drag.moved > 5) return;
    view.pinned = pointAt(event);
    choose(view.pinned ? view.pinned.topic : null);
  });
  byId("zoom-in").addEventListener("click", () => moveView(1.8));
  byId("zoom-out").addEventListener("click", () => moveView(1 / 1.8));
}

function fillFilters() {
  const offer = (id, first, choices) => {
    byId(id).append(...[[first, ""], ...choices].map(([text, value]) => html("option", { value }, text)));
    byId(id).hidden = !choices.length;
  };
  offer("class", "All classes", classes.length > 1 ? classes.map((each, i) => [each.name, i]) : []);
  offer("from", "From the start", periods.slice(1).map((period) => [`From ${period.name}`, period.start]));
  offer("until", "To the end", periods.slice(1).map((next, i) => [`To ${periods[i].name}`, next.start]));
}
