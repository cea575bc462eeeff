// Turns the search box into a combobox of concepts. Without this script it is a plain box.
(() => {
  const box = document.getElementById("q");
  const list = document.getElementById("completions");
  const status = document.getElementById("completions-status");
  const PAUSE_MS = 80;
  let offered = [];
  let current = -1;
  let timer;
  let request;

  box.setAttribute("role", "combobox");
  box.setAttribute("aria-autocomplete", "list");
  box.setAttribute("aria-controls", list.id);
  box.setAttribute("aria-expanded", "false");

  function span(text, className = "", lang = "") {
    const element = Object.assign(document.createElement("span"), { className, textContent: text });
    if (lang) element.lang = lang;
    return element;
  }

  function option(completion, index) {
    const item = document.createElement("li");
    item.id = `completion-${index}`;
    item.className = `cat-${completion.category}`;
    item.setAttribute("role", "option");
    const names = span("");
    names.append(span(completion.term.text, "", completion.term.lang));
    for (const name of completion.also) names.append(span(` · ${name.text}`, "muted", name.lang));
    const count = completion.documents.toLocaleString(document.documentElement.lang);
    item.append(names, span(completion.documents ? count : "", "count"));
    item.addEventListener("click", () => {
      take(completion);
      box.form.requestSubmit();
    });
    return item;
  }

  function show(completions) {
    offered = completions;
    list.replaceChildren(...completions.map(option));
    list.hidden = !completions.length;
    box.setAttribute("aria-expanded", String(!list.hidden));
    status.textContent = list.hidden ? "" : `${status.dataset.text} ${completions.length}`;
    point(-1);
  }

  function point(index) {
    current = index;
    [...list.children].forEach((item, at) => item.setAttribute("aria-selected", at === index));
    if (index < 0) return box.removeAttribute("aria-activedescendant");
    box.setAttribute("aria-activedescendant", list.children[index].id);
    list.children[index].scrollIntoView({ block: "nearest" });
  }

  function cancel() {
    clearTimeout(timer);
    request?.abort();
  }

  function close() {
    cancel();
    show([]);
  }

  function take(completion) {
    box.value = completion.words;
    // The box shows only words. The server joins them with the senses that were picked.
    if (completion.query !== completion.words) {
      const picked = { type: "hidden", name: "picked", value: completion.query };
      box.form.append(Object.assign(document.createElement("input"), picked));
    }
    close();
  }

  async function ask() {
    request = new AbortController();
    const parameters = new URLSearchParams({ q: box.value });
    for (const name of new FormData(box.form).getAll("corpus")) parameters.append("corpus", name);
    try {
      const response = await fetch(`${box.dataset.completions}?${parameters}`, {
        signal: request.signal,
      });
      show(response.ok ? await response.json() : []);
    } catch (error) {
      if (error.name !== "AbortError") show([]);
    }
  }

  box.addEventListener("input", () => {
    if (!box.value) box.form.querySelectorAll("[name=picked]").forEach((field) => field.remove());
    cancel();
    point(-1);
    timer = setTimeout(ask, PAUSE_MS);
  });
  box.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      cancel();
      // The typed text is one more stop in the round.
      const stops = offered.length + 1;
      if (list.hidden) ask();
      else point(((current + 1 + step + stops) % stops) - 1);
    } else if (event.key === "Escape" && !list.hidden) {
      event.preventDefault();
      close();
    } else if (event.key === "Enter" && current >= 0) {
      take(offered[current]);
    } else if (event.key === "Tab" && current >= 0) {
      event.preventDefault();
      take(offered[current]);
      box.value += " ";
    }
  });
  box.addEventListener("blur", close);
  // Keeps the focus in the box, so that the list is still there for the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());

  // The style sheet shows the filters on a wide screen; screen readers go by this attribute.
  if (matchMedia("(min-width: 62rem)").matches) {
    document.querySelector(".filters")?.setAttribute("open", "");
  }
})();
