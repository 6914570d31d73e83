
// What happens on a click or a key.

const VIEWS = ["rows", "map", "tree"];

function drawOverview() {
  for (const name of VIEWS) byId(`show-${name}`).setAttribute("aria-pressed", name === state.view);
  byId("canvas").hidden = state.view === "rows";
  byId("atlas").hidden = byId("filters").hidden = state.view !== "rows";
  if (state.view === "rows") drawAtlas();
  else drawChart();
}

// With no topic, the detail stays as it is, and the map singles none out.
function choose(topic) {
  state.topic = topic || state.topic;
  view.isFocused = Boolean(topic);
  if (view.pinned && view.pinned.topic !== topic) view.pinned = null;
  markChosen();
  drawDetail();
  drawOverview();
}

function search() {
  state.terms = folded(byId("search").value).split(/\s+/).filter(Boolean);
  state.matches = bySize.filter((topic) => state.terms.every((term) => topic.searched.includes(term)));
  if (state.matches.length && !state.matches.includes(state.topic)) state.topic = state.matches[0];
  filterPoints();
  drawList();
  choose(null);
}

function step(event) {
  const moves = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };
  const move = (event.target === byId("list") ? { ...moves, Home: -Infinity, End: Infinity } : moves)[event.key];
  if (!move) return;
  event.preventDefault();
  choose(state.matches[Math.max(0, Math.min(state.matches.indexOf(state.topic) + move, state.matches.length - 1))]);
}

function on(id, type, listener) {
  byId(id).addEventListener(type, listener);
}
on("relevance", "input", drawWords);
on("search", "input", search);
on("search", "keydown", step);
on("list", "keydown", step);
on("filters", "change", search);
on("csv", "click", downloadTable);
on("print", "click", () => print());
on("theme", "click", () => {
  document.documentElement.classList.toggle("dark");
  drawOverview();
});
for (const name of VIEWS) {
  on(`show-${name}`, "click", () => {
    state.view = name;
    drawOverview();
  });
}
document.addEventListener("click", (event) => {
  const target = event.target.closest("[data-topic]");
  if (!target) return;
  event.preventDefault();
  const isAbove = Boolean(target.closest("#answer, #glance"));
  choose(topics[target.dataset.topic - 1]);
  if (isAbove) byId("detail").focus();
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === byId("search")) return;
  event.preventDefault();
  byId("search").focus();
});
addEventListener("resize", drawOverview);
addEventListener("beforeprint", drawPrinted);
matchMedia("print").addEventListener("change", drawPrinted);
listenToMap(choose);

document.documentElement.classList.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
byId("relevance").value = data.relevance;
byId("show-rows").hidden = !points.length;
drawAnswer();
drawGlance();
fillFilters();
search();
