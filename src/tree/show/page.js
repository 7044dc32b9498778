"use strict";

const ROW_HEIGHT = 24;
const INDENT = 14;
const MOST_TWINS = 12;
const TYPE_NAMES = { pv: "PV", cut: "cut", all: "all" };
// The selector keeps the pawn from being drawn as an emoji.
const GLYPHS = { k: "♚", q: "♛", r: "♜", b: "♝", n: "♞", p: "♟\ufe0e" };

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const nodes = data.nodes.map(readNode);
const roots = [];
/** The nodes whose ancestors are all unfolded, from top to bottom. */
let listed = [];
let selected;

function readNode([parent, words, numbers, squares, firstVisit], index) {
  const [name, expected, actual, bounds, score, reason, fen] = words.map((at) => data.texts[at]);
  const [depth, ply, size, searched, skipped] = numbers;
  return {
    index, parent, name, expected, actual, bounds, score, reason, fen, depth, ply, size, searched,
    skipped, squares, firstVisit, level: 0, children: [], laterVisits: [], open: false,
  };
}

function linkNodes() {
  for (const node of nodes) {
    node.parent = nodes[node.parent];
    node.level = node.parent ? node.parent.level + 1 : 0;
    (node.parent?.children ?? roots).push(node);
    nodes[node.firstVisit]?.laterVisits.push(node);
  }
  if (roots.length > 1) roots.forEach((root, pass) => (root.name = `root, pass ${pass + 1}`));
}

function element(tag, className, ...content) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...content);
  return made;
}

function link(node, className, text) {
  return Object.assign(element("a", className, text), { href: `#${node.index}` });
}

function lineTo(node) {
  return node ? [...lineTo(node.parent), node] : [];
}

// The tree. Only the rows in view exist, so its size hardly matters.

function relist() {
  listed = [];
  const add = (node) => {
    listed.push(node);
    if (node.open) node.children.forEach(add);
  };
  roots.forEach(add);
  byId("extent").style.height = `${listed.length * ROW_HEIGHT}px`;
}

function drawRows() {
  const tree = byId("tree");
  const first = Math.floor(tree.scrollTop / ROW_HEIGHT);
  const inView = listed.slice(first, first + Math.ceil(tree.clientHeight / ROW_HEIGHT) + 1);
  byId("rows").style.transform = `translateY(${first * ROW_HEIGHT}px)`;
  byId("rows").replaceChildren(...inView.map(drawRow));
}

function drawRow(node) {
  const arrow = node.children.length ? (node.open ? "▾" : "▸") : node.searched ? "…" : "";
  const name = element("span", `name ${node.actual}`, node.name);
  const move = element("span", "move", element("span", "fold", arrow), name);
  move.style.paddingLeft = `${4 + node.level * INDENT}px`;
  const twin = nodes[node.firstVisit] ?? node.laterVisits[0];
  if (twin) move.append(link(twin, "mark", "⇄"));
  const { depth, bounds, score, size, reason } = node;
  const cells = Object.entries({ depth, window: bounds, score, size, reason });
  const row = element("div", "row", move, ...cells.map(([kind, text]) => element("span", kind, text)));
  row.dataset.index = node.index;
  row.setAttribute("role", "treeitem");
  row.setAttribute("aria-level", node.level + 1);
  row.setAttribute("aria-selected", node === selected);
  if (node.children.length) row.setAttribute("aria-expanded", node.open);
  return row;
}

function select(node) {
  selected = node;
  for (const ancestor of lineTo(node.parent)) ancestor.open = true;
  relist();
  const tree = byId("tree");
  const top = listed.indexOf(node) * ROW_HEIGHT;
  tree.scrollTop = Math.min(top, Math.max(tree.scrollTop, top + ROW_HEIGHT - tree.clientHeight));
  drawRows();
  drawBoard(node);
  drawFacts(node);
  drawTwins(node);
}

/** Follows the last child that raised alpha or caused the cutoff, from the root's last answer. */
function unfoldBestLine() {
  const root = roots.findLast((pass) => pass.actual !== "all") ?? roots.at(-1);
  const best = (node) =>
    node.children.findLast((child) => child.actual === "pv" && child.ply > node.ply) ??
    node.children.findLast((child) => child.actual === "all" && child.ply > node.ply);
  for (let node = root; node; node = best(node)) node.open = true;
  select(root);
}

function foldAll(open) {
  for (const node of nodes) node.open = open;
  select(open ? selected : lineTo(selected)[0]);
}

// The selected node.

function drawBoard(node) {
  const board = byId("board");
  board.hidden = !node.fen;
  board.setAttribute("aria-label", node.fen);
  const placement = node.fen.split(" ")[0].replaceAll("/", "");
  const letters = [...placement.replace(/\d/g, (empty) => " ".repeat(empty))];
  const squares = letters.map((letter, at) => {
    const square = element("span", "", GLYPHS[letter.toLowerCase()] ?? "");
    square.classList.toggle("dark", (at + (at >> 3)) % 2 === 1);
    square.classList.toggle("white", letter !== letter.toLowerCase());
    square.classList.toggle("moved", node.squares?.includes(at ^ 56) ?? false);
    return square;
  });
  board.replaceChildren(...squares);
}

function drawFacts(node) {
  byId("path").replaceChildren(...lineTo(node).map((step) => link(step, "", step.name)));
  const missing = node.searched - node.children.length;
  const facts = {
    "To move": node.fen && (node.fen.includes(" w ") ? "White" : "Black"),
    Type: `${TYPE_NAMES[node.actual]} node, expected ${TYPE_NAMES[node.expected]}`,
    Depth: `${node.depth}, at ply ${node.ply}`,
    Window: node.bounds,
    Score: node.score,
    Reason: node.reason,
    Children: `${node.searched}${missing ? `, of which ${missing} left out` : ""}`,
    Skipped: node.skipped && `${node.skipped} of its moves`,
    FEN: node.fen,
  };
  const known = Object.entries(facts).filter(([, text]) => text);
  const pairs = known.flatMap(([name, text]) => [element("dt", "", name), element("dd", "", text)]);
  byId("facts").replaceChildren(...pairs);
}

function drawTwins(node) {
  const first = nodes[node.firstVisit] ?? node;
  const isMove = (step) => step.ply > step.parent?.ply;
  const moves = (twin) => lineTo(twin).filter(isMove).map((step) => step.name).join(" ");
  // A line that was searched several times is named once.
  const byMoves = new Map([first, ...first.laterVisits].map((twin) => [moves(twin), twin]));
  byMoves.delete(moves(node));
  const twins = [...byMoves];
  const content = twins.slice(0, MOST_TWINS).map(([text, twin]) => link(twin, "", text));
  if (twins.length) content.unshift("The same position elsewhere:");
  if (twins.length > MOST_TWINS) content.push(`and ${twins.length - MOST_TWINS} more`);
  if (node.firstVisit === -1) content.push("A transposition from a node that is left out.");
  byId("twins").replaceChildren(...content);
}

// Input.

function onRowClick(event) {
  const node = nodes[event.target.closest(".row")?.dataset.index];
  if (!node || event.target.closest("a")) return;
  if (event.target.matches(".fold") || node === selected) node.open = !node.open;
  select(node);
}

function onKey(event) {
  const node = selected;
  const rowsAway = (rows) => listed[listed.indexOf(node) + rows] ?? node;
  const fold = (open) => Object.assign(node, { open });
  const target = {
    ArrowDown: () => rowsAway(1),
    ArrowUp: () => rowsAway(-1),
    ArrowRight: () => (node.open ? (node.children[0] ?? node) : fold(true)),
    ArrowLeft: () => (node.open && node.children.length ? fold(false) : (node.parent ?? node)),
    Enter: () => fold(!node.open),
    Home: () => listed[0],
    End: () => listed.at(-1),
  }[event.key];
  if (!target || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  select(target());
}

/** Links select at once: the address does not change when a link is followed twice. */
function onLinkClick(event) {
  const target = nodes[event.target.closest("a")?.hash.slice(1)];
  if (!target) return;
  select(target);
  byId("tree").focus();
}

function followAddress() {
  const target = nodes[location.hash.slice(1)];
  if (target) select(target);
}

function start() {
  linkNodes();
  document.title = `${data.title} · Rookery`;
  for (const id of ["title", "result", "omission", "statistics"]) byId(id).textContent = data[id];
  byId("omission").hidden = !data.omission;
  byId("tree").addEventListener("scroll", drawRows);
  byId("tree").addEventListener("click", onRowClick);
  byId("tree").addEventListener("keydown", onKey);
  byId("unfold-line").addEventListener("click", unfoldBestLine);
  byId("unfold-all").addEventListener("click", () => foldAll(true));
  byId("fold-all").addEventListener("click", () => foldAll(false));
  addEventListener("click", onLinkClick);
  addEventListener("hashchange", followAddress);
  addEventListener("resize", drawRows);
  selected = roots.at(-1);
  selected.open = true;
  select(selected);
  followAddress();
  byId("tree").focus();
}

start();
