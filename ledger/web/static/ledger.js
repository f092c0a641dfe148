// Keeps the page up to date, and opens and closes the panel. Everything shown is drawn on the server.
"use strict";

const POLL = 1000;
const [page, panel, toast, offline] = ["page", "panel", "toast", "offline"].map((id) => document.getElementById(id));
const dialog = panel.closest("dialog");
const typed = new Set(); // fields that hold something not yet sent
let drawing = false, again = false, sending = 0, leavingFor = null, opener = null, fading = null;

// Drawing the page again, without disturbing what someone is in the middle of

function keeps(name, element) {
  if (name === "open") return true;
  if (!["value", "checked", "selected"].includes(name)) return false;
  const field = element.closest("select") ?? element;
  return typed.has(field) || (field.type === "radio" && [...typed].some((one) => one.form === field.form));
}

function forget(form) {
  for (const field of typed) if (field.form === form) typed.delete(field);
}

async function redraw() {
  again = drawing;
  if (drawing) return;
  drawing = true;
  try {
    const response = await fetch(location.href);
    if (response.redirected || response.status === 401) return location.assign(response.url);
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("page");
    if (response.status === 429 || response.status >= 500) return;
    Idiomorph.morph(page, fresh, { callbacks: { beforeAttributeUpdated: (name, one) => !keeps(name, one) } });
    htmx.process(page);
  } catch {
    offline.hidden = false;
  } finally {
    drawing = false;
    if (again) redraw();
  }
}

async function watch() {
  try {
    if (!document.hidden) {
      const response = await fetch(`${page.dataset.home}/pulse`);
      offline.hidden = response.status < 500;
      const stale = response.ok && (await response.text()) !== page.dataset.pulse;
      if (response.status === 401 || (stale && !drawing && !page.querySelector("[data-still]"))) await redraw();
    }
  } catch {
    offline.hidden = false;
  }
  setTimeout(watch, POLL);
}
if (page.dataset.home) setTimeout(watch, POLL);

// A live form is the page's address: changing it draws the page at another one

function follow(form) {
  const given = [...new FormData(form)].filter(([, value]) => value);
  history.replaceState(null, "", `?${new URLSearchParams(given)}`);
  redraw();
}

document.addEventListener("input", ({ target: field }) => {
  const live = field.form?.matches("[data-live]");
  if (live) forget(field.form);
  typed.add(field);
  if (live && field.type === "range") field.form.elements.at.value = field.dataset.points.split(" ")[field.value];
  if (live && field.type !== "text") follow(field.form);
});

document.addEventListener("change", ({ target: field }) => {
  if (field.form?.matches("[data-live]") && field.type === "text") follow(field.form);
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-live]")) return;
  event.preventDefault();
  follow(event.target);
});

// The panel, and the line that says what was done

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (!dialog.contains(detail.elt)) opener = detail.elt;
  sending += 1;
  detail.xhr.addEventListener("loadend", () => {
    sending -= 1;
    if (!sending && leavingFor && !dialog.open) location.assign(leavingFor);
    if (!sending) leavingFor = null;
  });
});

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target !== panel) return;
  if (!dialog.open) dialog.showModal();
  const first = panel.querySelector("[autofocus]") ?? panel.querySelector("form > .fields :is(input, select, textarea)");
  (first ?? panel).focus({ preventScroll: true });
  if (!panel.contains(document.activeElement)) panel.focus();
  dialog.scrollTop = 0;
});

function sent() {
  if (opener?.matches("form")) forget(opener);
  opener?.querySelectorAll("[type=file]").forEach((field) => (field.value = ""));
  redraw();
}

document.addEventListener("sent", sent);
document.addEventListener("done", () => {
  dialog.close();
  sent();
  clearTimeout(fading);
  fading = setTimeout(() => toast.replaceChildren(), 7000);
});
document.addEventListener("htmx:sendError", () => (offline.hidden = false));

// Clicks and keys

document.addEventListener("click", (event) => {
  const { target } = event;
  // The second half of a double click would land on whatever the first has brought up.
  if (event.detail > 1 && (target === dialog || target.closest("a, button"))) {
    event.preventDefault();
    return event.stopPropagation();
  }
  const link = target.closest("a[href]:not([hx-boost], [download])");
  if (link && sending) {
    event.preventDefault(); // a field that saves itself on leaving it has not been answered yet
    leavingFor = link.href;
  }
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(target) || target.closest("a, button")) menu.open = false;
  }
  if (target.matches("[data-print]")) print();
  if (target.matches("[data-copy]")) {
    target.select();
    navigator.clipboard?.writeText(target.value);
  }
}, true);

dialog.addEventListener("mousedown", ({ target, detail, offsetX: x, offsetY: y }) => {
  const outside = x < 0 || y < 0 || x > dialog.offsetWidth || y > dialog.offsetHeight;
  if (target === dialog && outside && detail === 1) dialog.close();
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.querySelectorAll(".menu[open]").forEach((menu) => (menu.open = false));
});
