// The copying page: two cards and their levels, which this phone keeps, and the die that results.
JudgeSite.onShow(async (page) => {
  const form = page.querySelector("form.copy:not([data-ready])");
  if (!form) return;
  form.dataset.ready = "";
  const { element } = JudgeSite;
  const { fold, words } = JudgeSearch;
  const { game } = JudgeSite.gameOf(form);
  const outcome = page.querySelector(".outcome");
  const MOST_CHOICES = 8;
  const note = (label, text, ...more) => element("p", { className: "note" }, element("b", {}, label), " ", text, ...more);
  const loaded = await Promise.all([JudgeSite.table(game, "copying"), JudgeSite.engine(game), JudgeSite.addCards(game)]).catch(() => null);
  if (!loaded) return outcome.replaceChildren(note("", JudgeSite.NOT_LOADED));
  const [table, engine] = loaded;
  const { cards, workOut, shown } = JudgeCopying(table);
  const labelOf = ({ code, fullName }) => (code === fullName ? code : `${fullName} (${code})`);
  const byLabel = new Map(cards.flatMap((card) => [[fold(labelOf(card)), card], [fold(card.code), card]]));
  const spelled = (text) => text.replace(/\[[^[\]]*\]/g, (symbol) => table.symbols[symbol] ?? symbol);
  const cite = (id) => element("a", { href: JudgeSite.address(id) }, table.rulings[id]);

  /** What the search box finds, then the names that have the typed words. Cards that copy are offered first as copiers. */
  function matching(text, isCopier) {
    const copies = (card) => Boolean(isCopier && card.says?.asks);
    if (!fold(text)) return cards.filter(copies);
    const found = engine.lookUp(text).results.flatMap(({ kind, code }) => (kind === "card" && byLabel.get(fold(code))) || []);
    const partly = cards.filter((card) => words(text).every((word) => (card.key ??= fold(card.fullName)).includes(word)));
    return [...new Set([...found, ...partly])].sort((a, b) => copies(b) - copies(a));
  }

  /** The card in a field. Until it names one, the cards that it may mean are offered below it. */
  function chosen(field) {
    const card = byLabel.get(fold(field.value));
    const offered = card || (!field.value && field !== document.activeElement) ? [] : matching(field.value, field.name === "copier");
    const choose = (each) => {
      field.value = labelOf(each);
      update();
    };
    const first = field.value ? offered.slice(0, MOST_CHOICES) : offered;
    const buttons = first.map((each) => element("button", { type: "button", className: "quiet-button", onclick: () => choose(each) }, labelOf(each)));
    const remark = offered.length > first.length ? `${offered.length - first.length} more: type more of the name.` : field.value && !card && !first.length && "No card has that name.";
    form.querySelector(`[data-for=${field.name}]`).replaceChildren(...buttons, remark ? element("p", { className: "source" }, remark) : "");
    return card;
  }

  function dieView({ before, die, steps }) {
    const row = ([label, was, now]) => element("tr", {}, element("th", { scope: "row" }, label), element("td", {}, was || "none"), element("td", {}, element(now === was ? "span" : "strong", {}, now || "none")));
    const head = element("tr", {}, ...["What", "As printed", "As a copy"].map((title) => element("th", { scope: "col" }, title)));
    const texts = (side, own = before) => ["abilities", "globals"].flatMap((part) => side[part].map((text, n) => element("li", {}, n >= own[part].length && element("b", {}, "Copied: "), spelled(text))));
    const step = ({ text, cites }) => element("li", {}, `${text} `, element("small", {}, ...cites.flatMap((id, n) => [n && "; ", cite(id)])));
    return [
      element("table", {}, element("thead", {}, head), element("tbody", {}, ...shown(before, die).filter(([, was, now]) => was || now).map(row))),
      ...[["Text of the copy", texts(die), "ul"], ["The copier’s own text", texts(before), "ul"], ["Why", steps.map(step), "ol"]].flatMap(([title, items, list]) =>
        items.length ? [element("h3", {}, title), element(list, {}, ...items)] : [],
      ),
    ];
  }

  function resultView(result, copier, target) {
    const doubts = (label, wanted) => result.open.filter(({ decisive }) => decisive === wanted).map(({ text, nearest }) => note(label, `${text} Nearest ruling: `, cite(nearest)));
    const kind = (id) => table.checklist.kinds.find((each) => each.id === id).title + result.decided_by.filter((each) => each.kind === id).map((each) => `, from the words “${each.words}”`).join("");
    return [
      element("h2", {}, `${copier.fullName} copies ${target.fullName}`),
      element("p", { className: "source" }, `Kind: ${result.kinds.map(kind).join("; ")}`),
      ...doubts("Open: the guide does not settle this copy.", true),
      ...result.differences.map(({ words: said, says }) => note("Card differs.", `${copier.fullName} says “${said}”. ${says}`)),
      ...result.notes.map((text) => note("Note.", text)),
      ...(result.die ? dieView(result) : []),
      ...doubts("Open, though the die is the same.", false),
    ];
  }

  function update() {
    const fields = new FormData(form);
    JudgeSite.store(`copy ${game}`, [...fields]);
    const [copier, target] = [form.elements.copier, form.elements.target].map(chosen);
    delete outcome.dataset.status;
    if (!copier || !target) return outcome.replaceChildren();
    try {
      const [level, copierLevel] = ["level", "copierLevel"].map((name) => Number(fields.get(name)));
      const result = workOut({ copier, target, level, copierLevel, given: fields.getAll("kind"), blanked: fields.get("blanked") });
      form.querySelector("details").open ||= !result.kinds.length || fields.has("kind") || Boolean(fields.get("blanked"));
      if (!result.kinds.length) throw new RangeError(`${copier.kindWanted || `The text of ${copier.fullName} does not say that it copies.`} Choose the kind above.`);
      outcome.replaceChildren(...resultView(result, copier, target));
      outcome.dataset.status = result.status;
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      outcome.replaceChildren(note("", error.message));
      outcome.dataset.status = "error";
    }
  }

  for (const [name, value] of JudgeSite.stored(`copy ${game}`, [])) {
    if (name === "kind") [...form.elements.kind].forEach((box) => (box.checked ||= box.value === value));
    else if (form.elements[name].matches("select") || !form.elements[name].value) form.elements[name].value = value;
  }
  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  for (const field of [form.elements.copier, form.elements.target]) field.addEventListener("focus", () => [field.select(), field.value || update()]);
  update();
});
