// Refuses an oversized upload before it is sent, and shows that a large one is under way.
const form = document.getElementById("upload");
const input = form.elements.files;

input.addEventListener("change", () => {
  const size = [...input.files].reduce((sum, file) => sum + file.size, 0);
  input.setCustomValidity(size > Number(input.dataset.limit) ? input.dataset.tooLarge : "");
  input.reportValidity();
});

function showBusy(busy) {
  form.querySelector("button").disabled = busy;
  form.querySelector("progress").hidden = !busy;
}
form.addEventListener("submit", () => showBusy(true));
window.addEventListener("pageshow", () => showBusy(false));
