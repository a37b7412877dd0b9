// The quiz: a round of questions, each shown with its answer and its rule, and then marked known or missed.
JudgeSite.onShow(async (node) => {
  const quiz = node.querySelector(".quiz[hidden]");
  if (!quiz) return;
  quiz.hidden = false;
  const { element, button, paragraph, stored, store, counted } = JudgeSite;
  const { game } = JudgeSite.gameOf(quiz);
  const [choice, progress, outcome] = quiz.querySelectorAll("select, [role=status], .outcome");
  const ROUND = 10;
  // A missed question is asked again after this many others.
  const RETURNS_AFTER = 3;
  const notLoaded = () => outcome.replaceChildren(paragraph("note", JudgeSite.NOT_LOADED));
  const table = await JudgeSite.table(game, "quiz").catch(notLoaded);
  if (!table) return;
  const keyOf = ({ id, question }) => `${id} ${question}`;
  const missed = () => stored("quiz missed", []);
  const shuffled = (items) =>
    items.map((item) => [Math.random(), item]).sort(([a], [b]) => a - b).map(([, item]) => item);
  const prompt = (text) => element("p", { className: "question", tabIndex: -1 }, text);
  let round;

  /** Each option has its `subjects`: the ids of cards, or else the paths of the entries to ask about. */
  function offerSubjects(about) {
    const teams = stored(`team cards ${game}`, {});
    const groups = { Teams: teams, Event: table.event, Topics: table.topics, Keywords: table.keywords };
    choice.replaceChildren(element("option", { value: "", subjects: table.entries }, "Everything"));
    for (const [label, lists] of Object.entries(groups)) {
      const option = (name) => element("option", { value: `${label}: ${name}`, subjects: lists[name] }, name);
      const options = Object.keys(lists).sort().map(option);
      if (options.length) choice.append(element("optgroup", { label }, ...options));
    }
    for (const option of choice.options) if (option.value === about) option.selected = true;
  }

  /** Missed questions come first. The others take turns, so that no entry is asked twice before all are. */
  async function deal({ value, subjects }) {
    const onCards = /^(Teams|Event)/.test(value) && (await JudgeSite.table(game, "quiz-cards"));
    const paths = onCards ? subjects.flatMap((id) => onCards[id.slice(game.length + 1)] ?? []) : subjects;
    const [again, all] = [missed(), shuffled(paths.map((path) => `${game}/${path}`))];
    const wasMissed = (id) => again.some((key) => key.startsWith(`${id} `));
    const ids = [...new Set([...all.filter(wasMissed), ...all])].slice(0, ROUND);
    const piles = await JudgeAnswers.load(game, ids);
    const turns = ids.flatMap((id, place) => shuffled(piles[place]).map((each, turn) => ({ id, ...each, turn })));
    const turnOf = (question) => (again.includes(keyOf(question)) ? -1 : question.turn);
    return turns.sort((a, b) => turnOf(a) - turnOf(b)).slice(0, ROUND);
  }

  async function start() {
    const about = choice.value;
    outcome.replaceChildren();
    const dealt = await deal(choice.selectedOptions[0]).catch(notLoaded);
    if (!dealt || about !== choice.value) return;
    store("quiz about", about);
    round = { about, waiting: dealt, size: dealt.length, misses: [], isRevealed: false };
    ask();
  }

  function ask() {
    JudgePosition.keep("quiz", round);
    const [question] = round.waiting;
    if (!question) return finish(round);
    const remark = missed().includes(keyOf(question)) ? " · missed before" : "";
    progress.textContent = `${round.size - round.waiting.length} of ${round.size} known${remark}`;
    const asked = prompt(question.question);
    outcome.replaceChildren(asked, paragraph("pair", button("Show the answer", () => reveal(asked, question), "")));
    if (round.isRevealed) reveal(asked, question);
  }

  async function reveal(asked, question) {
    const excerpts = await JudgeSite.excerpts([question.id]).catch(notLoaded);
    if (!asked.isConnected) return;
    JudgePosition.keep("quiz", Object.assign(round, { isRevealed: true }));
    const shown = element("div", { className: "answer", tabIndex: -1 }, ...JudgeAnswers.shortAnswer(question));
    shown.append(JudgeSite.excerpt(excerpts[question.id]));
    const marks = paragraph("pair", button("Missed", () => mark(false)), button("Known", () => mark(true), ""));
    outcome.replaceChildren(asked, shown, marks);
    shown.focus({ preventScroll: true });
  }

  /** One that was missed in this round stays on the list, until a later round finds it known. */
  function mark(isKnown) {
    const question = round.waiting.shift();
    const key = keyOf(question);
    if (!isKnown) {
      round.misses = [...new Set([...round.misses, key])];
      round.waiting.splice(RETURNS_AFTER, 0, question);
    }
    const others = missed().filter((each) => each !== key);
    store("quiz missed", round.misses.includes(key) ? [...others, key] : others);
    round.isRevealed = false;
    ask();
    outcome.firstElementChild.focus();
  }

  function finish({ size, misses }) {
    progress.textContent = size ? "Round finished" : "";
    if (!size) return outcome.replaceChildren(prompt("No question is held on that."));
    const score = `You knew ${size - misses.length} of ${counted(size, "question")} at the first try.`;
    outcome.replaceChildren(prompt(score), paragraph("pair", button("Another round", start, "")));
  }

  // In a single file, a team may be checked between two visits to this page.
  JudgeSite.onShow((shown) => shown.contains(quiz) && offerSubjects(stored("quiz about")));
  choice.addEventListener("change", start);
  round = JudgePosition.kept("quiz");
  if (round?.waiting.length && round.about === choice.value) ask();
  else start();
});
