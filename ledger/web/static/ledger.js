// Keeps the page up to date, opens the panel, and posts forms. Everything shown is drawn on the server.
//
// Any <form method="post"> is delivered exactly once. It may also say:
//   data-repeats  each press counts, even while the last is on its way
//   data-saves    it is sent whenever a field of it changes
// A <form data-live> is the page's address, and a link or form with data-panel opens in the panel.

import { settle } from "./controls.js";
import { Drafts, formName } from "./drafts.js";
import { Outbox } from "./outbox.js";

const POLL = 1000, PATIENCE = 15_000, TOAST_LASTS = 8000;
const [page, panel, toast] = ["page", "panel", "toast"].map((id) => document.getElementById(id));
const dialog = panel.closest("dialog");
const owner = `${page.dataset.home} ${document.getElementById("member")?.textContent}`;
const outbox = new Outbox(owner, answered, report);
const drafts = new Drafts(owner, outbox);
const OPEN_PANEL = `panel ${location.pathname}`;
const recorded = new Set(); // forms that still show what has just been recorded
let showing = null; // what the panel is about: when it was opened, and the form that it previews
let offline = false, outdated = false, drawing = false, steering = null, opening = null, fading = null;

async function get(address, headers = {}) {
  const response = await fetch(address, { headers, signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
  const text = await response?.text().catch(() => null);
  const outcome = response?.headers.get("Ledger-Outcome");
  offline = !outcome || text === null;
  report();
  return offline ? null : { response, outcome, text };
}

// Drawing the page again, without disturbing what someone is in the middle of

function keeps(name, element, address) {
  if (name === "open") return true;
  if (!["value", "checked", "selected"].includes(name) || element.type === "hidden") return false;
  const field = element.closest("select") ?? element;
  const overtaken = address !== location.href && field.form?.matches("[data-live]");
  return overtaken || field === steering || field.matches("[data-search]") || drafts.valueOf(field) !== undefined;
}

async function redraw() {
  outdated = true;
  if (drawing) return;
  [drawing, outdated] = [true, false];
  const [settled, address] = [[...recorded], location.href];
  const { response, text } = (await get(address)) ?? {};
  drawing = false;
  if (!response || response.status === 429 || response.status >= 500) return void (outdated = true);
  if (response.redirected || response.status === 401) return location.assign(response.url);
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("page");
  Idiomorph.morph(page, fresh, { callbacks: { beforeAttributeUpdated: (name, one) => !keeps(name, one, address) } });
  settle(page);
  settled.forEach((press) => recorded.delete(press));
  if (outdated) redraw();
}

async function watch() {
  const { home, revision: since, shows } = page.dataset;
  const address = `${home}/revision${shows ? `?${new URLSearchParams({ since, shows })}` : ""}`;
  const { response, outcome, text } = (!document.hidden && (await get(address))) || {};
  if (outcome === "unaffected" && page.dataset.revision === since) page.dataset.revision = text;
  const changed = response?.ok && text !== page.dataset.revision && !page.querySelector("[data-still]");
  if (response && !drawing && (changed || outdated || response.status === 401)) await redraw();
  setTimeout(watch, POLL);
}

function follow(form) {
  const given = [...new FormData(form)].filter(([, value]) => value);
  history.replaceState(null, "", `?${new URLSearchParams(given)}`);
  redraw();
}

// The panel

function show(html) {
  panel.innerHTML = html;
  drafts.restore(panel);
  if (!dialog.open) dialog.showModal();
  const first = panel.querySelector("[autofocus]") ?? panel.querySelector("form > .fields :is(input:not([data-search]), select, textarea)");
  first?.focus({ preventScroll: true });
  if (!panel.contains(document.activeElement)) panel.focus();
  dialog.scrollTop = 0;
}

function clearPanel() {
  for (const form of panel.querySelectorAll("form")) drafts.take(formName(form));
  sessionStorage.removeItem(OPEN_PANEL);
  showing = null;
  panel.replaceChildren();
}

async function open(address) {
  opening = address;
  const answer = await get(address, { "Ledger-Panel": "1" });
  if (!answer || opening !== address) return;
  if (answer.outcome === "go") return location.assign(answer.response.headers.get("Location"));
  clearPanel();
  sessionStorage.setItem(OPEN_PANEL, address);
  showing = { since: Date.now() };
  show(answer.text);
}

dialog.addEventListener("close", () => dialog.open || clearPanel());
dialog.addEventListener("mousedown", ({ target, detail, offsetX: x, offsetY: y }) => {
  const outside = x < 0 || y < 0 || x > dialog.offsetWidth || y > dialog.offsetHeight;
  const typedIn = [...panel.querySelectorAll("form")].some((form) => drafts.unsent(form));
  if (target === dialog && outside && detail === 1 && !typedIn) dialog.close();
});

// Posting

const said = (fields) => JSON.stringify(fields.filter(([name]) => name !== "nonce"));

function post(form, button) {
  const name = formName(form), fields = [...new FormData(form, button)], from = dialog.contains(button ?? form) ? showing : null;
  const fixed = [...form.querySelectorAll("[type=hidden]:not([name=nonce])")].map((field) => field.value);
  const press = form.hasAttribute("id") ? name : `${name} ${fixed} ${button?.value}`;
  if (!form.matches("[data-repeats], [data-saves]")) {
    // In a panel that was opened afresh, it is the same press only if it says the same.
    const same = (item) => !from || item.from?.since === from.since || said(item.fields) === said(fields);
    const earlier = outbox.waiting.find((item) => item.press === press && !item.preview && same(item));
    if (earlier) return outbox.retry(earlier);
    if (recorded.has(press) && !panel.contains(form)) return redraw();
  }
  const words = button?.ariaLabel ?? button?.textContent ?? form.querySelector("legend, label > span")?.textContent;
  const label = form.dataset.label ?? (from ? panel.querySelector("h2")?.textContent : words) ?? "A change";
  const [preview, saves] = [fields.some(([field]) => field === "preview"), form.matches("[data-saves]")];
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action");
  outbox.add({ action, fields, form: name, draft: drafts.take(name), press, label, from, preview, saves });
}

const formOf = (item) => [...document.forms].find((form) => form.closest("[id]") && formName(form) === item.form);

function answered(item, { outcome, location: next, html }) {
  offline = false;
  const stillOpen = item.from && item.from.since === showing?.since;
  if (!stillOpen && (outcome === "shown" || outcome === "written")) clearPanel();
  if (outcome === "shown") {
    showing ??= { since: Date.now(), previews: item.from?.previews ?? item.form };
    if (!item.saves) drafts.add(item.form, item.draft);
    show(html);
    return item.saves && redraw();
  }
  recorded.add(item.press);
  formOf(item)?.querySelectorAll("[type=file]").forEach((field) => (field.value = ""));
  if (item.from?.previews) drafts.take(item.from.previews);
  if (stillOpen) clearPanel();
  if (outcome === "done" && next) sessionStorage.setItem("toast", html);
  if (next && item.form.startsWith(`${location.pathname} `)) return location.assign(next);
  if (outcome === "go") return redraw();
  if (outcome === "written") {
    showing = { since: Date.now() };
    show(html);
  } else say(html, stillOpen);
  redraw();
}

function say(html, closing) {
  if (closing) dialog.close();
  sessionStorage.removeItem("toast");
  toast.innerHTML = html;
  clearInterval(fading);
  const fade = () => toast.matches(":has(:hover, :focus, [data-stays])") || toast.replaceChildren();
  fading = setInterval(fade, TOAST_LASTS);
}

/** Says what has not reached the ledger, on the page and in the panel, since the panel covers the page. */
function report() {
  const late = outbox.waiting.filter((item) => item.tries || item.held), [first] = late;
  // A tick that is not saved would be believed.
  for (const item of late) if (item.saves && !item.draft) formOf(item)?.reset();
  for (const form of document.querySelectorAll("form[aria-busy]")) form.removeAttribute("aria-busy");
  for (const item of outbox.waiting) formOf(item)?.setAttribute("aria-busy", "true");
  const more = outbox.waiting.length > 1 ? `, and ${outbox.waiting.length - 1} more` : "";
  const why = first?.held ?? "The ledger is not answering. This is being sent again, and will count once.";
  const words = first ? `Not confirmed yet: ${first.label.trim()}${more}. ${why}` : offline ? "The ledger is not answering, so this page may be out of date." : "";
  for (const notice of document.querySelectorAll(".delivery")) {
    if (notice.firstElementChild.textContent !== words) notice.firstElementChild.textContent = words;
    notice.hidden = !words;
    const [again, drop] = notice.querySelectorAll("button");
    [again.hidden, drop.hidden] = [!first, !first?.held];
    again.onclick = () => outbox.retry(first);
    drop.onclick = () => (outbox.remove(first), redraw());
  }
}

// What people do

document.addEventListener("input", ({ target: field }) => {
  const form = field.form;
  if (form?.matches("[data-live]")) {
    steering = field;
    if (field.type === "range") form.elements.at.value = field.dataset.points.split(" ")[field.value];
    if (field.type !== "text") follow(form);
  } else if (field.name && form?.matches("[method=post]:not([data-plain])")) {
    if (!form.matches("[data-saves]") || !field.matches("[type=checkbox], [type=radio], [type=file], select")) drafts.remember(field);
  }
});

document.addEventListener("change", ({ target: field }) => {
  if (field.form?.matches("[data-live]") && field.type === "text") follow(field.form);
  if (field.name && field.form?.matches("[data-saves]")) post(field.form, null);
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-live], [data-panel], [method=post]:not([data-plain])")) return;
  event.preventDefault();
  if (submitter?.formMethod === "post") post(form, submitter);
  else if (form.matches("[data-live]")) follow(form);
  else if (form.matches("[data-panel]")) open(`${form.getAttribute("action")}?${new URLSearchParams(new FormData(form, submitter))}`);
  else if (!form.matches("[data-saves]") || drafts.unsent(form)) post(form, submitter);
});

document.addEventListener("click", (event) => {
  const { target, detail, ctrlKey, metaKey } = event;
  // The second half of a double click would land on whatever the first has brought up.
  const twice = detail > 1 && (target === dialog || target.closest("a, button")) && !target.closest("[data-repeats]");
  const link = !ctrlKey && !metaKey && target.closest("a[data-panel]");
  if (twice || link) event.preventDefault();
  if (link && !twice) open(link.href);
}, true);

addEventListener("online", () => outbox.send());
addEventListener("beforeunload", (event) => outbox.waiting.some((item) => item.upload && item.tries) && event.preventDefault());

drafts.restore(page);
settle(page);
for (const form of page.querySelectorAll("[data-saves]")) if (drafts.unsent(form)) post(form, null);
if (sessionStorage.getItem("toast")) say(sessionStorage.getItem("toast"));
outbox.send();
const typedInPanel = Object.keys(drafts.typed).some((name) => name.startsWith(`${location.pathname} panel `));
if (typedInPanel && sessionStorage.getItem(OPEN_PANEL)) open(sessionStorage.getItem(OPEN_PANEL));
if (page.dataset.home) setTimeout(watch, POLL);
