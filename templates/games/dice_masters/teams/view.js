// What the team box shows. A side is a `team`, and the `player` who brought it if there are several.

/** Every headline comes first, so that both verdicts of a table are in view. */
function JudgeVerdictView(sides) {
  const { element } = JudgeSite;
  // The check's sentences put a command between backticks.
  const withCode = (text) =>
    text.split(/`(judge [a-z]+)`/).map((part, n) => (n % 2 ? element("code", {}, part) : part));

  function headline({ player, team: { status, error, format, summary } }) {
    const word = element("strong", {}, status[0].toUpperCase() + status.slice(1));
    const rest = error ? "." : `${format ? ` in ${format.citation}` : ""}: ${summary}`;
    return element("p", { className: `headline ${status}` }, player && element("b", {}, `${player}: `), word, rest);
  }

  function reason(label, text, rule) {
    const item = element("li", {}, element("b", {}, `${label}: `), ...withCode(text));
    if (rule) item.dataset.rule = rule;
    return item;
  }

  function reasons({ player, team, guessed = [] }) {
    const guesses = team.cards.filter(({ guess, name }) => guess && name);
    const items = [
      team.error && reason("Not read", team.error),
      ...team.problems.map(({ proven, message, rule }) => reason(proven ? "Fault" : "Open", message, rule)),
      ...team.unchecked.map((sentence) => reason("Not checked", sentence)),
      ...guesses.map(({ input, name }) => reason("Guess", `"${input}" was read as ${name}.`)),
      ...guessed.map((name) => reason("Guess", `A line of the sign-up was read as ${name}.`)),
    ].filter(Boolean);
    const whose = sides.length > 1 ? element("p", { className: "label" }, player) : "";
    return items.length ? [whose, element("ul", {}, ...items)] : [];
  }

  return [...sides.map(headline), ...sides.flatMap(reasons)];
}

/** What follows the verdict: the cards with their current texts, the Globals, the rulings and the keywords. */
async function JudgeBriefingView({ game, table, checker }, sides) {
  const { element } = JudgeSite;
  const briefing = checker.briefing(sides);
  const cards = sides.flatMap(({ team }) => team.cards);
  const cardPaths = cards.flatMap((card) => [...textsOf(card), ...card.amendments]);
  const paths = [...cardPaths, ...briefing.rulings.map(({ path }) => path), ...briefing.keywords];
  const [excerpts, texts] = await Promise.all([
    JudgeSite.excerpts([...new Set(paths)].map((path) => `${game}/${path}`)),
    JudgeSite.table(game, "team-texts"),
    table.hasList && JudgeSite.addCards(game),
  ]);
  const { format } = sides[0].team;
  const note = (text) => element("p", { className: "note" }, text);
  const aside = (text) => element("p", { className: "source" }, text);
  const brief = (...content) => element("section", { className: "brief" }, ...content);
  const link = (path, text) => (path ? element("a", { href: JudgeSite.address(`${game}/${path}`) }, text) : text);

  /** Its erratum, or else a printing for each text that it may have. */
  function textsOf({ name, erratum, printings }) {
    if (erratum || !name) return erratum ? [erratum] : [];
    const isFirstWithText = ({ text }, n) => text !== null && printings.findIndex((each) => each.text === text) === n;
    return printings.filter(isFirstWithText).map(({ path }) => path);
  }

  /** An entry under one of this page's headings. */
  function entry(path, titled = true, html = excerpts[`${game}/${path}`]) {
    const shown = JudgeSite.excerpt(html);
    const title = shown.querySelector("h2");
    title?.replaceWith(titled ? element("h3", {}, ...title.childNodes) : "");
    return shown;
  }

  function cardTitle(card) {
    const printings = card.name && (card.code || card.printings.length > 1) ? card.printings : [];
    const links = printings.map(({ path, code }) => link(path, printings.length > 1 ? code : card.code));
    const codes = element("small", {}, ...links.flatMap((each, n) => [n && " or ", each]));
    const doubt = card.status === "ambiguous" ? "Ambiguous" : !card.name && "Not known";
    const mark = card.erratum || card.amendments.length ? "Erratum" : doubt;
    const name = `${card.dice === null ? "" : `${card.dice}× `}${card.name || card.typed} `;
    return element("h3", {}, name, codes, " ", mark && element("span", { className: "tag" }, mark));
  }

  function cardSection(card) {
    const paths = textsOf(card);
    // An erratum's own excerpt sets it against the printing that it was issued for.
    const own = texts.errata[card.printings.find(({ erratum }) => erratum)?.path];
    const whose = (path) => paths.length > 1 && element("p", { className: "label" }, path.split("/")[1]);
    return brief(
      cardTitle(card),
      card.guess && card.name && note(`This is a guess: the list says "${card.input}".`),
      card.banNote && element("p", { className: "note warning" }, card.banNote),
      ...card.notes.map(note),
      ...paths.flatMap((path) => [whose(path), entry(path, false, own)]),
      ...card.amendments.map((path) => entry(path, false)),
    );
  }

  function globalSection({ path, place, name, code, fromErratum, players, note: doubt }) {
    const details = [code, fromErratum && "erratum", ...(sides.length > 1 ? players : [])].filter(Boolean).join(", ");
    const title = element("h3", {}, link(path, name), " ", element("small", {}, details));
    return brief(title, JudgeSite.excerpt(texts.globals[`${path} ${place}`]), doubt && note(doubt));
  }

  function rulingSection({ path, joins, caveats }) {
    const shown = entry(path);
    const joining = joins.length ? aside(`Joins ${joins.join(" and ")}.`) : "";
    shown.querySelector("h3").after(...caveats.map((caveat) => note(`${caveat}.`)), joining);
    return shown;
  }

  const teams = sides.map(({ player, team }) => {
    const ordered = [...team.cards].sort((a, b) => Boolean(a.basic) - Boolean(b.basic));
    const title = sides.length > 1 ? `Cards: ${player}` : "Cards";
    return [title, title, [...team.notes.map(aside), ...ordered.map(cardSection)]];
  });
  const rulings = (joining) => briefing.rulings.filter(({ joins }) => joins.length > 0 === joining).map(rulingSection);
  const globals = ["Globals", "Globals, which either player can use", briefing.globals.map(globalSection)];
  const meeting = ["How they meet", "Rulings on how these teams meet", rulings(true)];
  const parts = [
    ...(sides.length === 2 ? [globals, meeting, ...teams] : [...teams, globals]),
    ["Rulings", `${meeting[2].length ? "Other rulings" : "Rulings"} on these cards`, rulings(false)],
    ["Keywords", "Keywords in play", briefing.keywords.map((path) => entry(path))],
  ]
    .filter(([, , content]) => content.length)
    .map(([label, title, content]) => ({ label, content, heading: element("h2", { tabIndex: -1 }, title) }));
  const jump = ({ label, heading }) => {
    const onclick = () => [heading.focus({ preventScroll: true }), heading.scrollIntoView()];
    return element("button", { className: "quiet-button", onclick }, label);
  };
  return [
    ...briefing.warnings.map(note),
    format && aside(checker.say("dated-bans", { format: format.citation })),
    cards.some(({ status }) => status === "no-erratum") && aside(table.noneRecorded),
    parts.length > 1 && element("p", { className: "controls" }, ...parts.map(jump)),
    ...parts.flatMap(({ heading, content }) => [heading, ...content]),
  ].filter(Boolean);
}
