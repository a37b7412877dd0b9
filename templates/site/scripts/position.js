// The one owner of the reader's position, and the only script that writes to the history.
//
// Each step of the history holds its `place`: how far the page is scrolled, what is unfolded, and what is in
// its `data-kept` fields. A browser cannot restore that by itself, since scripts fill the page in later.
const JudgePosition = (() => {
  // Safari limits how often the history may be written.
  const WRITE_MS = 400;
  const listeners = [];
  const here = () => location.pathname + location.hash;
  const onPage = (selector) => [...JudgeSite.currentPage().querySelectorAll(selector)];
  let step = { ...history.state };
  let stepAt, writeTimer;
  // The place being returned to. It is held as the page grows, until the reader moves.
  let awaited, reached;

  function place() {
    const unfolded = onPage("details").flatMap(({ open }, index) => (open ? [index] : []));
    return awaited ?? { y: scrollY, unfolded, fields: onPage("[data-kept]").map(({ value }) => value) };
  }

  /** In a folder the address has what was typed in the search box, so that it can be shared. */
  function address() {
    const url = new URL(location);
    if (step.typed?.trim() && !JudgeSite.single) url.searchParams.set("q", step.typed.trim());
    else url.searchParams.delete("q");
    return url;
  }

  function write() {
    clearTimeout(writeTimer);
    step.place = place();
    history.replaceState(step, "", address());
  }

  function writeSoon() {
    clearTimeout(writeTimer);
    writeTimer = setTimeout(write, WRITE_MS);
  }

  /** Keeps `value` with this step, for when the reader comes back to it. */
  function keep(name, value) {
    step[name] = value;
    writeSoon();
  }

  function approach() {
    if (!awaited) return;
    onPage("details").forEach((details, index) => (details.open = awaited.unfolded.includes(index)));
    scrollTo(0, awaited.y);
    reached = { y: scrollY, height: document.body.offsetHeight };
  }

  function returnTo(kept) {
    awaited = kept;
    for (const [index, field] of onPage("[data-kept]").entries()) {
      if (field.value === (kept.fields[index] ?? "")) continue;
      field.value = kept.fields[index] ?? "";
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
    approach();
  }

  /** What covers the page, such as results or a definition, gets a step of its own, which Back takes away. */
  function cover(values) {
    const { spare, ...beneath } = { ...step, place: place() };
    if (!spare) {
      step.covered = true;
      write();
      history.pushState(null, "");
    }
    step = { ...beneath, ...values, beneath, covered: false };
    write();
  }

  /** A cover that is closed by hand leaves a spare step. The next cover takes it, and Back passes over it. */
  function uncover() {
    const { beneath } = step;
    step = { ...beneath, covered: false, spare: Boolean(beneath) };
    if (beneath) returnTo(beneath.place);
    write();
  }

  /** Opens a link to this very document, even if it is the address that is open already. */
  function go({ href, hash }) {
    history.pushState(null, "", href);
    dispatchEvent(new PopStateEvent("popstate"));
    // Only a real navigation makes its anchor the `:target`.
    if (hash) location.replace(href);
  }

  function arrive() {
    clearTimeout(writeTimer);
    const [left, isFirst] = [step, !stepAt];
    const isUncovered = history.state?.covered && stepAt === here();
    const beneath = left.spare ? left : left.beneath;
    step = isUncovered && beneath ? { ...beneath, covered: true, spare: false } : { ...history.state };
    if (isUncovered && left.spare) history.back();
    [stepAt, awaited] = [here(), undefined];
    const arrived = step;
    for (const listener of listeners) listener(arrived, isFirst);
    if (arrived.place?.fields) return returnTo(arrived.place);
    const target = document.getElementById(JudgeSite.fragment());
    if (!(isFirst && scrollY)) target ? target.scrollIntoView() : scrollTo(0, 0);
  }

  history.scrollRestoration = "manual";
  new ResizeObserver(approach).observe(document.body);
  for (const name of ["pointerdown", "wheel", "keydown", "input"]) {
    addEventListener(name, ({ isTrusted }) => isTrusted && (awaited = undefined), { capture: true, passive: true });
  }
  addEventListener("scroll", () => {
    // When the page changes its height, the browser scrolls it too. That is not the reader moving.
    if (awaited && scrollY !== reached.y && document.body.offsetHeight === reached.height) awaited = undefined;
    writeSoon();
  });
  addEventListener("input", writeSoon);
  addEventListener("click", write, { capture: true });
  addEventListener("click", ({ target }) => target.closest("button") && write());
  addEventListener("popstate", arrive);
  addEventListener("DOMContentLoaded", arrive);

  /** `listener` is given what the step kept, and whether it is the first step in this document. */
  const onArrival = (listener) => listeners.push(listener);
  return { keep, kept: (name) => step[name], onArrival, cover, uncover, go };
})();
