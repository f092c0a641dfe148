// Every form that is posted waits here, under one key, until the ledger has answered it.
// They go in order, one at a time, and outlast a reload or a closed tab.

const WAITS = [500, 1000, 2000, 4000]; // between tries, in milliseconds
const PATIENCE = 15_000; // for an answer, unless a file is on its way
const FRESH = 15 * 60_000; // one that is found later than this is sent only if its owner still wants it

export class Outbox {
  /** `answered` is given each final answer. `changed` is called when there is something new to say. */
  constructor(owner, answered, changed) {
    Object.assign(this, { prefix: `outbox ${owner} `, answered, changed, sending: false, timer: null });
    const stored = Object.keys(localStorage).filter((name) => name.startsWith(this.prefix));
    this.waiting = stored.map((name) => JSON.parse(localStorage[name])).sort((a, b) => a.at - b.at);
    for (const item of this.waiting) {
      if (Date.now() - item.at > FRESH) item.held = `It was pressed on ${new Date(item.at).toLocaleString()}.`;
    }
  }

  add(item) {
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    Object.assign(item, { key, tries: 0, at: Math.max(Date.now(), (this.waiting.at(-1)?.at ?? 0) + 1) });
    item.fields = [...item.fields.filter(([name]) => name !== "nonce"), ["nonce", key]];
    item.upload = item.fields.some(([, value]) => value instanceof File);
    this.waiting.push(item);
    const storable = !item.upload && !item.preview && JSON.stringify(item).length < 200_000;
    if (storable) localStorage.setItem(this.prefix + key, JSON.stringify(item));
    this.send();
  }

  remove(item) {
    this.waiting = this.waiting.filter((one) => one !== item);
    localStorage.removeItem(this.prefix + item.key);
    this.changed();
  }

  retry(item) {
    delete item.held;
    this.send();
  }

  async send() {
    clearTimeout(this.timer);
    this.changed();
    const item = this.waiting.find((one) => !one.held);
    if (this.sending || !item) return;
    this.sending = true;
    const answer = await post(item).catch(() => null);
    this.sending = false;
    if (!answer) {
      this.timer = setTimeout(() => this.send(), WAITS[item.tries++] ?? WAITS.at(-1));
      return this.changed();
    }
    if (answer.status >= 500 || answer.status === 401) {
      const said = new DOMParser().parseFromString(answer.html, "text/html").querySelector("[role=alert] p, h2");
      item.held = said?.textContent ?? "The ledger could not take it.";
    } else {
      this.remove(item);
      this.answered(item, answer);
    }
    this.send();
  }
}

/** Null unless it is the ledger that answers: a proxy, or a hotel's sign-in page, says nothing of the write. */
async function post({ action, fields, key, upload }) {
  const body = new FormData();
  for (const [name, value] of fields) body.append(name, value);
  const response = await fetch(action, {
    method: "POST",
    body,
    headers: { "Ledger-Key": key, "Ledger-Panel": "1" },
    signal: upload ? null : AbortSignal.timeout(PATIENCE),
  });
  const outcome = response.headers.get("Ledger-Outcome");
  if (!outcome || response.status === 429) return null;
  return { outcome, status: response.status, location: response.headers.get("Location"), html: await response.text() };
}
