// The mouse, the keyboard and the address.

/** Debounce: browsers refuse a flood of history changes, which a held key would make. */
const ADDRESS_DELAY_MS = 100;
const SIDEWAYS_STEP = 80;

let addressTimer;

function show(row) {
  clearTimeout(addressTimer);
  reveal(row);
  drawDetails(row);
  for (const step of byId("pv").children) step.ariaCurrent = rowAt(step.hash) === row ? "step" : null;
}

function writeAddress() {
  history.replaceState(null, "", `#${selected.index}`);
}

/** A step to a nearby row, which Back does not undo. */
function select(row) {
  show(row);
  addressTimer = setTimeout(writeAddress, ADDRESS_DELAY_MS);
}

/** A leap, which Back undoes. */
function jumpTo(row) {
  writeAddress();
  if (row !== selected) history.pushState(null, "", `#${row.index}`);
  show(row);
}

function rowAt(hash) {
  return /^#\d+$/.test(hash) ? rows[Number(hash.slice(1))] : undefined;
}

function followAddress() {
  show(rowAt(location.hash) ?? pv[0]);
}

function unfoldBestLine() {
  for (const row of rows) row.open = false;
  for (const row of pv) row.open = true;
  jumpTo(pv[0]);
  tree.scrollTop = listed.indexOf(pv[0]) * ROW_HEIGHT;
}

function foldAll(open) {
  for (const row of rows) row.open = open;
  select(open ? selected : lineTo(selected)[0]);
}

function onClick(event) {
  const target = rowAt(event.target.closest("a")?.hash);
  if (target && !hasModifier(event) && !event.shiftKey) {
    event.preventDefault();
    jumpTo(target);
    tree.focus({ preventScroll: true });
  }
  const row = rows[event.target.closest(".row")?.dataset.index];
  if (!row || target) return;
  if (event.target.matches(".fold") || row === selected) row.open = !row.open;
  select(row);
}

function hasModifier(event) {
  return event.altKey || event.ctrlKey || event.metaKey;
}

/** The row that a key leads to, after any folding; nothing if the key is not one of these. */
function afterKey(key) {
  const row = selected;
  const away = (count) => listed[Math.max(0, listed.indexOf(row) + count)] ?? listed.at(-1);
  const fold = (open) => Object.assign(row, { open });
  // From off the best line, the last move that the selected line shares with it.
  const shared = lineTo(row).findLast((step) => pv.includes(step));
  const along = (count) => pv[pv.indexOf(shared) + count] ?? shared ?? pv[0];
  return {
    arrowdown: () => away(1),
    arrowup: () => away(-1),
    pagedown: () => away(rowsInView()),
    pageup: () => away(-rowsInView()),
    arrowright: () => (row.open ? (row.children[0] ?? row) : fold(true)),
    arrowleft: () => (row.open && row.children.length ? fold(false) : (row.parent ?? row)),
    enter: () => fold(!row.open),
    home: () => listed[0],
    end: () => listed.at(-1),
    n: () => along(1),
    p: () => along(shared === row ? -1 : 0),
  }[key.toLowerCase()]?.();
}

function onKey(event) {
  const { key, target } = event;
  if (hasModifier(event) || byId("words").open) return;
  // Enter presses a focused link or button, and the details keep the keys that scroll them.
  if (key === "Enter" ? target !== tree : key.length > 1 && target.closest("aside")) return;
  const sideways = event.shiftKey && { ArrowLeft: -SIDEWAYS_STEP, ArrowRight: SIDEWAYS_STEP }[key];
  if (sideways) {
    tree.scrollLeft += sideways;
  } else if (key === "?") {
    byId("words").showModal();
  } else {
    const row = afterKey(key);
    if (!row) return;
    select(row);
    tree.focus();
  }
  event.preventDefault();
}

function start() {
  document.title = `${data.title} · Rookery`;
  for (const id of ["title", "result", "omission", "statistics"]) byId(id).textContent = data[id];
  byId("omission").hidden = !data.omission;
  const moves = pv.slice(1).map((row) => link(row, "", row.name));
  byId("pv").replaceChildren(...(moves.length ? moves : ["none, since the game is over"]));
  tree.addEventListener("scroll", drawRows);
  byId("explain").addEventListener("click", () => byId("words").showModal());
  byId("unfold-line").addEventListener("click", unfoldBestLine);
  byId("unfold-all").addEventListener("click", () => foldAll(true));
  byId("fold-all").addEventListener("click", () => foldAll(false));
  addEventListener("click", onClick);
  addEventListener("keydown", onKey);
  addEventListener("popstate", followAddress);
  addEventListener("resize", drawRows);
  pv[0].open = true;
  followAddress();
  tree.focus({ preventScroll: true });
}

start();
