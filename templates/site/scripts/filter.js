// A list's filter. It knows the forms of words, names and card codes that the search box knows.
const JudgeFilter = (() => {
  const { words, fold, remembering, stemmer } = JudgeSearch;

  /** Gives the stems that tell what a text is about, by the tables that `ask` uses. */
  async function stemReader(game) {
    const { english } = (await JudgeSite.table(game, "index")).asking;
    const [stem, idle] = [stemmer(english), new Set([...english.stop, ...english.asking])];
    return remembering((text) => [...new Set(words(text).filter((word) => !idle.has(word)).map(stem))]);
  }

  /** Whether each typed word begins a word of `text` or is a form of one. "spiderman" is in "Spider-Man" too. */
  function hasWords(text, typed, stemsOf) {
    const own = words(text);
    const [key, stems] = [fold(typed), stemsOf(text)];
    const begins = (word) => own.some((each) => each.startsWith(word));
    if (words(typed).every((word) => begins(word) || stemsOf(word).some((stem) => stems.includes(stem)))) return true;
    return own.some((word, at) => key.startsWith(word) && own.slice(at).join("").startsWith(key));
  }

  /** The rows with the typed words or card code; failing that, those that the box would find, slips and all. */
  async function matching(rows, typed, game) {
    const [engine, stemsOf = () => []] = await Promise.all([JudgeSite.engine(game), stemReader(game)]).catch(() => []);
    const code = engine?.codeIn(typed);
    const worded = rows.filter((row) => {
      const text = `${row.closest(".filtered").dataset.title ?? ""} ${row.textContent} ${row.dataset.words ?? ""}`;
      return words(text).includes(code) || hasWords(text, typed, stemsOf);
    });
    if (worded.length || code || !engine) return worded;
    await JudgeSite.addCards(game).catch(() => {});
    const names = new Set(engine.find(typed).results.map(({ name }) => fold(name)));
    return rows.filter((row) => names.has(fold(row.querySelector("span").textContent)));
  }

  async function filter(field) {
    const [page, typed] = [field.closest(".page"), field.value];
    const rows = [...page.querySelectorAll(".filtered .rows > li")];
    const kept = new Set(fold(typed) ? await matching(rows, typed, JudgeSite.gameOf(page).game) : rows);
    if (typed !== field.value) return;
    for (const row of rows) row.hidden = !kept.has(row);
    for (const group of page.querySelectorAll(".filtered")) group.hidden = !group.querySelector("li:not([hidden])");
    page.classList.toggle("filtering", Boolean(fold(typed)));
    page.querySelector(".filter [role=status]").textContent = fold(typed) && `${kept.size || "None"} found`;
  }

  document.addEventListener("input", ({ target }) => target.matches(".filter input") && filter(target));

  return { stemReader, hasWords };
})();
