// Small controls that need no server: menus, searching a long list, printing and copying.

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** Hides the rows, and then the groups, that lack a word of what is searched for. */
export function search(field) {
  const words = plain(field.value).split(/\s+/);
  const list = field.closest("[data-searched]");
  for (const row of list.querySelectorAll("[data-row]")) {
    const heading = row.closest("[data-group]")?.dataset.group ?? "";
    const text = plain(`${heading} ${row.textContent}`);
    row.hidden = !words.every((word) => text.includes(word));
  }
  for (const group of list.querySelectorAll("[data-group]")) group.hidden = !group.querySelector("[data-row]:not([hidden])");
  list.querySelector("[data-none]").hidden = Boolean(list.querySelector("[data-row]:not([hidden])"));
}

document.addEventListener("input", ({ target }) => target.matches("[data-search]") && search(target));

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (menu.contains(target) && !target.closest("a, button")) continue;
    menu.open = false;
    if (menu.contains(target)) menu.querySelector("summary").focus();
  }
  if (target.matches("[data-print]")) print();
  if (target.matches("[data-dismiss]")) target.closest("#toast").replaceChildren();
  if (target.matches("[data-copy]")) {
    target.select();
    navigator.clipboard?.writeText(target.value);
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("[data-search]")) event.preventDefault();
  if (event.key !== "Escape") return;
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
    menu.open = false;
  }
});
