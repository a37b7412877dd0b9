// Stored questions and their answers, and an entry's text as it stands in a row of results or in a chat.
const JudgeAnswers = (() => {
  const { element, paragraph, tableOf } = JudgeSite;
  const PREFACE = "These passages were found for it by their words, and may not decide it. Each has its source.";

  /** Gives the engine the stored questions of these entries, and gives those. */
  async function load(game, ids) {
    const [engine, ...tables] = await Promise.all([JudgeSite.engine(game), ...ids.map((id) => tableOf(id, "answers"))]);
    tables.forEach(engine.addAnswers);
    return ids.map((id) => (engine.entries.get(id).stored ??= []));
  }

  /** What `engine.find` gives once it has the answers that it needs, or without them if they do not load. */
  async function find(engine, text, game) {
    const found = engine.find(text);
    const lacking = (found.compared ?? []).filter(({ stored }) => !stored).map(({ id }) => id);
    return lacking.length ? load(game, lacking).then(() => engine.find(text), () => found) : found;
  }

  /** A stored question's own answer, where it has one. */
  const shortAnswer = ({ answer, label }) =>
    label ? [paragraph("short-answer", answer, " ", element("small", {}, `(${label})`))] : [];

  function excerptWithout(unwanted, html) {
    const excerpt = JudgeSite.excerpt(html);
    for (const part of excerpt.querySelectorAll(unwanted)) part.remove();
    return excerpt;
  }

  /** What the command prints for a whole result: any matched question, its answer, the rule and its warnings. */
  function quote(html, matched) {
    const excerpt = excerptWithout(".subrule, .unshared", html);
    // It is to stand inside a link.
    for (const link of excerpt.querySelectorAll("a")) link.replaceWith(...link.childNodes);
    for (const text of excerpt.querySelectorAll(".text")) text.classList.add("quote");
    // An answer may rest on a wording that is otherwise folded away.
    const isCited = (wording) => matched?.sources.includes(wording.dataset.source);
    const cited = [...excerpt.querySelectorAll(".wording")].filter(isCited);
    for (const folded of excerpt.querySelectorAll("details, .aside")) folded.remove();
    const wordings = cited.length ? cited : excerpt.querySelectorAll(".wording");
    const parts = [...wordings, ...excerpt.querySelectorAll(".note:not(.wording *)")];
    if (!matched) return parts;
    const asked = paragraph("matched", element("small", {}, "Stored question"), " ", matched.question);
    return [asked, ...shortAnswer(matched), ...parts];
  }

  /** Older wordings and diffs are left out: as plain text they would read as if they held. */
  function plain(html) {
    const excerpt = excerptWithout("details, .aside, .controls", html);
    for (const symbol of excerpt.querySelectorAll("[role=img]")) {
      symbol.replaceWith(`(${symbol.getAttribute("aria-label")})`);
    }
    for (const item of excerpt.querySelectorAll("li > p:first-child")) {
      const list = item.closest("ol, ul");
      item.prepend(list.start ? `${list.start + [...list.children].indexOf(item.parentElement)}. ` : "- ");
    }
    const lines = [...excerpt.querySelectorAll("h2, h3, p, .subrule > a")].map((line) => line.textContent.trim());
    return lines.filter(Boolean).join("\n").replace(/ +/g, " ");
  }

  /** Gives whether it reached the clipboard. Plain http has none, so there it is shown to copy by hand. */
  async function copy(question, entries) {
    const excerpts = await JudgeSite.excerpts(entries.filter(({ href }) => !href).map(({ id }) => id));
    const passages = entries.map(({ id, name, said = [] }, place) => {
      const lines = [excerpts[id] ? plain(excerpts[id]) : name, ...said.map((line) => line.join(" "))];
      return `[${place + 1}] ${lines.join("\n")}`;
    });
    const value = [question, PREFACE, ...passages].join("\n\n");
    if (await navigator.clipboard?.writeText(value).then(() => true, () => false)) return true;
    const field = element("textarea", { value, rows: 12, readOnly: true });
    const label = element("label", { className: "to-copy" }, "Copy this text", field);
    JudgeSheet.open("Text to copy", [label, JudgeSheet.actions()]);
    field.select();
    return false;
  }

  return { load, find, quote, shortAnswer, copy };
})();
