// Uses the tree's page as a reader would, and leaves what it saw in the document's title.
{
  const all = (selector) => [...document.querySelectorAll(selector)];
  const one = (selector) => document.querySelector(selector);
  const tree = one("#tree");
  const press = (key) => tree.dispatchEvent(new KeyboardEvent("keydown", { key }));
  const look = () => ({
    listed: one("#extent").offsetHeight / one("#rows .row").offsetHeight,
    drawn: all("#rows .row").length,
    selected: one('[aria-selected="true"] .name')?.textContent,
    path: all("#path a").map((step) => step.textContent),
    squares: all("#board span").map((square) => square.textContent.slice(0, 1)),
    facts: Object.fromEntries(all("dt").map((dt) => [dt.textContent, dt.nextSibling.textContent])),
  });
  const seen = { omission: one("#omission").hidden ? null : one("#omission").textContent };
  seen.start = look();
  all("#rows .fold")[1].click();
  seen.unfolded = look();
  press("ArrowLeft");
  seen.folded = look();
  one("#unfold-line").click();
  seen.line = look();
  one("#unfold-all").click();
  press("End");
  seen.end = look();

  const colours = {};
  // A page of minimax has one colour, and far too many screens to go through.
  for (let screen = 0; screen < 60; screen++) {
    tree.scrollTop = screen * tree.clientHeight;
    tree.dispatchEvent(new Event("scroll"));
    for (const name of all("#rows .name")) {
      colours[name.classList[1]] ??= getComputedStyle(name).backgroundColor;
    }
    if (one("#rows a.mark") && colours.all) break;
  }
  seen.colours = colours;
  if (one("#rows a.mark")) {
    one("#rows a.mark").click();
    seen.twin = look();
    one("#twins a").click();
    seen.otherTwin = look();
  }
  one("#fold-all").click();
  seen.closed = look();
  document.title = JSON.stringify(seen);
}
