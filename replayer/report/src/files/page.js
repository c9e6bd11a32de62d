// @ts-check

/** Shows only the tests whose name and verdict the form asks for.
 * @param {HTMLFormElement} form
 * @returns {void} */
function filter(form) {
  const [search, ...boxes] = form.querySelectorAll("input");
  /** @type {string[]} */
  const verdicts = boxes.filter((box) => box.checked).map((box) => box.value);
  for (const test of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-name]"))) {
    const { name = "", verdict = "" } = test.dataset;
    test.hidden = !name.toLowerCase().includes(search.value.trim().toLowerCase()) || !verdicts.includes(verdict);
  }
  for (const group of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".group"))) {
    group.hidden = !group.querySelector("[data-name]:not([hidden])");
  }
}

/** Shows the picture and the effects of one step of a trace.
 * @param {Element} trace
 * @param {number} chosen
 * @returns {void} */
function choose(trace, chosen) {
  trace.querySelectorAll("button").forEach((button, index) => button.classList.toggle("chosen", index === chosen));
  trace.querySelectorAll("figure").forEach((figure, index) => (figure.hidden = index !== chosen));
}

for (const form of document.forms) {
  form.addEventListener("input", () => filter(form));
  form.addEventListener("submit", (event) => event.preventDefault());
}
for (const trace of document.querySelectorAll(".trace")) {
  trace.querySelectorAll("button").forEach((button, index) => button.addEventListener("click", () => choose(trace, index)));
}
