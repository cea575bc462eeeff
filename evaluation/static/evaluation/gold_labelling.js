// Keys for labelling. They press the buttons, which work without this.
let leaving = false;
window.addEventListener("pageshow", () => { leaving = false; });

document.addEventListener("keydown", (event) => {
  // A held or doubled key must not label a text that nobody has read.
  if (leaving || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = [...document.querySelectorAll("main [aria-keyshortcuts]:not(:disabled)")]
    .find((each) => each.getAttribute("aria-keyshortcuts") === event.key);
  if (!control) return;
  event.preventDefault();
  leaving = true;
  control.focus();
  control.click();
});
