// House rulings noted on this phone. They are kept as the list that `judge import` reads, where an edit or a
// removal is a further item with the same id.
const JudgeNotes = (() => {
  const { element, stored, store } = JudgeSite;
  const { words, fold, remembering, stemmer } = JudgeSearch;
  const TAG = "Not yet shared";
  const FILE = "house-rulings.json";
  const all = () => stored("notes", []);
  // By game, the table of judge/publish/site/notes.py.
  const tables = {};
  const PATIENCE_MS = 1000;
  const loads = {};
  let stemsOf;

  function current(game) {
    const latest = new Map(all().map((note) => [note.id, note]));
    return [...latest.values()].filter((note) => note.game === game && !note.removed);
  }

  /** The site's own copy stands in for a note once it has arrived there. */
  function unshared(game) {
    const shared = stored("notes shared", {});
    return current(game).filter(({ id, time }) => shared[id] !== time);
  }

  /** Gives whether the browser kept it. */
  function record(note) {
    const id = note.id ?? [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("-");
    const kept = store("notes", [...all(), { ...note, id, time: new Date().toISOString() }]);
    if (kept) navigator.storage?.persist?.().catch(() => {});
    return kept;
  }

  /** Whether its ruling stands on the site, or undefined if the site has not received this very revision. */
  function standing({ game, time, title = "", text = "" }) {
    const receipt = [...(time.slice(0, 23) + title + text)].reduce((total, letter) => (total * 257 + letter.codePointAt(0)) % (2 ** 44 - 17), 0);
    return tables[game]?.received[receipt];
  }

  /** Loads the table. What has arrived is judged afresh, so a note that the site loses comes back. */
  async function learn(game) {
    const table = await JudgeSite.table(game, "house");
    if (tables[game] || !table.received) return;
    tables[game] = table;
    const shared = stored("notes shared", {});
    for (const note of current(game)) shared[note.id] = standing(note) === undefined ? undefined : note.time;
    if (all().length) store("notes shared", shared);
  }

  const pathOf = (id) => id.slice(id.indexOf("/") + 1);
  const timesMoved = (game, id) => Object.keys(tables[game]?.moves ?? {}).filter((old) => old.startsWith(`${pathOf(id)}@`)).length;

  /** A card's errata, or an erratum's cards. */
  function partners(game, id) {
    const [errata, path] = [tables[game]?.errata ?? {}, pathOf(id)];
    const paths = path.startsWith("card/") ? Object.keys(errata).filter((each) => errata[each].includes(path)) : errata[path];
    return (paths ?? []).map((each) => `${game}/${each}`);
  }

  /** A new note on an entry. A rule goes with its edition's date, by which it is followed to a new number. */
  function on(id) {
    const [game] = id.split("/");
    const [pin = ""] = Object.entries(tables[game]?.pins ?? {}).find(([, paths]) => paths.includes(pathOf(id))) ?? [];
    return { game, about: [id + pin, ...partners(game, id)], timesMoved: timesMoved(game, id) };
  }

  /** The id that the note's subject has now. That of a rule is not known without the table. */
  function subjectOf({ game, about: [id] }) {
    if (!id?.includes("@")) return id;
    return tables[game] && `${game}/${tables[game].moves[pathOf(id)] ?? pathOf(id).split("@")[0]}`;
  }

  /** Whether a note that names no edition stands at a number that another rule has had. */
  const isInDoubt = (note) => note.about.length > 0 && timesMoved(note.game, note.about[0]) > (note.timesMoved ?? 0);

  function notesOn(id, notes) {
    const subjects = notes.length ? [id, ...partners(notes[0].game, id)] : [];
    return notes.filter((note) => subjects.includes(subjectOf(note)));
  }

  /** A note that was removed before any file had it is left out. */
  function forFile() {
    const filed = stored("notes filed", "");
    const firstTime = (id) => all().find((note) => note.id === id).time;
    const withdrawn = all().filter(({ id, removed }) => removed && firstTime(id) > filed).map(({ id }) => id);
    return all().filter(({ id }) => !withdrawn.includes(id));
  }

  function saveFile() {
    const rulings = forFile().map(({ subject, timesMoved, ...note }) => note);
    const file = new Blob([JSON.stringify({ judge_rulings: 1, rulings }, null, 1)], { type: "application/json" });
    element("a", { href: URL.createObjectURL(file), download: FILE }).click();
    store("notes", forFile());
    store("notes filed", new Date().toISOString());
  }

  /** The stems that tell what a text is about, by the tables that `ask` uses. */
  function stemReader(english) {
    const [stem, idle] = [stemmer(english), new Set([...english.stop, ...english.asking])];
    return remembering((text) => new Set(words(text).filter((word) => !idle.has(word)).map(stem)));
  }

  /** Whether a question and a note share most of the words of either, or the whole title. */
  function isNear(asked, { title, text }) {
    const [named, whole] = [stemsOf(title), stemsOf(`${title} ${text}`)];
    const shared = [...asked].filter((stem) => whole.has(stem));
    const hasTitle = named.size > 1 && [...named].every((stem) => asked.has(stem));
    return hasTitle || shared.length > asked.size / 2 || (shared.length > 2 && shared.length > whole.size * 0.6);
  }

  /** `found` with the notes that have the typed words, and each entry followed by the notes on it. */
  async function among(found, text, game) {
    if (!current(game).length) return found;
    // A weak signal must not hold up the search.
    await (loads[game] ??= Promise.race([learn(game).catch(() => {}), new Promise((resume) => setTimeout(resume, PATIENCE_MS))]));
    const notes = unshared(game);
    if (!notes.length) return found;
    stemsOf ??= stemReader((await JudgeSite.table(game, "index")).asking.english);
    const href = JudgeSite.pageAddress(`${game}/house-rulings`);
    const row = (note) => ({ id: note.id, href, name: note.title, kind: "house ruling", tag: TAG, snippet: note.text.slice(0, 200) });
    const [typed, said] = [words(text), (note) => ` ${words(`${note.title} ${note.text}`).join(" ")}`];
    const isAsked = (note) => fold(note.title).length > 3 && fold(text).includes(fold(note.title));
    const worded = notes.filter((note) => fold(text)[2] && (isAsked(note) || typed.every((word) => said(note).includes(` ${word}`))));
    const asked = stemsOf(text);
    const matched = [...worded, ...notes.filter((note) => fold(text)[2] && isNear(asked, note))].map(row);
    const [first, ...rest] = found.results.flatMap((entry, place) => [entry, ...(place < 5 ? notesOn(entry.id, notes).map(row) : [])]);
    const isSure = ["found", "answered"].includes(found.status) && !found.guess;
    const rows = (isSure ? [first, ...matched, ...rest] : [...matched, first, ...rest]).filter(Boolean);
    const results = [...new Map(rows.map((entry) => [entry.id, entry])).values()];
    if (first || !matched.length) return { ...found, results };
    // A note that only shares some words may not decide the question.
    return worded.length ? { status: "found", guess: false, results } : { ...found, status: "related", results };
  }

  return { TAG, FILE, current, unshared, standing, learn, on, subjectOf, isInDoubt, notesOn, record, forFile, saveFile, among };
})();
