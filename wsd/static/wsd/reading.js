// Shows a highlight's card without leaving the page. Without scripts the links do the same.
(() => {
  const cards = document.getElementById("cards");
  if (!cards) return;
  let selected = null;

  function close() {
    cards.replaceChildren();
    selected?.classList.remove("selected");
    selected?.focus({ preventScroll: true });
    selected = null;
  }

  async function open(link) {
    selected?.classList.remove("selected");
    selected = link;
    link.classList.add("selected");
    const prepared = document.querySelector(`template[data-place="${link.dataset.place}"]`);
    try {
      const html = prepared ? prepared.innerHTML : await fetchCard(link.href);
      if (selected === link) cards.innerHTML = html;
    } catch {
      cards.textContent = cards.dataset.failure;
    }
    cards.focus({ preventScroll: true });
  }

  async function fetchCard(address) {
    const response = await fetch(address, { headers: { "HX-Request": "true" } });
    if (!response.ok) throw new Error(response.statusText);
    return response.text();
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a.mention, #cards .close");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (link.matches(".close")) close();
    else open(link);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") close();
  });
})();
