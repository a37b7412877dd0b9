// Noting a ruling at the table: the form, and the notes as they show beside what they are about.
(() => {
  const { element, button, paragraph, stored, store, counted } = JudgeSite;
  // What is half typed is kept until it is saved or cancelled, whatever happens to the page.
  const keyOf = ({ id, game, about }) => id ?? `${game} ${about}`;
  const keepDraft = (note, draft) => store("note drafts", { ...stored("note drafts", {}), [keyOf(note)]: draft });
  const field = (label, tag, name, value = "", more = {}) =>
    element("label", {}, label, element(tag, { name, value, maxLength: 300, ...more }));

  function write(note) {
    const siteEvent = JudgeSite.gameOf().event;
    const defaults = { ...stored("notes by", {}), ...(siteEvent && { event: siteEvent }) };
    const { title, text, author, event } = { ...defaults, ...note, ...stored("note drafts", {})[keyOf(note)] };
    const problem = element("p", { className: "note", role: "alert", hidden: true });
    const form = element(
      "form",
      { className: "note-form", oninput: () => keepDraft(note, Object.fromEntries(new FormData(form))) },
      element("h2", {}, note.id ? "Edit the ruling" : "Note a ruling"),
      note.subject && paragraph("details", `On ${note.subject}`),
      field("Title", "input", "title", title, { required: true }),
      field("Ruling", "textarea", "text", text, { required: true, rows: 4, maxLength: 50_000 }),
      paragraph("pair", field("Judge", "input", "author", author), field("Event", "input", "event", event)),
      problem,
      paragraph("actions", button("Cancel", () => close(note)), element("button", {}, "Save")),
    );
    form.addEventListener("submit", (submitted) => {
      submitted.preventDefault();
      Object.assign(problem, { textContent: save(note, form), hidden: false });
    });
    JudgeSheet.open("Note a ruling", [form], { note });
  }

  /** Gives the reason if it could not. */
  function save(note, form) {
    const given = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, value.trim()]));
    if (!JudgeSearch.fold(given.title)) return "The title needs a letter or a digit.";
    if (!given.text) return "Write the ruling itself.";
    const about = [...note.about];
    if (about[0] && !note.id) about[0] += JudgeNotes.pinOf(note.game, about[0]);
    const isKept = JudgeNotes.record({ ...note, ...given, about, text: given.text.replaceAll("\r\n", "\n") });
    if (!isKept) return "This browser would not keep the note. Copy its text elsewhere.";
    store("notes by", { author: given.author, event: given.event });
    close(note);
    return "";
  }

  function close(note) {
    keepDraft(note, undefined);
    JudgeSheet.close();
    refresh();
  }

  /** An app on the Home Screen of an iPhone does not see what Safari has stored, so notes move by their file. */
  function loadFile() {
    const picker = element("input", { type: "file", accept: ".json,application/json" });
    picker.onchange = async () => {
      if (await picker.files[0].text().then(JudgeNotes.loadFile).catch(() => false)) refresh();
      else alert(`That is not a ${JudgeNotes.FILE} from this site. Nothing was taken in.`);
    };
    picker.click();
  }

  function remove({ id, game, title }) {
    if (confirm(`Remove “${title}”?`)) JudgeNotes.record({ id, game, removed: true });
    refresh();
  }

  /** With `names`, which has the game's entries, it is shown with its subject. */
  function shown(note, names) {
    const day = note.date ?? JudgeNotes.localDay(new Date(note.time));
    const id = JudgeNotes.subjectOf(note);
    const hasMoved = id && id !== note.about[0].split("@")[0];
    const name = (hasMoved && names?.get(id)?.name) || note.subject;
    const doubt = `This may be about another rule: ${note.subject} has changed between editions`;
    const share = !names && element("a", { href: JudgeSite.pageAddress(`${note.game}/house-rulings`) }, "Share");
    return element(
      "div",
      { className: "brief house unshared" },
      paragraph("title", note.title, " ", element("span", { className: "tag" }, JudgeNotes.TAG)),
      names && name && paragraph("details", "On ", id ? element("a", { href: JudgeSite.address(id) }, name) : name),
      paragraph("text", note.text),
      hasMoved && paragraph("details", `Noted on ${note.subject} of an earlier edition.`),
      JudgeNotes.isInDoubt(note) && paragraph("note warning", `${doubt}, and the note names none.`),
      paragraph("source", ["House ruling, not official", note.author, note.event, day].filter(Boolean).join(" · ")),
      paragraph("controls", button("Edit", () => write(note)), button("Remove", () => remove(note)), share),
    );
  }

  /** The notes on one entry, and the way to add one. */
  function besideEntry(place, game, notes) {
    const { about: id, partners, name } = place.dataset;
    const about = [id, ...(partners?.split(" ") ?? [])];
    const add = name && button("Note a ruling", () => write({ game, about, subject: name }), "quiet-button add-note");
    place.replaceChildren(...JudgeNotes.notesOn(about, notes).map((note) => shown(note)), add || "");
  }

  async function allNotes(place, game) {
    const own = JudgeNotes.latest(game).filter(({ removed }) => !removed);
    // The address of a card or a numbered rule is in its game's tables.
    const engine = own.length && (await JudgeSite.engine(game).catch(() => {}));
    if (own.some(({ about }) => about[0]?.includes("/card/"))) await JudgeSite.addCards(game).catch(() => {});
    const shared = own.filter(JudgeNotes.standing).length;
    const removed = own.filter((note) => JudgeNotes.standing(note) === false).map(({ title }) => `“${title}”`);
    const isDue = JudgeNotes.latest(game).some((note) => JudgeNotes.standing(note) === undefined);
    const saving = JudgeNotes.all().length && button("Save as a file", JudgeNotes.saveFile, isDue ? "" : undefined);
    const adding = button("Note a ruling", () => write({ game, about: [] }));
    const command = element("code", {}, `judge import ${JudgeNotes.FILE}`);
    const howToShare = ["Send that file to the head judge, who takes it in with ", command];
    const parts = [
      ...JudgeNotes.unshared(game).reverse().map((note) => shown(note, engine?.entries ?? new Map())),
      paragraph("controls", saving, adding, button("Load a file", loadFile)),
      isDue && paragraph("details", ...howToShare, ". A note stays on this phone until the site has it."),
      shared && paragraph("details", `The site now has ${counted(shared, "note")} from this phone.`),
      removed.length && paragraph("details", `Received, and since removed: ${removed.join(", ")}.`),
    ];
    place.replaceChildren(...parts.filter(Boolean));
  }

  function decorate(node) {
    const places = node.querySelectorAll("[data-about]");
    const game = places[0]?.dataset.about.split("/")[0] ?? JudgeSite.gameOf().game;
    const show = () => {
      const notes = JudgeNotes.unshared(game);
      for (const place of places) besideEntry(place, game, notes);
      for (const list of node.querySelectorAll(".all-notes")) allNotes(list, game);
    };
    show();
    // Loaded with the page, since a note may be written after the signal has gone.
    if (JudgeNotes.all().length) JudgeNotes.learn(game).then(show, () => {});
    else if (node.querySelector("[data-name]")) JudgeNotes.learn(game).catch(() => {});
  }

  const refresh = () => decorate(JudgeSite.currentPage());
  JudgeSite.onShow(decorate);
  JudgePosition.onArrival(({ note }, isFirst) => isFirst && note && write(note));
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
})();
