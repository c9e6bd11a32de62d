// @ts-check

/** A link to a test is this, and then its name. */
const TEST_LINK = "#test=";

const form = document.forms[0];
const [search, ...verdictBoxes] = form.querySelectorAll("input");
const keyHelp = /** @type {HTMLDetailsElement} */ (document.querySelector("#keys"));
const unknownNotice = /** @type {HTMLElement} */ (document.querySelector("#unknown"));
/** A test's own section, if it has one, comes before its rows in the tables. */
const entries = select(document, "[data-name]");
/** @type {Map<string, string>} All that the page says of each test, in lower case. */
const texts = new Map();

/** @param {ParentNode} parent
 * @param {string} css
 * @returns {HTMLElement[]} */
function select(parent, css) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(css)]);
}

/** @param {HTMLElement} entry
 * @returns {string} */
function nameOf(entry) {
  return entry.dataset.name ?? "";
}

/** What a search looks in. Commands and the command tree are left out, as most tests have the same.
 * @param {HTMLElement} entry
 * @returns {string} */
function searchedText(entry) {
  const parts = select(entry, "dd, .steps button, .output, .remark");
  const ownParts = parts.filter((part) => !part.querySelector(".command"));
  return [nameOf(entry), ...ownParts.map((part) => part.textContent)].join("\n").toLowerCase();
}

/** Shows only the tests that have a ticked verdict, and every word of the search.
 * @returns {void} */
function filter() {
  if (texts.size === 0) {
    for (const entry of entries) {
      texts.set(nameOf(entry), (texts.get(nameOf(entry)) ?? "") + "\n" + searchedText(entry));
    }
  }
  const words = search.value.toLowerCase().split(/\s+/);
  const verdicts = verdictBoxes.filter((box) => box.checked).map((box) => box.value);
  for (const entry of entries) {
    const text = texts.get(nameOf(entry)) ?? "";
    const hasWords = words.every((word) => text.includes(word));
    entry.hidden = !hasWords || !verdicts.includes(entry.dataset.verdict ?? "");
  }
  for (const group of select(document, ".group")) {
    group.hidden = !group.querySelector("[data-name]:not([hidden])");
  }
  const rows = select(document, "#all [data-name]");
  const shown = rows.filter((row) => !row.hidden).length;
  select(form, "output")[0].textContent = shown === rows.length ? "" : `${shown} of ${rows.length} shown`;
}

/** @returns {void} */
function showAll() {
  form.reset();
  filter();
}

/** Opens a test's section, or marks its row, and puts the focus there.
 * @param {HTMLElement} entry
 * @returns {void} */
function goTo(entry) {
  select(document, ".linked").forEach((other) => other.classList.remove("linked"));
  entry.classList.add("linked");
  if (entry instanceof HTMLDetailsElement) {
    entry.open = true;
  }
  select(entry, "summary, a")[0].focus({ preventScroll: true });
  entry.scrollIntoView();
}

/** Each test once: by its section if it has one, and else by its row among all tests.
 * @returns {HTMLElement[]} */
function mainEntries() {
  const sections = select(document, ".test");
  const names = new Set(sections.map(nameOf));
  const rows = select(document, "#all [data-name]");
  return [...sections, ...rows.filter((row) => !names.has(nameOf(row)))];
}

/** Goes to the test that the address names. For one with cases, that is its first case.
 * @returns {void} */
function followLink() {
  unknownNotice.hidden = true;
  if (!location.hash.startsWith(TEST_LINK)) {
    return;
  }
  // This decoding never throws, but it would take a `+` for a space and an `&` for the end.
  const query = location.hash.slice(1).replace(/[+&]/g, encodeURIComponent);
  const name = new URLSearchParams(query).get("test") ?? "";
  const tests = mainEntries();
  const entry =
    tests.find((test) => nameOf(test) === name) ?? tests.find((test) => nameOf(test).startsWith(`${name}/`));
  if (!entry) {
    unknownNotice.textContent = `This report has no test named ${name}.`;
    unknownNotice.hidden = false;
    return;
  }
  if (entry.hidden) {
    showAll();
  }
  goTo(entry);
}

/** The test that has the focus.
 * @returns {HTMLElement | null} */
function currentEntry() {
  return document.activeElement?.closest("[data-name]") ?? null;
}

/** Goes to the next test that is shown, or with -1 to the one before.
 * @param {1 | -1} direction
 * @returns {void} */
function moveBy(direction) {
  const tests = mainEntries().filter((test) => !test.hidden);
  const current = currentEntry();
  const position = current ? tests.findIndex((test) => nameOf(test) === nameOf(current)) : -1;
  const next = tests[position === -1 ? 0 : position + direction];
  if (next) {
    goTo(next);
  }
}

/** Shows the picture and the effects of one step of a trace.
 * @param {Element} trace
 * @param {number} chosen
 * @returns {void} */
function choose(trace, chosen) {
  select(trace, "button").forEach((button, index) => button.classList.toggle("chosen", index === chosen));
  select(trace, "figure").forEach((figure, index) => (figure.hidden = index !== chosen));
}

/** Shows the next step of the current test's trace, or with -1 the one before.
 * @param {1 | -1} direction
 * @returns {void} */
function stepBy(direction) {
  const buttons = select(currentEntry() ?? form, ".steps button");
  const position = buttons.findIndex((button) => button.classList.contains("chosen"));
  buttons[position + direction]?.click();
}

/** Where the browser refuses the clipboard, as it does over plain HTTP, the text is left selected.
 * @param {HTMLElement} button
 * @returns {Promise<void>} */
async function copy(button) {
  const command = /** @type {HTMLElement} */ (button.previousElementSibling);
  getSelection()?.selectAllChildren(command);
  try {
    await navigator.clipboard.writeText(command.textContent ?? "");
    button.textContent = "Copied";
  } catch {
    button.textContent = "Press Ctrl+C";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

/** @type {Record<string, () => void>} */
const pageKeys = {
  "/": () => search.focus(),
  "?": () => {
    keyHelp.open = !keyHelp.open;
    keyHelp.scrollIntoView({ block: "nearest" });
  },
  j: () => moveBy(1),
  k: () => moveBy(-1),
  ArrowRight: () => stepBy(1),
  ArrowLeft: () => stepBy(-1),
  c: () => select(currentEntry() ?? form, ".copy")[0]?.click(),
  Escape: showAll,
};

/** @type {Record<string, () => void>} */
const searchKeys = { Enter: () => moveBy(1), Escape: showAll };

document.addEventListener("keydown", (event) => {
  const keys = event.target === search ? searchKeys : pageKeys;
  const isForBrowser = event.ctrlKey || event.metaKey || event.altKey || event.isComposing;
  if (!isForBrowser && Object.hasOwn(keys, event.key)) {
    event.preventDefault();
    keys[event.key]();
  }
});
form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
for (const trace of select(document, ".trace")) {
  select(trace, "button").forEach((button, index) => button.addEventListener("click", () => choose(trace, index)));
}
for (const button of select(document, ".copy")) {
  button.addEventListener("click", () => copy(button));
}
// A click on the link that is already the address changes nothing, and so sends no event.
document.addEventListener("click", (event) => {
  if (event.target instanceof HTMLAnchorElement && event.target.hash === location.hash) {
    followLink();
  }
});
addEventListener("hashchange", followLink);
followLink();
