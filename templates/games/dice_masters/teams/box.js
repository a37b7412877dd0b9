// The team box: one team or the two of a table, typed in or picked from an event's players, and kept on this phone.
JudgeSite.onShow((page) => {
  const form = page.querySelector("form.team:not([data-ready])");
  if (!form) return;
  form.dataset.ready = "";
  const { element } = JudgeSite;
  const { game } = JudgeSite.gameOf(form);
  const parts = ["[role=status]", ".outcome", ".lists", ".signed-up"];
  const [verdict, outcome, aboveVerdict, belowVerdict] = parts.map((part) => page.querySelector(part));
  const { format, team: firstList, second: secondButton, clear: clearButton } = form.elements;
  const note = (text) => element("p", { className: "note" }, text);
  const pickers = [form.elements.player, form.elements.opponent].filter(Boolean);
  const prompt = firstList.previousElementSibling.textContent;
  const secondList = Object.assign(firstList.cloneNode(), { name: "other", value: "" });
  const secondBox = element("label", {}, element("span", {}), secondList);
  const lists = [firstList, secondList];
  // Each team of the event, by its label.
  let signedUp = new Map();
  let tools, timer, refusal;
  let turn = 0;

  async function load() {
    const loading = [JudgeSite.table(game, "team"), pickers.length ? JudgeSite.table(game, "players") : []];
    const [table, players] = await Promise.all(loading);
    if (tools) return;
    tools = { game, table, checker: JudgeTeamChecker(table) };
    signedUp = new Map(players.map((team) => [team.label, team]));
    const labels = [...signedUp.keys()].sort(new Intl.Collator("en", { numeric: true }).compare);
    for (const [n, picker] of pickers.entries()) {
      picker.append(...labels.map((label) => element("option", { value: label }, label)));
      if (!signedUp.has(picked[n])) picked[n] = "";
      else if (!edited[n]) pick(n, picked[n]);
    }
    layOut(secondBox.isConnected);
  }

  function layOut(withSecond) {
    if (!withSecond) [secondList.value, picked[1]] = ["", ""];
    const titles = withSecond ? ["First team", "Second team"] : [picked[0] ? "The team" : prompt];
    for (const [n, { parentElement: box }] of lists.entries()) {
      const place = picked[n] ? belowVerdict : aboveVerdict;
      box.firstElementChild.textContent = titles[n] ?? "";
      // Moving a box would take the keyboard from it.
      if (n && !withSecond) box.remove();
      else if (box.parentElement !== place) place[n ? "append" : "prepend"](box);
    }
    secondButton.textContent = withSecond ? "Remove the second team" : "Add a second team";
  }

  function pick(n, label) {
    [picked[n], edited[n], lists[n].value] = [label, false, signedUp.get(label)?.text ?? ""];
    // Nobody plays against themselves.
    if (label && signedUp.get(picked[1 - n])?.player === signedUp.get(label).player) {
      [picked[1 - n], lists[1 - n].value] = ["", ""];
      refusal = `${signedUp.get(label).player} cannot be on both sides, so the other was cleared.`;
    }
    layOut(n ? Boolean(label) : secondBox.isConnected);
  }

  /** The picked player's team. While an edited list has the same cards, the sign-up's doubts still hold. */
  function pickedTeam(n, chosen) {
    const own = signedUp.get(picked[n]);
    if (!own || (own.error && edited[n])) return null;
    const all = [...signedUp.values()].filter(({ player }) => player === own.player);
    const withText = (text) => all.map((each) => (each === own ? { ...own, text } : each));
    const checked = (text) => tools.checker.checkPlayer(withText(text), chosen)[all.indexOf(own)];
    const [sent, now] = [own.text, lists[n].value].map(checked);
    const cardsOf = ({ cards }) => cards.map(({ dice, label, basic }) => `${basic || dice} ${label}`).sort().join();
    return cardsOf(now) === cardsOf(sent) ? now : null;
  }

  /** As `judge team` for one list, and as `judge match` for two. */
  function sidesOf(filled) {
    const { checker } = tools;
    const chosen = checker.formatWithId(format.value);
    return filled.flatMap((n) => {
      const own = pickedTeam(n, chosen);
      if (pickers[n]) pickers[n].value = own ? picked[n] : "";
      if (own) return { player: picked[n], team: own, guessed: signedUp.get(picked[n]).guessed };
      const teams = checker.checkText(lists[n].value, chosen);
      const places = (k) => [filled.length > 1 && `Player ${n + 1}`, teams.length > 1 && `Team ${k + 1}`];
      return teams.map((team, k) => ({ player: team.name || places(k).filter(Boolean).join(", "), team }));
    });
  }

  /** No verdict stands beside a list that has changed since. */
  function forget() {
    clearTimeout(timer);
    delete verdict.dataset.status;
    verdict.replaceChildren();
    outcome.replaceChildren();
    for (const [n, picker] of pickers.entries()) if (!picked[n]) picker.value = "";
    const state = { lists: lists.map(({ value }) => value), picked, edited, format: format.value };
    JudgeSite.store(`teams ${game}`, { ...state, event: form.dataset.format });
    return ++turn;
  }

  async function check() {
    const own = forget();
    const complain = (where, text) => own === turn && where.replaceChildren(note(text));
    if (!tools && (await load().catch(() => "failed"))) return complain(verdict, JudgeSite.NOT_LOADED);
    const filled = [0, 1].filter((n) => picked[n] || lists[n].value.trim());
    if (own !== turn || !filled.length) return;
    let sides;
    try {
      sides = sidesOf(filled);
    } catch (error) {
      if (!(error instanceof tools.checker.Refusal)) throw error;
      verdict.dataset.status = "error";
      return complain(verdict, error.message);
    }
    verdict.replaceChildren(refusal ? note(refusal) : "", ...JudgeVerdictView(sides));
    refusal = "";
    verdict.dataset.status = tools.checker.worstStatus(sides.map(({ team }) => team));
    const read = sides.filter(({ team }) => !team.error);
    if (!read.length) return;
    offerToQuiz(read);
    const shown = await JudgeBriefingView(tools, read).catch(() => null);
    if (!shown) complain(outcome, JudgeSite.NOT_LOADED);
    else if (own === turn) outcome.replaceChildren(...shown);
  }

  function offerToQuiz(sides) {
    const cards = sides.flatMap(({ team }) => team.cards.filter(({ name }) => name));
    const paths = cards.flatMap(({ printings, erratum }) => [...printings.map(({ path }) => path), erratum]);
    const ids = paths.filter(Boolean).map((path) => `${game}/${path}`);
    JudgeSite.store(`team cards ${game}`, { "The teams last checked": ids });
  }

  const kept = JudgeSite.stored(`teams ${game}`, { lists: ["", ""], picked: ["", ""] });
  const { picked, edited = [] } = kept;
  lists.forEach((list, n) => (list.value ||= kept.lists[n]));
  // A site that was rendered for another format starts in that one.
  const isOffered = [...format.options].some(({ value }) => value === kept.format);
  if (kept.event === form.dataset.format && isOffered) format.value = kept.format;
  layOut(Boolean(secondList.value || picked[1]));

  form.addEventListener("input", ({ target }) => {
    const n = lists.indexOf(target);
    if (n >= 0) [edited[n], picked[n]] = [true, target.value.trim() && picked[n]];
    if (pickers.includes(target)) pick(pickers.indexOf(target), target.value);
    forget();
    timer = setTimeout(check, lists.includes(target) ? 300 : 0);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    check();
  });
  secondButton.addEventListener("click", () => {
    layOut(!secondBox.isConnected);
    secondList.focus();
    check();
  });
  clearButton.addEventListener("click", () => {
    [firstList.value, picked[0], format.value] = ["", "", form.dataset.format ?? ""];
    layOut(false);
    check();
  });

  /** The search box finds a player at `#player-N`, which is their place in the event. */
  async function followAddress() {
    const place = /[#:]player-(\d+)$/.exec(location.hash)?.[1];
    // A reload, or Back, must not pick them again.
    if (!place || (await load().catch(() => "failed")) || JudgePosition.kept("playerShown")) return;
    JudgePosition.keep("playerShown", true);
    layOut(false);
    pick(0, [...signedUp.keys()][place] ?? "");
    check();
  }
  addEventListener("popstate", followAddress);
  check().then(followAddress);
});
