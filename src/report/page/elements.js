// The files in this folder are joined into one script, which draws the JSON that
// ../data.c writes.  They must stay ASCII.
//
// This one makes elements.  Users' text enters the page only as text nodes.
"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

const number = (n) => n.toLocaleString("en");
const percent = (x) => (100 * x).toFixed(1) + "%";
const counted = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const dotted = (...parts) => parts.filter(Boolean).flatMap((part, i) => (i ? [" \u00b7 ", part] : [part]));
const folded = (text) => text.normalize("NFKC").toLowerCase();
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const largest = (numbers) => numbers.reduce((a, b) => Math.max(a, b), -Infinity);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const bar = (part) => html("span", { class: "bar", style: `width:${100 * Math.min(part, 1)}%` });
const figure = (...text) => html("span", { class: "figure" }, ...text);
const note = (text) => html("p", { class: "note" }, text);
const named = (text) => html("span", { class: "name", dir: "auto" }, text);

// The attributes that colour an element and make a click on it choose a topic.
const about = (topic, more = {}) => ({ "data-topic": topic.id, style: `--hue:${topic.hue}`, ...more });

// The server refuses a link with another scheme, and an encoded id cannot make one.
function idOf(id) {
  if (!id) return "";
  const text = html("bdi", {}, id);
  const href = data.link.split("{id}").join(encodeURIComponent(id));
  return href ? html("a", { href, target: "_blank", rel: "noopener" }, text) : text;
}

// Scroll one pane, and not the page, until an element shows.
function reveal(pane, element) {
  if (!element) return;
  const outer = pane.getBoundingClientRect();
  const inner = element.getBoundingClientRect();
  pane.scrollTop += Math.min(inner.top - outer.top, 0) + Math.max(inner.bottom - outer.bottom, 0);
}

const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: "bold 12px system-ui, sans-serif" });
const widthOf = (text) => ruler.measureText(text).width;

// Makes a function that says where a label of some lines can go, or null if there is no room.
function labeller(width) {
  const taken = [];
  return (lines, x, wanted, shifts = [0]) => {
    const half = largest(lines.map(widthOf)) / 2 + 3;
    const tall = 7 * lines.length;
    const centre = Math.min(Math.max(x, half), width - half);
    const isFree = (y) => !taken.some((box) => Math.abs(box.x - centre) < box.half + half && Math.abs(box.y - y) < box.tall + tall);
    const y = shifts.map((shift) => wanted + shift).find(isFree);
    return y === undefined ? null : taken[taken.push({ x: centre, y, half, tall }) - 1];
  };
}

// The start of a name, a phrase to a line; or the whole of a label, broken between words.
const linesOf = (node, lines) =>
  (node.labelled ? node.name.match(/\S.{0,27}(?=\s|$)|\S+/gsu) || [""] : node.name.split(", ").slice(0, lines));
