// Small controls that need no server: menus, searching a long list, fields that depend on others, printing and copying.

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** Hides the rows, and then the groups, that lack a word of what is searched for. */
function search(field) {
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

/** Shows the fields that go with what is chosen in this one. What is typed in the others is not sent. */
export function reveal(field) {
  for (const other of field.form?.querySelectorAll(`[data-when="${CSS.escape(field.name)}"]`) ?? []) {
    other.hidden = !other.dataset.is.split(" ").includes(field.form.elements[field.name].value);
    other.querySelector("input, select").disabled = other.hidden;
  }
}

/** After the page is drawn: its searches apply again, and news that has been read stays away. */
export function settle(page) {
  page.querySelectorAll("[data-search]").forEach(search);
  for (const news of page.querySelectorAll("[data-news]")) news.hidden = `read ${news.dataset.news}` in localStorage;
}

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-search]")) search(target);
  if (target.name) reveal(target);
  for (const box of target.matches("[data-ticks]") ? target.form.querySelectorAll("[type=checkbox][name=who]") : []) {
    if (box.checked !== target.dataset.ticks.split(" ").includes(box.value)) box.click();
  }
});

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (menu.contains(target) && !target.closest("a, button")) continue;
    menu.open = false;
    if (menu.contains(target)) menu.querySelector("summary").focus();
  }
  if (target.matches("[data-print]")) print();
  if (target.matches("#toast [data-dismiss]")) target.closest("#toast").replaceChildren();
  if (target.matches("[data-news] [data-dismiss]")) {
    localStorage.setItem(`read ${target.closest("[data-news]").dataset.news}`, "");
    settle(document);
  }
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
