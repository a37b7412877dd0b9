// "Is this card banned?": judge/find/legality.py. Each card's standing in each format was worked out by the renderer.
const JudgeLegality = (() => {
  const { words, fold } = JudgeSearch;
  const STANDINGS = { banned: "Banned in", rotated: "Rotated out of", legal: "Legal in" };
  const FROM_THE_LISTS = "By the lists held here";

  /** `standings` has a letter for each of the `formats`. */
  function sentences(standings, formats, asked) {
    const lines = Object.entries(STANDINGS).flatMap(([standing, said]) => {
      const lists = formats.filter((format, place) => standings[place] === standing[0] && asked.includes(format));
      return lists.length ? `${said} ${lists.map(({ citation }) => citation).join("; ")}.` : [];
    });
    return lines.join("\n");
  }

  function formatsMeant({ formats, aroundAFormat, anyFormat }, text) {
    const keyOf = (name) => words(name).filter((word) => !aroundAFormat.includes(word)).join("");
    const named = formats.filter(({ names }) => keyOf(text) && names.map(keyOf).includes(keyOf(text)));
    return named.length || !anyFormat.includes(keyOf(text)) ? named : formats;
  }

  /** Of the many cards that may have one name, the banned ones come first. */
  async function ofCards(cards, formats, asked) {
    const excerpts = await JudgeSite.excerpts(cards.map(({ id }) => id));
    const rows = cards.map((card) => ({ ...card, said: sentences(JudgeSite.excerpt(excerpts[card.id]).dataset.legality ?? "", formats, asked) }));
    const isBanned = ({ said }) => said.startsWith(STANDINGS.banned);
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
    const { formats, asked: [source, flags] } = legality;
    const plain = text.replace(/\s+/g, " ").replace(/^[?.! ]+|[?.! ]+$/g, "");
    const { card, played, word, format, list, where } = (legality.pattern ??= new RegExp(`^(?:${source})$`, flags)).exec(plain)?.groups ?? {};
    const [name, place] = [card ?? played, format ?? list ?? where ?? ""];
    const asked = name ? formatsMeant(legality, place) : [];
    if (!asked.length) return undefined;
    if ("cards" in game) await JudgeSite.addCards(game.game);
    const { guess, results } = engine.lookUp(name);
    const [cards, errata] = ["card", "erratum"].map((wanted) => results.filter(({ kind }) => !guess && kind === wanted));
    if (cards.length > legality.mostCards) return undefined;
    const rows = await (cards.length ? ofCards(cards, formats, asked) : ofBans([name, ...errata.map((each) => each.name)], game.game, formats, asked));
    const remarks = [legality.mayHaveChanged, ...(cards.length ? [] : [legality.onlyBans])];
    if (rows.length) return { status: rows[1] ? "ambiguous" : "found", guess: false, results: rows, message: FROM_THE_LISTS, remarks };
    if ("cards" in game || !(place || /ban/i.test(word))) return undefined;
    const lists = asked.map(({ names, page }) => ({ id: page, href: JudgeSite.pageAddress(page), name: names[0], kind: "format" }));
    const warning = "No card list is loaded, so this cannot be told. No ban list has that spelling: look for the card on the format’s page.";
    return { status: "ambiguous", guess: false, results: lists, warning };
  }

  return { answer };
})();
