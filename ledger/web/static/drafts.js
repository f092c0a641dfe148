// What has been typed and not yet recorded. It outlasts a redraw of the page, and a reload.

import { reveal } from "./controls.js";

const nameOf = (field) => (field.type === "checkbox" ? `${field.name}=${field.value}` : field.name);

/** The same for a form each time that it is drawn. Attributes are read, since a field may be called `id`. */
export function formName(form) {
  const place = form.closest("[id]").getAttribute("id");
  return `${location.pathname} ${place} ${form.getAttribute("action")}`;
}

export class Drafts {
  /** A form that is pressed takes its draft into the outbox, so that none is left once it is recorded. */
  constructor(owner, outbox) {
    Object.assign(this, { store: `drafts ${owner}`, outbox });
    this.typed = JSON.parse(sessionStorage.getItem(this.store) ?? "{}"); // by form, then by field
  }

  add(name, draft) {
    this.typed[name] = { ...draft, ...this.typed[name] };
    sessionStorage.setItem(this.store, JSON.stringify(this.typed));
  }

  take(name) {
    const draft = this.typed[name];
    delete this.typed[name];
    sessionStorage.setItem(this.store, JSON.stringify(this.typed));
    return draft;
  }

  remember(field) {
    const name = formName(field.form);
    this.add(name, { ...this.take(name), [nameOf(field)]: field.type === "checkbox" ? field.checked : field.value });
  }

  unsent(form) {
    return Object.keys(this.typed[formName(form)] ?? {}).length > 0;
  }

  valueOf(field) {
    if (!field.form) return undefined;
    const name = formName(field.form);
    const sent = this.outbox.waiting.filter((item) => item.form === name && !field.closest("dialog")).map((item) => item.draft);
    return Object.assign({}, ...sent, this.typed[name])[nameOf(field)];
  }

  restore(root) {
    for (const field of root.querySelectorAll("input:not([type=hidden], [type=file]), select, textarea")) {
      const value = this.valueOf(field);
      if (value === undefined) continue;
      if (field.type === "checkbox" || field.type === "radio") field.checked = value === true || value === field.value;
      else field.value = value;
      reveal(field);
    }
  }
}
