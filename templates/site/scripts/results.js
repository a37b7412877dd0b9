// The results of a search: the line that says how far to trust them, and their rows.
const JudgeResults = (() => {
  const { element, button } = JudgeSite;
  const section = document.getElementById("results");
  const [verdict, list] = section.querySelectorAll("[role=status], ul");
  const elsewhere = document.querySelector(".elsewhere");
  const [SCREENFUL, PAGEFUL] = [8, 60];
  // What needs more files or more rows waits for a pause, since the next keystroke would only throw it away.
  const PAUSE_MS = 150;
  const VERDICTS = {
    found: "Found",
    answered: "Answer",
    ambiguous: "Several entries have this name",
    related: "The closest rules. Read them to see whether they decide it.",
    "not-found": "Nothing here has that name or those words.",
    "not-covered": "Not covered. Nothing here answers this.",
  };
  const GUESSES = {
    found: "Nothing has exactly that name. This is the closest, and only a guess.",
    ambiguous: "Closest names, only a guess",
  };
  const UNANSWERED = ["related", "not-found", "not-covered"];
  const snippets = new Map();
  const more = button("", () => JudgePosition.keep("listed", listUpTo(list.children.length + 4 * PAGEFUL)));
  const copy = button("", copyPassages);
  list.after(more, copy);
  let shown, pauseTimer;

  function clear(message = "") {
    clearTimeout(pauseTimer);
    shown = undefined;
    verdict.textContent = message;
    list.replaceChildren();
    elsewhere.hidden = more.hidden = copy.hidden = true;
    delete section.dataset.status;
  }

  /** `found` is the engine's result. It may bring a `message` or a `warning` in place of the usual line. */
  function show(found, game, question, remarks) {
    const { status, guess = false, warning, message, results } = found;
    const isUnanswered = UNANSWERED.includes(status);
    shown = { ...found, question: `${game.title}: ${question}` };
    Object.assign(section.dataset, { status, guess });
    verdict.className = warning || isUnanswered || (guess && status === "found") ? "note" : "label";
    const said = warning ?? message ?? ((guess && GUESSES[status]) || VERDICTS[status]);
    const line = game.named ? `${game.title}: ${said}` : said;
    // A screen reader would say the same line again at each keystroke.
    if (verdict.textContent !== [line, ...remarks].join(" ")) {
      verdict.replaceChildren(line, ...remarks.map((remark) => element("small", {}, ` ${remark}`)));
    }
    // The forum's link stands outside the results, whose every link is to this site.
    elsewhere.hidden = !(isUnanswered && game.forum && !warning);
    if (game.forum) elsewhere.firstElementChild.href = game.forum;
    Object.assign(copy, { hidden: !passages().length, textContent: "Copy the question and passages" });
    // Rows that stay are left alone: that is quicker, and takes no link from under a finger.
    const changed = [...list.children].findIndex((item, place) => item.key !== keyOf(results[place] ?? {}));
    while (changed >= 0 && list.children[changed]) list.lastChild.remove();
    listUpTo(SCREENFUL);
    clearTimeout(pauseTimer);
    pauseTimer = setTimeout(() => fillIn(game.game).catch(() => {}), PAUSE_MS);
  }

  const matchedBy = (entry) => (shown.matched?.entry === entry ? shown.matched : undefined);
  const keyOf = (entry) => `${entry.id} ${entry.said} ${shown.whole?.includes(entry)} ${matchedBy(entry)?.question}`;
  const passages = () => shown.results.slice(0, SCREENFUL).filter(({ href, said }) => said || !href);
  const links = () => [...list.querySelectorAll("a")];
  const below = (text) => (text ? element("span", { className: "below" }, text) : "");

  function listUpTo(count) {
    list.append(...shown.results.slice(list.children.length, count).map(row));
    const left = shown.results.length - list.children.length;
    Object.assign(more, { hidden: !left || list.children.length < PAGEFUL, textContent: `Show more (${left} left)` });
    return list.children.length;
  }

  function row(entry) {
    const { id, href, name, kind, house, tag = house && "House ruling", snippet, said } = entry;
    const title = element("span", {}, name, " ", tag && element("span", { className: "tag" }, tag));
    const aside = element("small", {}, kind === "card" ? `card ${id.split("/")[2]}` : kind);
    const line = ([standing, formats]) => element("span", {}, element("b", {}, standing), ` ${formats} `);
    const standings = said && element("span", { className: "quote standing" }, ...said.map(line));
    const text = standings ?? below(snippet || snippets.get(id));
    const link = element("a", { href: href ?? JudgeSite.address(id) }, title, " ", aside, " ", text);
    link.dataset.id = id;
    return element("li", { key: keyOf(entry) }, link);
  }

  /** The rows that matter most get their whole text, and the rest their first words. */
  async function fillIn(game) {
    listUpTo(JudgePosition.kept("listed") || PAGEFUL);
    const [found, whole] = [shown, passages().filter((entry) => shown.whole?.includes(entry))];
    const excerpts = await JudgeSite.excerpts(whole.map(({ id }) => id));
    for (const entry of found === shown ? whole : []) {
      const link = list.children[shown.results.indexOf(entry)].firstChild;
      if (link.querySelector(".wording")) continue;
      link.querySelector(".below")?.remove();
      link.append(...JudgeAnswers.quote(excerpts[entry.id], matchedBy(entry)));
    }
    if (snippets.has(game) || !found.results.length) return;
    for (const [path, text] of await JudgeSite.table(game, "snippets")) snippets.set(`${game}/${path}`, text);
    snippets.set(game, "");
    const bare = list.querySelectorAll("a:not(:has(.below, .quote))");
    for (const link of bare) link.append(below(snippets.get(link.dataset.id)));
  }

  async function copyPassages() {
    const done = (isCopied) => (isCopied ? "Copied" : copy.textContent);
    copy.textContent = await JudgeAnswers.copy(shown.question, passages()).then(done, () => JudgeSite.NOT_LOADED);
  }

  const isSure = () => ["found", "answered"].includes(shown?.status) && !shown.guess && !shown.warning;

  return { section, show, clear, links, isSure, isEmpty: () => !verdict.textContent };
})();
