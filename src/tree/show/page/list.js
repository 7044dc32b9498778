// The tree as a virtual list: only the rows in view exist, so its size hardly matters.

const ROW_HEIGHT = 24;
const INDENT = 14;

const tree = byId("tree");
/** The rows whose ancestors are all unfolded, from top to bottom. */
let listed = [];
let selected;

const rowsInView = () => Math.max(1, Math.floor(tree.clientHeight / ROW_HEIGHT) - 1);

function relist() {
  listed = [];
  const add = (row) => {
    listed.push(row);
    if (row.open) row.children.forEach(add);
  };
  roots.forEach(add);
  byId("extent").style.height = `${listed.length * ROW_HEIGHT}px`;
}

function drawRows() {
  const first = Math.floor(tree.scrollTop / ROW_HEIGHT);
  const inView = listed.slice(first, first + rowsInView() + 2);
  const linkHadFocus = byId("rows").contains(document.activeElement);
  byId("rows").style.transform = `translateY(${first * ROW_HEIGHT}px)`;
  byId("rows").replaceChildren(...inView.map(drawRow));
  // As narrow as these rows allow, which leaves the most room for their reasons.
  const widths = [...byId("rows").querySelectorAll(".label")].map((label) => label.offsetWidth);
  tree.style.setProperty("--move-width", `${Math.max(0, ...widths)}px`);
  if (linkHadFocus) (tree.querySelector('a[tabindex="0"]') ?? tree).focus({ preventScroll: true });
}

function drawName(row) {
  const arrow = row.children.length ? (row.open ? "▾" : "▸") : "";
  const name = element("span", `name ${row.kind}`, row.name);
  const label = element("span", "label", element("span", "fold", arrow), name);
  label.style.paddingLeft = `${4 + row.level * INDENT}px`;
  if (pv.includes(row)) {
    name.classList.add("on-pv");
    label.append(Object.assign(element("span", "star", "★"), { title: "On the best line" }));
  }
  const twin = rows[row.firstVisit] ?? row.laterVisits[0];
  if (twin) {
    const traits = { title: "The same position elsewhere", tabIndex: row === selected ? 0 : -1 };
    label.append(Object.assign(link(twin, "mark", "⇄"), traits));
  }
  if (childrenLeftOut(row)) label.append(" …");
  return element("span", "move", label);
}

function drawRow(row) {
  const [depth, size] = isNode(row) ? [row.depth, row.size] : ["", ""];
  const texts = Object.entries({ score: row.score, window: row.bounds, depth, size, reason: row.reason });
  const cells = texts.map(([column, text]) => element("span", column, text));
  const drawn = Object.assign(element("div", "row", drawName(row), ...cells), { id: `row-${row.index}` });
  drawn.dataset.index = row.index;
  drawn.setAttribute("role", "treeitem");
  drawn.setAttribute("aria-level", row.level + 1);
  drawn.setAttribute("aria-selected", row === selected);
  if (row.children.length) drawn.setAttribute("aria-expanded", row.open);
  return drawn;
}

/** Selects a row, and unfolds and scrolls as little as brings its name into view. */
function reveal(row) {
  selected = row;
  for (const ancestor of lineTo(row.parent)) ancestor.open = true;
  relist();
  const top = listed.indexOf(row) * ROW_HEIGHT;
  tree.scrollTop = Math.min(top, Math.max(tree.scrollTop, top + 2 * ROW_HEIGHT - tree.clientHeight));
  drawRows();
  const [left, right] = [row.level * INDENT, byId(`row-${row.index}`).querySelector(".label").offsetWidth];
  tree.scrollLeft = Math.min(left, Math.max(tree.scrollLeft, right - tree.clientWidth));
  tree.setAttribute("aria-activedescendant", `row-${row.index}`);
}
