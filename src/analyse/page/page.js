// Puts the page together, and keeps the board, the graph and the address on the selected move.

const byId = (id) => document.getElementById(id);
const games = [...document.querySelectorAll('script[type="application/json"]')].flatMap((script) => {
  try {
    return [JSON.parse(script.textContent)];
  } catch {
    return []; // The last game, if the disk filled up while it was written.
  }
});
let gameIndex, mainLine, selected, moveCursor;
let isFlipped = false;

function tag(game, name) {
  const value = game.tags.find(([key]) => key === name)?.[1] ?? "";
  return /^[?.*]*$/.test(value) ? "" : value;
}

function titleOf(game) {
  const [white, black] = game.players;
  return [`${white.name} – ${black.name}`, tag(game, "Result")].filter(Boolean).join(", ");
}

function fill(parent, children) {
  parent.replaceChildren();
  for (const child of children) parent.append(child);
}

function fillTable(table, players, hasGames) {
  const row = (cell, [name, games, ...rest]) =>
    element("tr", "", ...[name, ...(hasGames ? [games] : []), ...rest].map((it) => element(cell, "", it)));
  const headings = ["Player", "Games", "Accuracy", "Average loss", "Inaccuracies", "Mistakes", "Blunders"];
  const rows = players.filter((player) => player.moves > 0).map((player) =>
    row("td", [player.name, player.games, player.accuracy, player.loss, ...player.marks]));
  fill(table, [row("th", headings), ...rows]);
}

function showGame(index) {
  const game = games[index];
  byId("games").selectedIndex = gameIndex = index;
  document.title = byId("title").textContent = titleOf(game);
  const occasion = ["Event", "Site", "Date"].map((name) => tag(game, name));
  byId("occasion").textContent = occasion.filter(Boolean).join(" · ");
  fill(byId("tags"), game.tags.flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]));
  fill(byId("warnings"), game.warnings.map((text) => element("li", "", text)));
  fillTable(byId("players"), game.players, false);
  mainLine = [{ fen: game.fen, ply: 0, comments: [] }, ...game.line.moves];
  byId("moves").replaceChildren();
  byId("moves").scrollTop = 0;
  listMoves(byId("moves"), game.line, mainLine[0], select);
  moveCursor = drawGraph(byId("graph"), mainLine, select);
}

function describe(node) {
  if (!node.previous) return ["The start of the game."];
  const score = node.comments.join(" ").match(/\[%eval ([^\]]*)\]/)?.[1];
  const parts = [element("b", "", `${node.number} ${node.san}`)];
  if (score) parts.push(` · score ${score}`);
  if (node.review) parts.push(` · White's chances ${Math.round(node.review.chances[1])}%`);
  if (node.review?.verdict) parts.push(element("span", node.review.severity, node.review.verdict));
  return parts;
}

// Scrolls the list alone: scrollIntoView would push the board off a narrow screen.
function reveal(button) {
  const list = byId("moves");
  const top = button.offsetTop - list.scrollTop;
  if (top < 0 || top + button.offsetHeight > list.clientHeight) list.scrollTop += top - list.clientHeight / 3;
  if (list.contains(document.activeElement)) button.focus({ preventScroll: true });
}

function select(node) {
  if (!node) return;
  selected?.button?.removeAttribute("aria-current");
  selected = node;
  node.button?.setAttribute("aria-current", "step");
  if (node.button) reveal(node.button);
  drawBoard(byId("board"), node, isFlipped);
  moveCursor(node.ply);
  byId("status").replaceChildren(...describe(node));
  history.replaceState(null, "", `#game=${gameIndex + 1}&ply=${node.ply}`);
}

function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const index = parseInt(address.get("game")) - 1;
  showGame(games[index] ? index : 0);
  select(mainLine[parseInt(address.get("ply"))] ?? mainLine[0]);
}

const actions = {
  first: () => select(mainLine[0]),
  back: () => select(selected.previous),
  forward: () => select(selected.next),
  last: () => select(mainLine.at(-1)),
  "next-error": () => {
    const errors = mainLine.filter((node) => node.review?.severity);
    select(errors.find((node) => node.ply > selected.ply) ?? errors[0]);
  },
  flip: () => {
    isFlipped = !isFlipped;
    select(selected);
  },
};
const keys = {
  Home: actions.first,
  ArrowLeft: actions.back,
  ArrowRight: actions.forward,
  End: actions.last,
  n: actions["next-error"],
  f: actions.flip,
  b: () => select(selected.variations?.map((it) => it.moves[0]).find((it) => it.uci === selected.review?.better)),
};

for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
document.onkeydown = (event) => {
  const action = keys[event.key] ?? keys[event.key.toLowerCase()];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
};
byId("games").onchange = (event) => {
  showGame(event.target.selectedIndex);
  actions.first();
};
window.onhashchange = followAddress;

fill(byId("games"), games.map((game, index) => element("option", "", `${index + 1}. ${titleOf(game)}`)));
byId("games").hidden = byId("all-games").hidden = games.length < 2;
const latestTotals = new Map(games.flatMap((game) => game.totals).map((row) => [row.name, row]));
fillTable(byId("summary"), [...latestTotals.values()].sort((a, b) => b.games - a.games), true);
followAddress();
