// An import's preview is read again whenever one of its controls changes, and keeps its place on the screen.

const panel = document.getElementById("panel"), dialog = panel.closest("dialog");
const importForm = () => document.getElementById("import");
let place = null;

function remember(control) {
  const tables = [...panel.querySelectorAll(".scrolls[id]")].map((one) => [one.id, one.scrollLeft]);
  const tabs = [...panel.querySelectorAll("details[id]")].map((one) => [one.id, one.open]);
  place = { top: dialog.scrollTop, focus: control.id, tables, tabs };
}

// The server echoes these choices, so they are kept out of the drafts, which would bring them to another file.
panel.addEventListener("input", (event) => event.target.form === importForm() && event.stopPropagation());

panel.addEventListener("change", ({ target }) => {
  if (target.form !== importForm()) return;
  remember(target);
  panel.querySelector("[name=confirm]")?.setAttribute("disabled", "");
  importForm().requestSubmit(importForm().elements.preview);
});

new MutationObserver(() => {
  if (!place) return;
  for (const [id, open] of place.tabs) document.getElementById(id)?.toggleAttribute("open", open);
  for (const [id, left] of place.tables) document.getElementById(id)?.scrollTo({ left });
  document.getElementById(place.focus)?.focus({ preventScroll: true });
  dialog.scrollTop = place.top;
  place = null;
}).observe(panel, { childList: true });

// Whichever was given last, the file or the text, is the one that is meant.
document.addEventListener("input", ({ target }) => {
  if (target.form !== importForm() || !target.value) return;
  const other = importForm().elements[{ file: "text", text: "file" }[target.name]];
  if (!other?.value) return;
  other.value = "";
  other.dispatchEvent(new Event("input", { bubbles: true }));
});
