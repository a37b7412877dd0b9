// Questions on a card's standing: judge/ask/standing.py. The renderer worked out its legality in each format.
const JudgeStanding = (() => {
  const { words, fold, distance, fileUnder } = JudgeSearch;
  const STANDINGS = { b: "Banned in", r: "Rotated out of", l: "Legal in" };
  const pageOf = ({ names, page }) => ({ id: page, href: JudgeSite.pageAddress(page), name: names[0], kind: "format" });
  const listed = (results, message, more) =>
    results[0] && { status: results[1] ? "ambiguous" : "found", results, message, ...more };

  /** What is left within the frame, with and without its nearest words. Nothing if no cue stands outside it. */
  function namesIn(parts, cues, { frame, frameInAName }) {
    const telling = [...parts.keys()].filter((at) => !frame.includes(parts[at]) && !cues.includes(parts[at]));
    const [start, end] = telling.length ? [telling[0], telling.at(-1) + 1] : [0, 0];
    if (![...parts.slice(0, start), ...parts.slice(end)].some((word) => cues.includes(word))) return undefined;
    const more = Array.from({ length: telling.length && frameInAName + 1 }, (_, count) => frameInAName - count);
    return more.flatMap((left) => more.map((right) => parts.slice(Math.max(start - left, 0), end + right).join(" ")));
  }

  function* readings(parts, table) {
    const having = ["has", "have", "got"].some((word) => parts.includes(word)) ? table.having : [];
    for (const [topic, cues] of Object.entries(table.cues)) yield { topic, names: namesIn(parts, cues, table) };
    for (const topic of having) yield { topic, names: namesIn(parts, [topic, `${topic}s`], table) };
    const [cues, text] = [[...table.cues.bans, ...table.playing], ` ${parts.join(" ")} `];
    for (const format of cues.some((cue) => parts.includes(cue)) ? table.formats : []) {
      for (const name of format.names) {
        const telling = ` ${words(name).filter((word) => !table.frame.includes(word)).join(" ")} `;
        const at = text.lastIndexOf(telling);
        if (at < 0) continue;
        const rest = words(`${text.slice(0, at)} ${text.slice(at + telling.length)}`);
        yield { topic: "bans", format, names: namesIn(rest, cues, table) };
      }
    }
  }

  /** Lines of a standing and the `asked` formats in which `letterIn` gives it, with each date once. */
  function sentences(asked, letterIn) {
    return Object.entries(STANDINGS).flatMap(([letter, said]) => {
      const byDate = new Map();
      for (const { names: [title], citation } of asked.filter((format) => letterIn(format) === letter)) {
        fileUnder(byDate, citation.slice(title.length), title);
      }
      const lists = [...byDate].map(([date, titles]) => titles.join(", ") + date);
      return lists.length ? [[said, `${lists.join("; ")}.`]] : [];
    });
  }

  /** Of the many cards that may have one name, the banned ones come first. */
  async function ofCards(cards, asked) {
    const excerpts = await JudgeSite.excerpts(cards.map(({ id }) => id));
    const rows = cards.map((card) => {
      const { legality = "" } = JudgeSite.excerpt(excerpts[card.id]).dataset;
      return { ...card, said: sentences(asked, ({ place }) => legality[place]) };
    });
    const isBanned = ({ said }) => said[0]?.[0] === STANDINGS.b;
    return rows.sort((a, b) => isBanned(b) - isBanned(a));
  }

  /** The first of the `names` that a ban list has. This needs no card list. */
  async function ofBans(names, game, asked, mayGuess) {
    const banning = (ban) => asked.filter(({ place }) => ban.formats.includes(place));
    const bans = (await JudgeSite.table(game, "bans")).filter((ban) => banning(ban).length);
    const known = new Set(bans.flatMap(({ keys }) => keys));
    const close = [...known].filter((key) => mayGuess && distance(fold(names.at(-1)), key, 1) === 1);
    const key = names.map(fold).find((each) => known.has(each)) ?? (close.length === 1 && close[0]);
    return bans.filter(({ keys }) => keys.includes(key)).map((ban) => {
      const { href } = pageOf(banning(ban)[0]);
      const said = sentences(banning(ban), () => "b");
      return { id: `ban ${ban.code ?? ban.name}`, href, name: ban.name, kind: `ban ${ban.code ?? ""}`, said };
    });
  }

  async function onBans({ names, format, cards, errata, game, table }) {
    const asked = format ? [format] : table.formats;
    if (!asked.length || cards.length > table.mostCards) return undefined;
    const mayGuess = !errata.length && fold(names.at(-1)).length >= table.guessLetters;
    const allNames = [...names, ...errata.map(({ name }) => name)];
    const rows = await (cards.length ? ofCards(cards, asked) : ofBans(allNames, game.game, asked, mayGuess));
    const remarks = [table.mayHaveChanged, ...(cards.length ? [] : [table.onlyBans])];
    const message = rows[1] ? `${rows.length} cards, by the lists held here` : "By the lists held here";
    if (rows.length) return listed(rows, message, { remarks });
    if ("cards" in game || !(format || / ban/.test(` ${names[0]}`))) return undefined;
    const advice = "No ban list has that spelling: look for the card on the format’s page.";
    const warning = `No card list is loaded, so this cannot be told. ${advice}`;
    return { status: "ambiguous", results: asked.map(pageOf), warning };
  }

  /** A card's page says whether the card list marks it as changed, so a card with no erratum is shown whole too. */
  function onErrata({ cards, errata, table, engine }) {
    const linked = cards.flatMap(({ links }) => links).map((id) => engine.entries.get(id));
    const whole = [...new Set([...errata, ...linked.filter((entry) => entry?.kind === "erratum")])];
    if (!whole.length) return listed(cards, table.noErratum, { whole: cards });
    return listed(whole, [...new Set(whole.map(({ name }) => `${name} has an erratum.`))].join(" "), { whole });
  }

  async function onHaving({ topic, cards, game }) {
    if (!cards.length) return undefined;
    const { ids } = JudgeSearch.cardFilter(await JudgeSite.table(game.game, "card-filter")).find(`has:${topic}`);
    const having = cards.filter(({ id }) => ids.includes(id));
    const [thing, whole] = [topic[0].toUpperCase() + topic.slice(1), having.length ? having : cards];
    const ofSeveral = `Cards of this name with a ${thing}: ${having.length} of ${cards.length}.`;
    const ofOne = `${cards[0].name} has ${having.length ? "a" : "no"} ${thing}.`;
    return listed(whole, cards[1] ? ofSeveral : ofOne, { whole });
  }

  /** Gives nothing unless `text` is such a question, and its card is known. */
  async function answer(text, game, engine) {
    const { standing: table } = await JudgeSite.table(game.game, "site");
    let doubtful;
    for (const { topic, format, names } of readings(words(text), table)) {
      if (format && names?.length === 0) return listed([pageOf(format)], "Bans are on the format’s page");
      if (!names?.length) continue;
      await JudgeSite.addCards(game.game);
      const name = names.find((each) => engine.names.has(fold(each))) ?? names.at(-1);
      const { guess, results } = engine.lookUp(name);
      const [cards, errata] = ["card", "erratum"].map((wanted) => results.filter(({ kind }) => kind === wanted));
      const onTopic = { bans: onBans, errata: onErrata }[topic] ?? onHaving;
      const found = await onTopic({ topic, format, names, cards, errata, game, table, engine });
      if (found && guess) (found.remarks ??= []).unshift(`Nothing is named “${name}”. This is the closest name.`);
      if (found && !found.warning) return found;
      doubtful = found ?? doubtful;
    }
    return doubtful;
  }

  return { answer };
})();
