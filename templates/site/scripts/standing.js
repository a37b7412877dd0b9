// Questions on a card's standing: judge/ask/standing.py. The renderer worked out its legality in each format.
const JudgeStanding = (() => {
  const { words, fold, distance, fileUnder } = JudgeSearch;
  const STANDINGS = { banned: "Banned in", rotated: "Rotated out of", legal: "Legal in" };

  /** `standings` has a letter for each of the `formats`. Gives lines as [standing, formats], with each date once. */
  function sentences(standings, formats, asked) {
    return Object.entries(STANDINGS).flatMap(([standing, said]) => {
      const byDate = new Map();
      for (const [place, format] of formats.entries()) {
        const { names: [title], citation } = format;
        if (standings[place] === standing[0] && asked.includes(format)) fileUnder(byDate, citation.slice(title.length), title);
      }
      return byDate.size ? [[said, `${[...byDate].map(([date, titles]) => titles.join(", ") + date).join("; ")}.`]] : [];
    });
  }

  const pageOf = ({ names, page }) => ({ id: page, href: JudgeSite.pageAddress(page), name: names[0], kind: "format" });

  /** What is left within the frame, with and without its nearest words. Nothing if no cue stands outside it. */
  function namesIn(parts, cues, { frame, frameInAName }) {
    const telling = [...parts.keys()].filter((index) => !frame.includes(parts[index]) && !cues.includes(parts[index]));
    const [start, end] = telling.length ? [telling[0], telling.at(-1) + 1] : [0, 0];
    if (![...parts.slice(0, start), ...parts.slice(end)].some((word) => cues.includes(word))) return undefined;
    const more = Array.from({ length: telling.length && frameInAName + 1 }, (_, count) => frameInAName - count);
    return more.flatMap((left) => more.map((right) => parts.slice(Math.max(start - left, 0), end + right).join(" ")));
  }

  function readings(parts, table) {
    const having = ["has", "have", "got"].some((word) => parts.includes(word)) ? table.having : [];
    const cues = [...Object.entries(table.cues), ...having.map((key) => [key, [key, `${key}s`]])];
    const inAFormat = table.formats.flatMap((format) =>
      format.names.map((name) => {
        const [text, telling] = [parts, words(name).filter((word) => !table.frame.includes(word))].map((each) => ` ${each.join(" ")} `);
        const at = text.lastIndexOf(telling);
        const rest = words(`${text.slice(0, at)} ${text.slice(at + telling.length)}`);
        return { topic: "bans", format, names: at >= 0 && namesIn(rest, [...table.cues.bans, ...table.playing], table) };
      }),
    );
    return [...cues.map(([topic, own]) => ({ topic, names: namesIn(parts, own, table) })), ...inAFormat].filter(({ names }) => names);
  }

  /** Of the many cards that may have one name, the banned ones come first. */
  async function ofCards(cards, formats, asked) {
    const excerpts = await JudgeSite.excerpts(cards.map(({ id }) => id));
    const rows = cards.map((card) => ({ ...card, said: sentences(JudgeSite.excerpt(excerpts[card.id]).dataset.legality ?? "", formats, asked) }));
    const isBanned = ({ said }) => said[0]?.[0] === STANDINGS.banned;
    return rows.sort((a, b) => isBanned(b) - isBanned(a));
  }

  /** The first of the `names` that a ban list has. This needs no card list. */
  async function ofBans(names, game, { formats, guessLetters }, asked, mayGuess) {
    const bans = (await JudgeSite.table(game, "bans")).filter((ban) => ban.formats.some((place) => asked.includes(formats[place])));
    const typed = fold(names.at(-1));
    const close = new Set(bans.flatMap(({ keys }) => keys).filter((key) => typed.length >= guessLetters && distance(typed, key, 1) === 1));
    const keys = [...names.map(fold), ...(mayGuess && close.size === 1 ? close : [])];
    const named = keys.map((key) => bans.filter((ban) => ban.keys.includes(key))).find(({ length }) => length) ?? [];
    return named.map(({ name, code, formats: places }) => ({
      id: `ban ${code ?? name}`,
      href: JudgeSite.pageAddress(asked.find((format) => places.includes(formats.indexOf(format))).page),
      name,
      kind: `ban ${code ?? ""}`,
      said: sentences(formats.map((_, place) => places.includes(place) && "b"), formats, asked),
    }));
  }

  const listed = (results, message, remarks = []) => ({ status: results[1] ? "ambiguous" : "found", results, message, remarks });

  async function onBans({ names, format }, { cards, errata }, game, table) {
    const asked = format ? [format] : table.formats;
    if (!asked.length || cards.length > table.mostCards) return undefined;
    const spellings = [...names, ...errata.map(({ name }) => name)];
    const rows = await (cards.length ? ofCards(cards, table.formats, asked) : ofBans(spellings, game.game, table, asked, !errata.length));
    const remarks = [table.mayHaveChanged, ...(cards.length ? [] : [table.onlyBans])];
    if (rows.length) return listed(rows, `${rows[1] ? `${rows.length} cards, by` : "By"} the lists held here`, remarks);
    if ("cards" in game || !(format || / ban/.test(` ${names[0]}`))) return undefined;
    const warning = "No card list is loaded, so this cannot be told. No ban list has that spelling: look for the card on the format’s page.";
    return { status: "ambiguous", results: asked.map(pageOf), warning };
  }

  /** A card's page says whether the card list marks it as changed, so a card with no erratum is shown whole too. */
  function onErrata(_, { cards, errata }, game, table, engine) {
    const linked = cards.flatMap(({ links }) => links.map((id) => engine.entries.get(id))).filter((entry) => entry?.kind === "erratum");
    const held = [...new Set([...errata, ...linked])];
    const said = held.length ? [...new Set(held.map(({ name }) => `${name} has an erratum.`))].join(" ") : table.noErratum;
    const whole = held.length ? held : cards;
    return whole.length ? { ...listed(whole, said), whole } : undefined;
  }

  async function onHaving({ topic }, { cards }, game, _, engine) {
    if (!cards.length) return undefined;
    const { ids } = JudgeSearch.cardFilter(await JudgeSite.table(game.game, "card-filter")).find(`has:${topic}`);
    const having = cards.filter(({ id }) => ids.includes(id));
    const thing = topic[0].toUpperCase() + topic.slice(1);
    const said = cards[1]
      ? `Cards of this name with a ${thing}: ${having.length} of ${cards.length}.`
      : `${cards[0].name} has ${having.length ? "a" : "no"} ${thing}.`;
    const whole = having.length ? having : cards;
    return { ...listed(whole, said), whole };
  }

  /** Gives nothing unless `text` is such a question, and its card is known. */
  async function answer(text, game, engine) {
    const { standing: table } = await JudgeSite.table(game.game, "site");
    let doubtful;
    for (const asked of readings(words(text), table)) {
      if (!asked.names.length) {
        if (asked.format) return listed([pageOf(asked.format)], "Bans are on the format’s page");
        continue;
      }
      if ("cards" in game) await JudgeSite.addCards(game.game);
      const name = asked.names.find((each) => engine.names.has(fold(each))) ?? asked.names.at(-1);
      const { guess, results } = engine.lookUp(name);
      const [cards, errata] = ["card", "erratum"].map((wanted) => results.filter(({ kind }) => kind === wanted));
      const found = await ({ bans: onBans, errata: onErrata }[asked.topic] ?? onHaving)(asked, { cards, errata }, game, table, engine);
      if (found && guess) found.remarks?.unshift(`Nothing is named “${name}”. This is the closest name.`);
      if (found && !found.warning) return found;
      doubtful = found ?? doubtful;
    }
    return doubtful;
  }

  return { answer };
})();
