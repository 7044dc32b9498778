// The rows, unpacked and linked. A row is a node, a node's pruned moves, or a PV move with no node.

const data = JSON.parse(document.getElementById("data").textContent);
const rows = data.rows.map(unpack);
const pv = data.pv.map((index) => rows[index]);
const roots = [];

function unpack([parent, texts, numbers, squares, firstVisit], index) {
  const [name, kind, expected, bounds, score, reason, words, fen] = texts.map((at) => data.texts[at]);
  const [depth, ply, size, searched] = numbers;
  return {
    index, parent, name, kind, expected, bounds, score, reason, words, fen, depth, ply, size,
    searched, squares, firstVisit, level: 0, children: [], laterVisits: [], open: false,
  };
}

for (const row of rows) {
  row.parent = rows[row.parent];
  row.level = row.parent ? row.parent.level + 1 : 0;
  (row.parent?.children ?? roots).push(row);
  rows[row.firstVisit]?.laterVisits.push(row);
}
if (roots.length > 1) roots.forEach((root, pass) => (root.name = `root, pass ${pass + 1}`));

const isNode = (row) => row.size > 0;
/** False for the root, and for a search of the parent's own position. */
const isMove = (row) => row.ply > row.parent?.ply;
const childrenLeftOut = (row) => row.searched - row.children.filter(isNode).length;
const lineTo = (row) => (row ? [...lineTo(row.parent), row] : []);
