// House rulings noted on this phone. They are kept as the list that `judge import` reads, where an edit or a
// removal is a further item with the same id.
const JudgeNotes = (() => {
  const { element, stored, store } = JudgeSite;
  const TAG = "Not yet shared";
  const FILE = "house-rulings.json";
  // By game, the table `house` of judge/publish/site/tables.py.
  const tables = {};
  const pathOf = (id) => id.slice(id.indexOf("/") + 1);
  const localDay = (moment) => new Date(moment - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

  /** A note that was removed before any file had it leaves no trace. */
  function all() {
    const [notes, filed] = [stored("notes", []), stored("notes filed", "")];
    const isFiled = (id) => notes.some((note) => note.id === id && note.time <= filed);
    const withdrawn = notes.filter(({ id, removed }) => removed && !isFiled(id)).map(({ id }) => id);
    return notes.filter(({ id }) => !withdrawn.includes(id));
  }

  /** The latest item of each note, which may be its removal. */
  function latest(game) {
    const byId = new Map(all().map((note) => [note.id, note]));
    return [...byId.values()].filter((note) => note.game === game);
  }

  /** The site's own copy stands in for a note once it has arrived there. */
  const unshared = (game) =>
    latest(game).filter(({ id, time, removed }) => !removed && stored("notes shared", {})[id] !== time);

  /** Gives whether the browser kept it. */
  function record(note) {
    const id = note.id ?? [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("-");
    const now = new Date();
    navigator.storage?.persist?.().catch(() => {});
    return store("notes", [...all(), { ...note, id, time: now.toISOString(), date: localDay(now) }]);
  }

  /** Whether its ruling stands on the site, or undefined if the site has not received this very revision. */
  function standing({ game, time, title = "", text = "" }) {
    // As `_receipt` in tables.py.
    const letters = [...(time.slice(0, 23) + title + text)];
    const receipt = letters.reduce((total, letter) => (total * 257 + letter.codePointAt(0)) % (2 ** 44 - 17), 0);
    return tables[game]?.received[receipt];
  }

  /** Loads the table. What has arrived is judged afresh, so a note that the site loses comes back. */
  async function learn(game) {
    tables[game] = await JudgeSite.table(game, "house");
    const shared = stored("notes shared", {});
    for (const note of latest(game)) shared[note.id] = standing(note) === undefined ? undefined : note.time;
    if (all().length) store("notes shared", shared);
  }

  /** The mark of a rule's edition. A note adds it to the id, and is followed by it to a new number. */
  const pinOf = (game, id) =>
    Object.entries(tables[game]?.pins ?? {}).find(([, paths]) => paths.includes(pathOf(id)))?.[0] ?? "";

  /** The id that the note's subject has now. That of a rule is not known without the table. */
  function subjectOf({ game, about: [id] }) {
    if (!id?.includes("@")) return id;
    return tables[game] && `${game}/${tables[game].moves[pathOf(id)] ?? pathOf(id).split("@")[0]}`;
  }

  /** Whether a note that names no edition stands at a number that another rule has had. */
  const isInDoubt = ({ game, about: [id] }) =>
    id && pinOf(game, id) && Object.keys(tables[game].moves).some((old) => old.startsWith(`${pathOf(id)}@`));

  const notesOn = (ids, notes) =>
    notes.filter((note) => [subjectOf(note), ...note.about.slice(1)].some((id) => ids.includes(id)));

  function saveFile() {
    const text = JSON.stringify({ judge_rulings: 1, rulings: all() }, null, 1);
    element("a", { href: URL.createObjectURL(new Blob([text], { type: "application/json" })), download: FILE }).click();
    store("notes", all());
    store("notes filed", new Date().toISOString());
  }

  /** Takes in a file that `saveFile` wrote, in another browser. Gives whether it was one. */
  function loadFile(text) {
    const { judge_rulings: format, rulings } = JSON.parse(text);
    const isNote = ({ id, game, time, title, text, about, removed }) =>
      [id, game, time, ...(removed ? [] : [title, text, ...about])].every((value) => typeof value === "string");
    if (format !== 1 || !rulings.every(isNote)) return false;
    const distinct = new Map([...rulings, ...all()].map((note) => [`${note.id} ${note.time}`, note]));
    const notes = [...distinct.values()].sort((a, b) => a.time.localeCompare(b.time));
    // They have been in a file, so a later removal must be in the next one.
    const filed = [stored("notes filed", ""), ...rulings.map(({ time }) => time)].sort().at(-1);
    return store("notes", notes) && store("notes filed", filed);
  }

  /** Whether a note has most of a question's words, or the question has the note's whole title. */
  function isNear(question, { title, text }, stemsOf) {
    const [asked, named, whole] = [question, title, `${title} ${text}`].map(stemsOf);
    const hasTitle = named.length > 0 && named.every((stem) => asked.includes(stem));
    return hasTitle || asked.filter((stem) => whole.includes(stem)).length > asked.length / 2;
  }

  /** `found` with the notes that have the typed words, and each entry followed by the notes on it. */
  async function among(found, text, game) {
    const notes = unshared(game);
    if (!notes.length) return found;
    const stemsOf = await JudgeFilter.stemReader(game);
    const href = JudgeSite.pageAddress(`${game}/house-rulings`);
    const row = ({ id, time, title, text }) =>
      ({ id: `${id} ${time}`, href, name: title, kind: "house ruling", tag: TAG, snippet: text.slice(0, 200) });
    const candidates = JudgeSearch.fold(text)[2] ? notes : [];
    const worded = candidates.filter((note) => JudgeFilter.hasWords(`${note.title} ${note.text}`, text, stemsOf));
    const matched = [...worded, ...candidates.filter((note) => isNear(text, note, stemsOf))].map(row);
    const withNotes = (entry) => [entry, ...notesOn([entry.id], notes).map(row)];
    const [first, ...rest] = [...found.results.slice(0, 5).flatMap(withNotes), ...found.results.slice(5)];
    const isSure = ["found", "answered"].includes(found.status) && !found.guess;
    const rows = (isSure ? [first, ...matched, ...rest] : [...matched, first, ...rest]).filter(Boolean);
    const results = [...new Map(rows.map((entry) => [entry.id, entry])).values()];
    if (first || !matched.length) return { ...found, results };
    // A note that only shares some words may not decide the question.
    return worded.length ? { status: "found", results } : { ...found, status: "related", results };
  }

  return {
    TAG, FILE, all, latest, unshared, standing, learn, pinOf, subjectOf, isInDoubt, notesOn, record, saveFile, loadFile,
    localDay, among,
  };
})();
