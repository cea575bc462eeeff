// A browser shows only the answer to the second of two clicks, and the secret is in the first.
for (const form of document.querySelectorAll("form[data-send-once]")) {
  form.addEventListener("submit", () => {
    form.querySelector("button").disabled = true;
  });
}
