// The moves with their comments and variations. Text from the file only ever becomes a text node.

function element(name, className, ...children) {
  const made = document.createElement(name);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// Commands such as [%clk 0:05:00] are for programs.
function listComments(box, comments) {
  for (const comment of comments) {
    const text = comment.replace(/\[%[^[\]]*\]/g, "").trim();
    if (text) box.append(element("span", "comment", text), " ");
  }
}

// Also links each move to its button, to its neighbours and to its ply of the main line.
function listMoves(box, variation, parent, select, branchPly) {
  listComments(box, variation.comments);
  let previous = parent;
  for (const node of variation.moves) {
    const followsWhite = node.number.endsWith("...") && box.lastChild === previous.button;
    const text = followsWhite ? node.san : `${node.number} ${node.san}`;
    const severity = node.review?.severity ?? "";
    node.button = element("button", `move ${severity}`, text);
    node.button.onclick = () => select(node);
    node.previous = previous;
    node.ply = branchPly ?? previous.ply + 1;
    previous.next ??= node;
    box.append(node.button);
    listComments(box, node.comments);
    if (severity) box.append(element("span", `verdict ${severity}`, node.review.verdict), " ");
    for (const other of node.variations) {
      const inner = element("div", "variation");
      listMoves(inner, other, previous, select, branchPly ?? previous.ply);
      box.append(inner);
    }
    previous = node;
  }
}
