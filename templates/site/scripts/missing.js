// The page for an address that leads nowhere. The last part of one is often an entry's name, or near it.
JudgeSite.onShow(async (page) => {
  if (!page.matches(".missing-page")) return;
  const asked = new URLSearchParams(location.search);
  if (asked.has("unsaved")) {
    page.querySelector("h1").textContent = "Not saved on this phone";
    page.querySelector(".lede").textContent =
      "There is no signal. A game is saved for use offline once you have opened one of its pages with a signal.";
    return;
  }
  const path = asked.get("missing") ?? (JudgeSite.single ? JudgeSite.fragment() : decodeURI(location.pathname));
  const id = path.replace(/\.html$/, "").split("/").slice(-3).join("/");
  const name = JudgeSearch.words(id.split("/").at(-1)).join(" ");
  if (!name || name === "404") return;
  const isKnown = !JudgeSite.single && (await JudgeSite.excerpts([id]).catch(() => ({})))[id];
  if (isKnown) return location.replace(JudgeSite.address(id));
  const box = document.querySelector("input[type=search]");
  const search = () => Object.assign(box, { value: name }).dispatchEvent(new Event("input"));
  page.querySelector(".offer").replaceChildren(JudgeSite.button(`Search for “${name}”`, search, ""));
});
