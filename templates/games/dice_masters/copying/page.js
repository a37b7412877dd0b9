// The copying page: two cards and their levels, which this phone keeps, and the die that results.
JudgeSite.onShow(async (page) => {
  const form = page.querySelector("form.copy:not([data-ready])");
  if (!form) return;
  form.dataset.ready = "";
  const { element, button, paragraph } = JudgeSite;
  const { fold, words } = JudgeSearch;
  const { game } = JudgeSite.gameOf(form);
  const outcome = page.querySelector(".outcome");
  const MOST_CHOICES = 8;
  const tag = (name, ...children) => element(name, {}, ...children);
  const note = (label, ...text) => paragraph("note", tag("b", label), " ", ...text);
  const loading = [JudgeSite.table(game, "copying"), JudgeSite.engine(game), JudgeSite.addCards(game)];
  const [table, engine] = await Promise.all(loading).catch(() => []);
  if (!table) return outcome.replaceChildren(note("", JudgeSite.NOT_LOADED));
  const { cards, workOut, describe } = JudgeCopying(table);
  const labelOf = ({ code, fullName }) => (code === fullName ? code : `${fullName} (${code})`);
  const byLabel = new Map(cards.flatMap((card) => [[fold(labelOf(card)), card], [fold(card.code), card]]));
  const spelled = (text) => text.replace(/\[[^[\]]*\]/g, (symbol) => table.symbols[symbol] ?? symbol);
  const cite = (id) => element("a", { href: JudgeSite.address(id) }, table.rulings[id]);

  /** What the search box finds, then the names that have the typed words. Copiers come first in their field. */
  function matching({ name, value }) {
    const copies = (card) => Boolean(name === "copier" && card.says?.asks);
    if (!fold(value)) return cards.filter(copies);
    const found = engine.lookUp(value).results.filter(({ kind }) => kind === "card");
    const hasWords = (card) => words(value).every((word) => (card.key ??= fold(card.fullName)).includes(word));
    const all = new Set([...found.flatMap(({ code }) => byLabel.get(fold(code)) ?? []), ...cards.filter(hasWords)]);
    return [...all].sort((a, b) => copies(b) - copies(a));
  }

  function choose(field, label) {
    field.value = label;
    update();
  }

  /** The card in a field. Until it names one, the cards that it may mean are offered below it. */
  function chosen(field) {
    const card = byLabel.get(fold(field.value));
    const offered = !card && (field.value || field === document.activeElement) ? matching(field) : [];
    const more = field.value ? offered.splice(MOST_CHOICES).length : 0;
    const choices = offered.map(labelOf).map((label) => button(label, () => choose(field, label)));
    if (more) choices.push(paragraph("source", `${more} more: type more of the name.`));
    if (field.value && !card && !choices.length) choices.push(paragraph("source", "No card has that name."));
    form.querySelector(`[data-for=${field.name}]`).replaceChildren(...choices);
    return card;
  }

  function dieView({ before, die, steps }) {
    const heading = (text, scope) => element("th", { scope }, text);
    const cell = (text, isChanged) => tag("td", tag(isChanged ? "strong" : "span", text || "none"));
    const row = ([label, was, now]) => tag("tr", heading(label, "row"), cell(was), cell(now, now !== was));
    const shown = table.shown.map(([label, text]) => [label, describe(before, text), describe(die, text)]);
    const head = tag("tr", ...["What", "As printed", "As a copy"].map((title) => heading(title, "col")));
    const textsOf = (side) => ["abilities", "globals"].flatMap((part) =>
      side[part].map((text, n) => tag("li", n >= before[part].length && tag("b", "Copied: "), spelled(text))));
    const citing = (ids) => tag("small", ...ids.flatMap((id, n) => [n && "; ", cite(id)]));
    const listed = (title, list, items) => (items.length ? [tag("h3", title), tag(list, ...items)] : []);
    return [
      tag("table", tag("thead", head), tag("tbody", ...shown.filter(([, was, now]) => was || now).map(row))),
      ...listed("Text of the copy", "ul", textsOf(die)),
      ...listed("The copier’s own text", "ul", textsOf(before)),
      ...listed("Why", "ol", steps.map(({ text, cites }) => tag("li", `${text} `, citing(cites)))),
    ];
  }

  function resultView(result, copier, target) {
    const fromWords = (id) => (result.decided_by.length ? `, from the words “${copier.kinds[id]}”` : "");
    const kinds = table.checklist.kinds.filter(({ id }) => result.kinds.includes(id));
    const doubts = (label, wanted) => result.open
      .filter(({ decisive }) => decisive === wanted)
      .map(({ text, nearest }) => note(label, `${text} Nearest ruling: `, cite(nearest)));
    return [
      tag("h2", `${copier.fullName} copies ${target.fullName}`),
      paragraph("source", `Kind: ${kinds.map(({ id, title }) => title + fromWords(id)).join("; ")}`),
      ...doubts("Open: the guide does not settle this copy.", true),
      ...result.differences.map((each) => note("Card differs.", `The copier says “${each.words}”. ${each.says}`)),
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
      const [given, blanked] = [fields.getAll("kind"), fields.get("blanked")];
      const result = workOut({ copier, target, level, copierLevel, given, blanked });
      form.querySelector("details").open ||= !result.decided_by.length || Boolean(blanked);
      const unsaid = `The text of ${copier.fullName} does not say which kind of copy it makes.`;
      if (!result.kinds.length) throw new RangeError(`${unsaid} ${copier.says.why_no_kind ?? ""} Choose it above.`);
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
  form.addEventListener("focusin", ({ target: field }) => {
    if (field.type !== "text") return;
    field.select();
    if (!field.value) update();
  });
  update();
});
