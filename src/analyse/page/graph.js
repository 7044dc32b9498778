// The graph of White's winning chances, in percent of its box so that it fits any width.

// `line` is the start and then each move of the main line. Returns what moves the cursor to a ply.
function drawGraph(graph, line, select) {
  const plies = Math.max(line.length - 1, 1);
  const across = (ply) => (100 * ply) / plies;
  // The start has the chances before the first move, and a null move those of the move before it.
  let chances = line.find((node) => node.review)?.review.chances[0] ?? 50;
  const heights = line.map((node) => 100 - (chances = node.review?.chances[1] ?? chances));
  const points = heights.map((y, ply) => `${across(ply)},${y}`).join(" ");
  const stretched = shape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
  const outline = `0,100 ${points} 100,${heights.at(-1)} 100,100`;
  stretched.append(shape("polygon", { class: "area", points: outline }));
  const level = shape("line", { class: "level", x1: 0, x2: "100%", y1: "50%", y2: "50%" });
  const cursor = shape("line", { class: "cursor", y1: 0, y2: "100%" });
  graph.replaceChildren(stretched, level, cursor);

  line.forEach((node, ply) => {
    if (!node.review?.severity) return;
    const centre = { cx: `${across(ply)}%`, cy: `${heights[ply]}%` };
    const dot = shape("circle", { ...centre, r: 5, class: node.review.severity, "data-ply": ply });
    dot.append(shape("title", {}, `${node.number} ${node.san}`));
    graph.append(dot);
  });
  graph.onclick = (event) => {
    const box = graph.getBoundingClientRect();
    const nearest = Math.round(((event.clientX - box.left) / box.width) * plies);
    select(line[event.target.dataset.ply ?? nearest]);
  };
  return (ply) => ["x1", "x2"].forEach((end) => cursor.setAttribute(end, `${across(ply)}%`));
}
