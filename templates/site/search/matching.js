// Whether a stored question is the question asked: judge/ask/matching.py.
function questionMatcher({ table, method, weightOf, stemsOf }, read) {
  const { YES_OR_NO, TURNING, THIRD_PERSON } = method;
  const speaksOfAnother = ({ stems, words }) => stems.includes("opponent") || among(words, THIRD_PERSON).length > 0;

  function telling({ stems, form }) {
    const counted = stems.includes("2") || form === "amount" ? ["several"] : [];
    return less(distinct(stems), [...method.FILLERS, ...table.fillers, ...counted]);
  }

  function sameSubjects(asked, stored) {
    const titles = ({ cards }) => cards.map(({ title }) => fold(title));
    const sameKeywords = allIn(asked.subjects, stored.defined) && allIn(stored.subjects, asked.defined);
    return sameItems(titles(asked), titles(stored)) && sameKeywords && !stored.onlyName;
  }

  function sameForm({ form, stems }, stored) {
    const either = [form, stored.form];
    if (form !== stored.form) return either.includes("open") || allIn(either, ["choice", YES_OR_NO]);
    return form !== "amount" || allIn(stems.filter((_, at) => stems[at - 1] === "several"), stored.stems);
  }

  function boundOtherwise(own, other) {
    const following = (stem) => [own, other].map((list) => list[list.indexOf(stem) + 1]);
    return among(own, method.BINDING).map(following).some(([one, another]) => one && another && one !== another);
  }

  function turnedRound(asked, stored, own, other) {
    if (speaksOfAnother(asked) && !speaksOfAnother(stored) && stored.words.includes("i")) return true;
    const places = own.map((stem) => other.indexOf(stem));
    const isBetween = (place, at) => Math.max(...places.slice(0, at)) > place && place > Math.min(...places.slice(at));
    return places.some(isBetween);
  }

  function isTheSame(asked, stored, answer) {
    const [own, other] = [asked, stored].map(telling);
    const [shared, inOrder] = [among(own, other), among(other, own)];
    const implied = speaksOfAnother(asked) ? ["opponent"] : [];
    const [extra, unasked] = [less(own, other), less(other, [...own, ...implied])];
    const uncovered = asked.form === YES_OR_NO && stored.form === YES_OR_NO ? extra : less(extra, answer);
    const differing = [...uncovered, ...unasked];
    const asksOtherwise = shared.length === 1 && !sameItems([...asked.stems, ...implied], stored.stems);
    const isTurned = among(extra, TURNING).length || turnedRound(asked, stored, shared, inOrder);
    const differs =
      !(shared.length && sameSubjects(asked, stored) && sameForm(asked, stored)) ||
      among(uncovered, table.defined).length ||
      differing.some((stem) => isNumber(stem) || TURNING.includes(stem) || method.NARROWING.includes(stem)) ||
      method.OPPOSITES.some((pair) => allIn(pair, [...extra, ...unasked])) ||
      boundOtherwise(shared, inOrder) ||
      (stored.form === YES_OR_NO && (asksOtherwise || isTurned));
    const against = weightOf(differing) + method.IN_THE_ANSWER * weightOf(less(extra, uncovered));
    return !differs && weightOf(shared) / (weightOf(shared) + against) >= method.SAME;
  }

  /** The entries that are `compared`, and their stored question that `matched`. `named` is all that was asked for. */
  return ({ question, terms, rules, isOn }, named) => {
    const storedIn = (entry) => (entry.stored ?? []).map((each) => ({ entry, ...each }));
    if (named) {
      const matched = storedIn(named).find((each) => fold(each.question) === fold(`What does ${named.name} do?`));
      return { compared: [named], matched };
    }
    const isOnItsCards = (rule) => !rule.cards.length || question.cards.every((card) => isOn(rule, card));
    const isARule = ({ id }) => !table.no_rules.includes(fold(id.slice(id.indexOf("/"))));
    const compared = question.wantsCards ? [] : rules.slice(0, method.COMPARED).filter(isOnItsCards).filter(isARule);
    const likeness = remembering((text) => {
      const own = distinct(stemsOf(text));
      return rounded(weightOf(among(terms, own)) / Math.sqrt(weightOf(terms) * weightOf(own))) || 0;
    });
    const closest = compared.flatMap(storedIn).sort((a, b) => likeness(b.question) - likeness(a.question));
    const isAsked = (each) => isTheSame(question, read(each.question), stemsOf(`${each.entry.name} ${each.answer}`));
    return { compared, matched: closest.slice(0, method.READ).find(isAsked) };
  };
}
