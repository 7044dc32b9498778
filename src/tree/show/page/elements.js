// Making elements. Strings become text nodes, so no text is ever read as markup.

const byId = (id) => document.getElementById(id);

function element(tag, className, ...content) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...content);
  return made;
}

function link(row, className, text) {
  return Object.assign(element("a", className, text), { href: `#${row.index}` });
}
