// The search box: what is typed in it, its keys, and its step in the history.
(() => {
  const { gameOf, single, table, addCards } = JudgeSite;
  const { fold, words } = JudgeSearch;
  const box = document.querySelector("input[type=search]");
  const CARD_CODE = /^\d{1,3}[a-z]{2}[a-z0-9]*$/i;
  const NAME_WORDS = 6;
  const typed = () => box.value.trim();
  const isSearching = () => document.body.classList.contains("searching");
  // By game, the names that only the site's other games have, once they are loaded.
  const othersNames = {};

  async function search() {
    const text = typed();
    document.body.classList.toggle("searching", Boolean(text));
    JudgeResults.section.hidden = !text;
    if (!text) return JudgeResults.clear();
    if (JudgeResults.isEmpty()) JudgeResults.clear("Loading…");
    const { found, game, engine } = await find(text).catch(() => ({}));
    if (text !== typed()) return;
    if (!found) return JudgeResults.clear(JudgeSite.NOT_LOADED);
    const several = (found.cards ?? []).filter(({ ids }) => ids.length > 1);
    const remarks = several.map((card) => `“${card.typed}” could be ${card.ids.length} cards: add the subtitle.`);
    remarks.unshift(...(found.remarks ?? []));
    if (engine.lacking.size) {
      remarks.push("Cards are not loaded yet.");
      addCards(game.game, text).then(() => text === typed() && search(), () => {});
    }
    JudgeResults.show(withOtherGames(found, text, game), game, text, remarks);
  }

  /** Another game of this site answers only when the search names it. */
  async function find(text) {
    let [game, engine] = [gameOf(), await JudgeSite.engine(gameOf().game)];
    const named = engine.gameNamedIn(text);
    const title = named && document.querySelector(`[data-other="${CSS.escape(named)}"]`)?.textContent;
    if (title && !engine.ownsPhrase(text, title)) {
      [game, engine] = [{ game: named, title, named }, await JudgeSite.engine(named)];
      text = text.replace(new RegExp(`^${words(title).join("\\W*")}\\b[\\s:,-]*`, "i"), "") || text;
    }
    return { game, engine, found: await findIn(game, engine, text) };
  }

  async function findIn(game, engine, text) {
    const { filters, houseRulings, cardTables } = await table(game.game, "site");
    if (JudgeSearch.hasCardFilter(text, filters)) {
      if (cardTables.length) return filterCards(text, game, engine);
      return nothing("No card list is loaded, so there are no cards to filter.");
    }
    const standing = await JudgeStanding.answer(text, game, engine);
    if (standing) return standing;
    let found = await JudgeAnswers.find(engine, text, game.game);
    if ("errataOnly" in game) found = await withoutCardList(found, text, game, engine);
    return JudgeNotes.among(withHouseRulings(found, houseRulings, engine, fold(game.event ?? "")), text, game.game);
  }

  /** An entry is followed by the rulings on it. Those of the site's `event` lead, and other events' are left out. */
  function withHouseRulings(found, houseRulings, engine, event) {
    const ruledOn = ({ id }) => (houseRulings[id] ?? []).map((ruling) => engine.entries.get(ruling));
    const isHere = (ruling) => !event || !ruling.event || ruling.event === event;
    const onFirst = event && found.status === "found" ? ruledOn(found.results[0]) : [];
    const leading = onFirst.filter((ruling) => ruling.event === event);
    const followed = found.results.flatMap((entry) => [entry, ...ruledOn(entry).filter(isHere)]);
    return { ...found, results: [...new Set([...leading, ...followed])] };
  }

  const nothing = (warning, results = []) => ({ status: "not-found", results, warning });

  /** The filters of `judge cards`. */
  async function filterCards(text, { game }, engine) {
    const [fields] = await Promise.all([table(game, "card-filter"), addCards(game)]);
    const { ids, error } = JudgeSearch.cardFilter(fields).find(text);
    if (!ids?.length) return nothing(error ?? "No card fits all of that.");
    const results = ids.map((id) => engine.entries.get(id)).filter(Boolean);
    return { status: ids[1] ? "ambiguous" : "found", results, message: JudgeSite.counted(ids.length, "card") };
  }

  /** With no card list, the only cards known are those with an erratum. */
  async function withoutCardList(found, text, game, engine) {
    const [first] = found.results;
    const code = /\d/.test(text) && (engine.codeIn(text) ?? CARD_CODE.exec(text)?.[0]);
    if (code && (found.status !== "found" || found.guess)) {
      const ban = await JudgeStanding.answer(`is ${code} banned`, game, engine);
      const results = ban?.status === "found" ? ban.results : [];
      const advice = results.length ? "Only a ban list has it." : "Try the card’s name.";
      return nothing(`No card list is loaded, so this code cannot be looked up. ${advice}`, results);
    }
    if (first?.kind === "erratum" && first.name.includes(":") && found.byTitle) {
      const warning = "No card list is loaded, so only cards with an erratum are here. Other cards may have this name";
      return { ...found, status: "ambiguous", warning: `${warning}: check the subtitle.` };
    }
    const partly = (found.cards ?? []).filter(({ allHeld }) => !allHeld);
    const remarks = partly.map((card) => `No card list is loaded, so not every “${card.typed}” card is here.`);
    return { remarks, ...found };
  }

  /** A name or a rule's number that only another game of this site has points there. */
  function withOtherGames(found, text, { game, named }) {
    const isOwn = ["found", "ambiguous"].includes(found.status) && !found.guess;
    if (named || isOwn || words(text).length > NAME_WORDS || !document.querySelector("[data-other]")) return found;
    if (!othersNames[game]) {
      const loaded = table(game, "other-games").then((games) => (othersNames[game] = games));
      loaded.then(() => text === typed() && search(), () => {});
      return found;
    }
    const keys = [fold(text), JudgeCompleting.dotted(text)].filter(Boolean);
    const having = othersNames[game].filter((other) => keys.some((key) => other.keys.includes(` ${key} `)));
    const rows = having.map(({ title, home }) => {
      const href = `${JudgeSite.pageAddress(home)}${single ? ":" : "?"}${new URLSearchParams({ q: text })}`;
      return { id: href, href, name: `${title} has “${text}”`, kind: "another game" };
    });
    const sure = found.status === "answered" ? 1 : 0;
    return { ...found, results: [...found.results.slice(0, sure), ...rows, ...found.results.slice(sure)] };
  }

  /** Someone may have typed before the scripts had loaded. */
  function restore({ typed: kept, place }, isFirst) {
    const addressed = new URLSearchParams(single ? location.hash.split(":")[1] : location.search).get("q");
    box.value = (isFirst && box.value) || (kept ?? ((!place && addressed) || ""));
    if (box.value) JudgePosition.keep("typed", box.value);
    search();
  }

  function onInput() {
    const wasSearching = isSearching();
    if (typed() && !wasSearching) JudgePosition.cover({});
    JudgePosition.keep("typed", box.value);
    JudgePosition.keep("listed", 0);
    search();
    // Asking for the position now would lay the page out twice.
    if (typed()) requestAnimationFrame(() => isSearching() && scrollY && scrollTo(0, 0));
    else if (wasSearching) JudgePosition.uncover();
  }

  /** A result may be on the page that is open, which must be shown again. */
  function leave(event) {
    const link = event.target.closest("a:not([data-entry])");
    if (!link || !isSearching() || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (link.pathname !== location.pathname || link.host !== location.host) return;
    event.preventDefault();
    JudgePosition.go(link);
  }

  function onKey(event) {
    const stops = [box, ...JudgeResults.links()];
    const [place, step] = [stops.indexOf(event.target), { ArrowDown: 1, ArrowUp: -1 }[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (event.key === "/" && !event.target.matches("input, textarea, select")) {
      JudgeSheet.close();
      box.focus();
      box.select();
    } else if (place >= 0 && step) stops[place + step]?.focus();
    else if (place >= 0 && event.key === "Escape") {
      box.value = "";
      box.focus();
      onInput();
    } else return;
    event.preventDefault();
  }

  /** Enter opens a sure answer. Otherwise it only puts the keyboard away, so that the warning is read. */
  async function onSubmit(event) {
    event.preventDefault();
    await search();
    const [first] = JudgeResults.links();
    if (first && JudgeResults.isSure()) first.click();
    else if (first) first.focus();
    else box.blur();
  }

  box.addEventListener("input", onInput);
  box.form.addEventListener("submit", onSubmit);
  document.addEventListener("click", leave);
  document.addEventListener("keydown", onKey);
  JudgePosition.onArrival(restore);
  JudgeSite.engine(gameOf().game).catch(() => {});
})();
