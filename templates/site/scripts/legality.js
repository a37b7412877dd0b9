// "Is this card banned?": judge/find/legality.py. Each card's standing in each format was worked out by the renderer.
const JudgeLegality = (() => {
  const { words, fold, fileUnder } = JudgeSearch;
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

  const groupsOf = (pattern, text) => (pattern.compiled ??= new RegExp(`^(?:${pattern[0]})$`, pattern[1])).exec(text)?.groups ?? {};
  const pageOf = ({ names, page }) => ({ id: page, href: JudgeSite.pageAddress(page), name: names[0], kind: "format" });

  function formatsMeant({ formats, aroundAFormat, anyFormat }, text) {
    const keyOf = (name) => words(name).filter((word) => !aroundAFormat.includes(word)).join("");
    const named = formats.filter(({ names }) => keyOf(text) && names.map(keyOf).includes(keyOf(text)));
    return named.length || !anyFormat.includes(keyOf(text)) ? named : formats;
  }

  /** Of the many cards that may have one name, the banned ones come first. */
  async function ofCards(cards, formats, asked) {
    const excerpts = await JudgeSite.excerpts(cards.map(({ id }) => id));
    const rows = cards.map((card) => ({ ...card, said: sentences(JudgeSite.excerpt(excerpts[card.id]).dataset.legality ?? "", formats, asked) }));
    const isBanned = ({ said }) => said[0]?.[0] === STANDINGS.banned;
    return rows.sort((a, b) => isBanned(b) - isBanned(a));
  }

  /** The first of the `names` that a ban list has. This needs no card list. */
  async function ofBans(names, game, formats, asked) {
    const bans = (await JudgeSite.table(game, "bans")).filter((ban) => ban.formats.some((place) => asked.includes(formats[place])));
    const named = names.map((name) => bans.filter(({ keys }) => keys.includes(fold(name)))).find(({ length }) => length) ?? [];
    return named.map(({ name, code, formats: places }) => ({
      id: `ban ${code ?? name}`,
      href: JudgeSite.pageAddress(asked.find((format) => places.includes(formats.indexOf(format))).page),
      name,
      kind: `ban ${code ?? ""}`,
      said: sentences(formats.map((_, place) => places.includes(place) && "b"), formats, asked),
    }));
  }

  /** Gives nothing if `text` is not such a question, or names no card or no format that is known. */
  async function answer(text, game, engine) {
    const { legality } = await JudgeSite.table(game.game, "site");
    const { formats } = legality;
    const plain = text.replace(/\s+/g, " ").replace(/^[?.! ]+|[?.! ]+$/g, "");
    const whole = Object.values(groupsOf(legality.wholeList, plain)).find(Boolean);
    const lists = whole ? formatsMeant(legality, whole).map(pageOf) : [];
    if (lists.length) return { status: lists[1] ? "ambiguous" : "found", guess: false, results: lists, message: "Bans are on the format’s page" };
    const { card, played, word, format, list, where } = groupsOf(legality.asked, plain);
    const [name, place] = [card ?? played, format ?? list ?? where ?? ""];
    const asked = name ? formatsMeant(legality, place) : [];
    if (!asked.length) return undefined;
    if ("cards" in game) await JudgeSite.addCards(game.game);
    const { guess, results } = engine.lookUp(name);
    const [cards, errata] = ["card", "erratum"].map((wanted) => results.filter(({ kind }) => !guess && kind === wanted));
    if (cards.length > legality.mostCards) return undefined;
    const rows = await (cards.length ? ofCards(cards, formats, asked) : ofBans([name, ...errata.map((each) => each.name)], game.game, formats, asked));
    const remarks = [legality.mayHaveChanged, ...(cards.length ? [] : [legality.onlyBans])];
    const message = `${rows[1] ? `${rows.length} cards, by` : "By"} the lists held here`;
    if (rows.length) return { status: rows[1] ? "ambiguous" : "found", guess: false, results: rows, message, remarks };
    if ("cards" in game || !(place || /ban/i.test(word))) return undefined;
    const warning = "No card list is loaded, so this cannot be told. No ban list has that spelling: look for the card on the format’s page.";
    return { status: "ambiguous", guess: false, results: asked.map(pageOf), warning };
  }

  return { answer };
})();
