// Keys and instant feedback for the review queue. The forms underneath work without this.
const ACTION_KEYS = { a: "accept", r: "reject", w: "withdraw", o: "reopen" };
const status = document.getElementById("review-status");
const dialog = document.getElementById("correcting");
const find = (selector, within = document) => within.querySelector(selector);
const rows = (within = document) => [...within.querySelectorAll(".proposal:not([hidden])")];
const box = (row) => find("[name=ids]", row);
const current = () => find(".proposal.current:not([hidden])");
const selected = () => rows().filter((row) => box(row).checked);

// Requests go out one after another, so that an undo always follows what it undoes.
let sending = Promise.resolve();
let waiting = 0;
let warnings = [];
// The Undo form of the latest answer. The page's own lags behind while requests wait.
let undoForm = find("#undo");
let undoing = false;

function mark(row) {
  find(".proposal.current")?.classList.remove("current");
  row?.classList.add("current");
}

function goTo(row) {
  if (!row) return;
  mark(row);
  if (dialog.open) return;
  row.focus({ preventScroll: true });
  row.scrollIntoView({ block: "nearest" });
}

async function load(url, body) {
  const response = await fetch(url, body && { method: "POST", body });
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

function failure() {
  const notice = document.createElement("p");
  notice.className = "notice error";
  notice.textContent = status.dataset.failed;
  return notice;
}

function send(url, body, { hiddenRows = [], restores = false } = {}) {
  waiting += 1;
  sending = sending.then(async () => {
    const page = await load(url, body()).catch(() => null);
    waiting -= 1;
    if (page && find("#queue", page)) {
      undoForm = find("#undo", page);
      const notices = [...page.querySelectorAll("main > .notice[role=status]")];
      status.replaceChildren(...warnings, ...notices);
      warnings.push(...notices.filter((notice) => !notice.matches(".success")));
      // An answer with others still to come would bring back rows that are already decided.
      if (!waiting) showQueue(page, restores);
    } else {
      hiddenRows.forEach((row) => { row.hidden = false; });
      if (!current()) goTo(hiddenRows[0]);
      warnings = [failure()];
      status.replaceChildren(...warnings);
    }
    if (!waiting) [warnings, undoing] = [[], false];
  });
}

function showQueue(page, restores = false) {
  const before = new Map(rows().map((row) => [row.id, row]));
  const [id, place] = [current()?.id, Math.max(rows().indexOf(current()), 0)];
  const isTyping = document.activeElement.matches("[type=search]");
  undoForm = find("#undo", page);
  find("#queue").replaceWith(find("#queue", page));
  for (const row of rows().filter((row) => before.has(row.id))) {
    box(row).checked = box(before.get(row.id)).checked;
    find("details", row).open = find("details", before.get(row.id)).open;
  }
  const restored = restores && rows().find((row) => !before.has(row.id));
  const row = restored || rows().find((row) => row.id === id) || rows()[place] || rows().at(-1);
  (isTyping ? mark : goTo)(row);
}

function decide(action, chosen) {
  const form = find("#decide");
  if (!chosen.length || !find(`[value="${action}"]`, form)) return;
  const body = new FormData(form);
  body.set("action", action);
  body.delete("ids");
  chosen.forEach((row) => body.append("ids", box(row).value));
  const following = rows().slice(Math.max(rows().indexOf(current()), 0));
  chosen.forEach((row) => { row.hidden = true; box(row).checked = false; });
  goTo(following.find((row) => !row.hidden) ?? rows().at(-1));
  // The buttons named "action" shadow the form's property of that name.
  send(form.getAttribute("action"), () => body, { hiddenRows: chosen });
}

function undo() {
  undoing = true;
  send(find("#undo").action, () => new FormData(undoForm), { restores: true });
}

function showCorrection(page, field) {
  const form = page && find("#correction", page);
  if (!form) {
    dialog.close();
    status.replaceChildren(failure());
    return;
  }
  dialog.replaceChildren(form);
  htmx.process(form);
  if (!dialog.open) dialog.showModal();
  const input = find(field, form);
  input.focus();
  input.setSelectionRange(input.value.length, input.value.length);
}

// While the form loads, letters meant for it must not be taken for decisions.
let isCorrecting = false;

async function correct(url, body, field) {
  if (!url || isCorrecting) return;
  isCorrecting = true;
  await sending;
  const page = await load(url, body).catch(() => null);
  isCorrecting = false;
  if (!page || !find("#queue", page)) return showCorrection(page, field);
  dialog.replaceChildren();
  dialog.close();
  status.replaceChildren(...page.querySelectorAll("main > .notice[role=status]"));
  showQueue(page);
}

function step(by) {
  goTo(rows()[rows().indexOf(current()) + by]);
}

function stepThroughChoices(by) {
  const choices = [...dialog.querySelectorAll("[name=concept]")];
  choices[choices.findIndex((choice) => choice.checked) + by]?.click();
}

const ROW_KEYS = {
  x: (row) => box(row).click(),
  d: (row) => find("details", row).toggleAttribute("open"),
  e: (row) => correct(find(".correct", row)?.href, undefined, "#term"),
  m: (row) => correct(find(".correct", row)?.href, undefined, "#look-up"),
};

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || isCorrecting) return;
  const arrow = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (arrow && target.id === "look-up") stepThroughChoices(arrow);
  else if (dialog.open || target.matches("input:not([type=checkbox])")) return;
  else if (key === "j" || key === "k") step(key === "j" ? 1 : -1);
  else if (arrow && target.closest(".proposal")) step(arrow);
  else if (event.repeat) return;
  else if (key === "u") undo();
  else if (!current()) return;
  else if (key in ACTION_KEYS) decide(ACTION_KEYS[key], selected().length ? selected() : [current()]);
  else if (key in ROW_KEYS) ROW_KEYS[key](current());
  else return;
  event.preventDefault();
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.id === "undo") {
    if (!undoing) undo();
  } else if (form.id === "correction") {
    const field = form.look_up.value ? "#look-up" : "#term";
    correct(form.action, new FormData(form, submitter), field);
  } else if (form.id === "decide") {
    const row = submitter.closest(".proposal");
    if (!row && !selected().length) return;
    decide(submitter.value.split(":")[0], row ? [row] : selected());
  } else return;
  event.preventDefault();
});

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.id === "select-all") rows().forEach((row) => { box(row).checked = target.checked; });
  // The next row slides under the pointer, and a double click must not decide that one too.
  // Nor may it reach the Undo button of the answer, which names the decision before.
  if (event.detail > 1 && target.matches(".proposal button, .undo")) event.preventDefault();
  if (!target.matches(".correct, .cancel") || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (target.matches(".cancel")) dialog.close();
  else correct(target.href, undefined, "#term");
});

// After a refusal, the queue behind the form may be out of date.
dialog.addEventListener("close", () => {
  if (find("[role=alert]", dialog)) send(location.href, () => undefined);
});

document.addEventListener("focusin", ({ target }) => {
  if (target.closest(".proposal")) mark(target.closest(".proposal"));
});
window.addEventListener("beforeunload", (event) => waiting && event.preventDefault());
document.documentElement.classList.add("scripted");
mark(rows()[0]);
