// The selected row: its board, what became of its move, its figures, and the words that they use.

const MOST_TWINS = 12;
const TYPE_NAMES = { pv: "PV", cut: "cut", all: "all" };
// The selector keeps the pawn from being drawn as an emoji.
const GLYPHS = { k: "♚", q: "♛", r: "♜", b: "♝", n: "♞", p: "♟\ufe0e" };

const sideToMove = (row) => row.fen && (row.fen.includes(" w ") ? "White" : "Black");
const negate = (score) => (score.startsWith("-") ? score.slice(1) : score === "0" ? score : `-${score}`);
const isNullMove = (row) => row.name === "null move";
const isQsearch = (row) => isNode(row) && row.depth === 0 && !data.exact;
const endsBy = (row, word) => row.words.split(" ").at(-1) === word;
/** How much deeper the move was searched than one ply less than its parent. */
const extraDepth = (row) =>
  isNode(row) && isMove(row) && row.parent.depth > 0 ? row.depth - row.parent.depth + 1 : 0;

function drawDetails(row) {
  drawBoard(row);
  byId("path").replaceChildren(...lineTo(row).map((step) => link(step, "", step.name)));
  byId("verdict").textContent = verdict(row);
  drawFacts(row);
  drawTwins(row);
  drawMeanings(row);
}

function drawBoard(row) {
  const board = byId("board");
  board.hidden = !row.fen;
  board.setAttribute("aria-label", row.fen);
  const placement = row.fen.split(" ")[0].replaceAll("/", "");
  const letters = [...placement.replace(/\d/g, (empty) => " ".repeat(empty))];
  const squares = letters.map((letter, at) => {
    const [file, rank] = ["abcdefgh"[at % 8], 8 - (at >> 3)];
    const square = element("span", "", GLYPHS[letter.toLowerCase()] ?? "");
    square.title = `${file}${rank}`;
    if (file === "a") square.append(element("small", "rank", rank));
    if (rank === 1) square.append(element("small", "file", file));
    square.classList.toggle("dark", (at + (at >> 3)) % 2 === 1);
    square.classList.toggle("white", letter !== letter.toLowerCase());
    square.classList.toggle("moved", row.squares?.includes(at ^ 56) ?? false);
    return square;
  });
  board.replaceChildren(...squares);
}

/** What the row means for the side that made its move, which sees the score upside down. */
function verdict(row) {
  const { name, kind, parent } = row;
  if (kind === "pruned") return "These moves were dropped without a search.";
  if (pv.includes(row)) return parent ? `${name} is on the best line.` : "The best line starts here.";
  if (!parent) {
    const result = { cut: "is at least", all: "is at most", pv: "is" }[kind];
    return `This pass found that the score ${result} ${row.score.slice(2)}.`;
  }
  if (!isMove(row)) return "The same position again, searched to decide how to go on.";
  if (isNullMove(row)) {
    return `Without its turn, the side ${kind === "cut" ? "falls short of" : "still reaches"} beta.`;
  }
  const next = parent.children[parent.children.indexOf(row) + 1];
  if (kind === "cut") {
    const [most, needed] = [row.score.slice(2), row.bounds.slice(0, -1).split(", ")[1]].map(negate);
    const mover = sideToMove(parent) || "Its side";
    return `${name} is dropped. ${mover} gets at most ${most} by it, and needed more than ${needed}.`;
  }
  if (next?.name === name) return `${name} did better than expected, so the next row searches it again.`;
  const cutsOff = endsBy(parent, "prob_cut") || parent.reason.startsWith(`cutoff by ${name} (`);
  if (cutsOff && !(next && isNode(next))) return `${name} is good enough to end the node above.`;
  if (kind === "all") return `${name} did better than the window asked.`;
  const best = pv.includes(parent) && pv[parent.ply + 1];
  if (best) return `${name} is dropped: it is no better than ${best.name}.`;
  return `${name} has an exact score, but the best line does not come this way.`;
}

/** Why a legal move may be neither a child nor pruned. */
function otherMoves(row) {
  if (endsBy(row, "cutoff")) return "Not needed after the cutoff.";
  if (endsBy(row, "searched")) {
    return isQsearch(row) && "Qsearch leaves out losing captures, and quiet moves unless in check.";
  }
  const hasMoves = !endsBy(row, "checkmate") && !endsBy(row, "stalemate");
  return isNode(row) && hasMoves && !row.searched && "Not tried, for the reason above.";
}

function drawFacts(row) {
  const [missing, extra] = [childrenLeftOut(row), extraDepth(row)];
  const change = extra ? `; ${extra < 0 ? "reduced" : "extended"} by ${Math.abs(extra)}` : "";
  const pruned = row.children.filter((child) => child.kind === "pruned");
  const facts = [
    ["Reason", row.reason],
    ["To move", sideToMove(row)],
    ["Score", row.score],
    ["Window", row.bounds],
    ["Type", isNode(row) && `${TYPE_NAMES[row.kind]} node, expected ${TYPE_NAMES[row.expected]}`],
    ["Depth", isNode(row) && `${row.depth}, at ply ${row.ply}${change}`],
    ["Children", row.searched && `${row.searched}${missing ? `, of which ${missing} left out` : ""}`],
    ...pruned.map((child) => ["Pruned", child.reason]),
    ["Other moves", otherMoves(row)],
    ["FEN", row.fen],
  ];
  const pair = ([name, text]) => (text ? [element("dt", "", name), element("dd", "", text)] : []);
  byId("facts").replaceChildren(...facts.flatMap(pair));
}

function drawTwins(row) {
  const first = rows[row.firstVisit] ?? row;
  const moves = (twin) => lineTo(twin).filter(isMove).map((step) => step.name).join(" ");
  // A line that was searched several times is named once.
  const byMoves = new Map([first, ...first.laterVisits].map((twin) => [moves(twin), twin]));
  byMoves.delete(moves(row));
  const twins = [...byMoves];
  const content = twins.slice(0, MOST_TWINS).map(([text, twin]) => link(twin, "", text));
  if (twins.length) content.unshift("The same position elsewhere:");
  if (twins.length > MOST_TWINS) content.push(`and ${twins.length - MOST_TWINS} more`);
  if (row.firstVisit === -1) content.push("A transposition from a node that is left out.");
  byId("twins").replaceChildren(...content);
}

function drawMeanings(row) {
  const isLateReduced = extraDepth(row) < 0 && !isNullMove(row) && !endsBy(row.parent, "prob_cut");
  const words = [...row.words.split(" "), row.kind, isQsearch(row) && "qsearch", isLateReduced && "lmr"];
  const entries = [...new Set(words)].map((word) => byId(`word-${word}`)).filter(Boolean);
  const copy = (entry) => element("div", "", ...entry.cloneNode(true).children);
  byId("meanings").replaceChildren(...entries.map(copy));
}
