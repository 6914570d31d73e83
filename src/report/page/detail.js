
// The list of topics, and all about the chosen one.

function drawList() {
  const items = state.matches.map((topic) =>
    html("li", about(topic, { id: `topic-${topic.id}`, role: "option", "aria-selected": false }),
      figure(topic.number), named(topic.name), figure(total ? rowsOf(topic) : percent(topic.share)), bar(topic.share / bySize[0].share)));
  byId("list").replaceChildren(...items);
  byId("found").textContent = `${state.matches.length} of ${counted(topics.length, "topic")}, largest first`;
}

function markChosen() {
  const item = byId(`topic-${state.topic.id}`);
  for (const old of byId("list").querySelectorAll("[aria-selected=true]")) old.setAttribute("aria-selected", false);
  if (item) item.setAttribute("aria-selected", true);
  byId("list").setAttribute("aria-activedescendant", item ? item.id : "");
  reveal(byId("list"), item);
}

function drawWords() {
  const relevance = byId("relevance").valueAsNumber;
  const words = ranked(state.topic, relevance);
  const longest = largest(words.map((word) => word[1]));
  byId("relevance-value").textContent = relevance.toFixed(2);
  byId("words").replaceChildren(...words.map(([word, inTopic, overall]) =>
    html("li", {}, named(word), html("span", {}, bar(inTopic / longest), bar(overall / longest)), figure((100 * inTopic).toFixed(2) + "%"))));
}

const sourceOf = (id, at, className) =>
  dotted(idOf(id), at !== null && formatted(at, periodFormat === CLOCK ? CLOCK : DAY), className && html("bdi", {}, className));

function passage(own, row) {
  const pieces = row.text.map(([piece, id]) => {
    const topic = topics[id - 1];
    if (!topic) return piece;
    return html("mark", about(topic, { class: topic === own ? "" : "other", title: `${topic.number}: ${topic.name}` }), piece);
  });
  return html("blockquote", {}, html("p", { dir: "auto" }, row.late ? "\u2026 " : "", ...pieces, row.early ? " \u2026" : ""),
    figure(...sourceOf(row.id, row.at, row.class)));
}

function trendPart(topic, most) {
  if (periods.length < 2) return [];
  const lines = topic.changes.slice(0, most).map((change) =>
    html("p", { class: "note" }, ...dotted(html("span", {}, ...accountOf(change)), change.class && html("bdi", {}, change.class))));
  return [html("h3", {}, `Its share of each ${periodName}`), columns(topic, topic.changes), axis(), ...lines];
}

// A class with a row or two of the topic could top the list by chance, so they go by z.
function classesPart(topic, most) {
  const shown = topic.differences.filter(({ after }) => after > 0).sort((a, b) => b.z - a.z).slice(0, most).sort((a, b) => b.after - a.after);
  if (!shown.length) return [];
  return [html("h3", {}, "Its share of each class"), html("ul", { class: "bars" }, ...shown.map(({ each, after }) =>
    html("li", {}, named(each.name), html("span", {}, bar(after / shown[0].after)), figure(percent(after)))))];
}

function factsOf(topic) {
  const others = topic.covered - topic.rows;
  const rows = topic.isPart ? `part of ${counted(others, "row")}` : counted(topic.rows, "row");
  return dotted(`Topic ${topic.number}`, total && rows, `${percent(topic.share)} of ${total && !topic.isPart ? "all" : "the text"}`,
    others && !topic.isPart && `a lesser topic in ${counted(others, "other row")}`);
}

function drawDetail() {
  const topic = state.topic;
  let remark = "Shaded words belong to this topic, and underlined ones to others.";
  if (!topic.documents.length) remark = total ? "None of these rows is about this topic." : "No rows were given for this report.";
  byId("detail").style.setProperty("--hue", topic.hue);
  byId("name").textContent = topic.name;
  byId("facts").replaceChildren(...factsOf(topic));
  byId("breakdown").replaceChildren(
    html("div", { class: "tags" }, ...topic.phrases.map((phrase) => html("span", { class: "tag", dir: "auto" }, phrase))),
    ...trendPart(topic, Infinity), ...classesPart(topic, 6));
  byId("documents").replaceChildren(...topic.documents.map((row) => passage(topic, row)), note(remark));
  drawWords();
}
