// The board, in units of one square.

// The variation selector keeps the pawn from becoming an emoji.
const FIGURINES = { k: "♚", q: "♛", r: "♜", b: "♝", n: "♞", p: "♟\uFE0E" };

function shape(name, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.textContent = text;
  return made;
}

function drawBoard(board, node, isFlipped) {
  const corner = (file, rank) => (isFlipped ? { x: 7 - file, y: rank } : { x: file, y: 7 - rank });
  const ends = (uci) => [0, 2].map((at) => corner(uci.charCodeAt(at) - 97, uci[at + 1] - 1));
  const square = (at, kind) => shape("rect", { ...at, width: 1, height: 1, class: kind });
  const label = (x, y, text) => shape("text", { x, y, class: "coordinate" }, text);
  const ranks = node.fen.split(" ")[0].replace(/\d/g, (gap) => " ".repeat(gap)).split("/").reverse();
  const [squares, figures] = [[], []];
  ranks.forEach((letters, rank) => [...letters].forEach((letter, file) => {
    const { x, y } = corner(file, rank);
    squares.push(square({ x, y }, (file + rank) % 2 ? "light" : "dark"));
    if (x === 0) figures.push(label(0.04, y + 0.21, rank + 1));
    if (y === 7) figures.push(label(x + 0.85, 7.95, "abcdefgh"[file]));
    if (letter === " ") return;
    const side = letter in FIGURINES ? "black" : "white";
    const place = { x: x + 0.5, y: y + 0.8, class: `piece ${side}` };
    figures.push(shape("text", place, FIGURINES[letter.toLowerCase()]));
  }));
  if (node.uci) squares.push(...ends(node.uci).map((at) => square(at, "moved")));
  if (node.review?.better) figures.push(arrow(...ends(node.review.better)));
  board.replaceChildren(...squares, ...figures);
  board.setAttribute("aria-label", node.fen);
}

function arrow(from, to) {
  const tip = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return shape("path", {
    class: "arrow",
    d: `M0 -0.08 H${tip - 0.4} V-0.24 L${tip} 0 L${tip - 0.4} 0.24 V0.08 H0 Z`,
    transform: `translate(${from.x + 0.5} ${from.y + 0.5}) rotate(${degrees})`,
  });
}
