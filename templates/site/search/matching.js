// Whether a stored question is the question asked: judge/ask/matching.py.
function questionMatcher({ table, method, weightOf, stemsOf }, read) {
  const { YES_OR_NO, TURNING } = method;
  const speaksOfAnother = (question) => question.stems.includes("opponent") || among(question.words, method.THIRD_PERSON).length > 0;

  function telling({ stems, form }) {
    return less(distinct(stems), [...method.FILLERS, ...table.fillers, ...(stems.includes("2") || form === "amount" ? ["several"] : [])]);
  }

  function sameSubjects(asked, stored) {
    const titles = ({ cards }) => cards.map(({ title }) => fold(title));
    const sameKeywords = allIn(asked.subjects, stored.defined) && allIn(stored.subjects, asked.defined);
    return sameItems(titles(asked), titles(stored)) && sameKeywords && !stored.onlyName;
  }

  function sameForm(asked, stored) {
    const either = distinct([asked.form, stored.form]);
    if (`${either}` === "amount") return allIn(asked.stems.filter((_, at) => asked.stems[at - 1] === "several"), stored.stems);
    return either.length === 1 || either.includes("open") || sameItems(either, ["choice", YES_OR_NO]);
  }

  function boundOtherwise(own, other) {
    const after = (list, stem) => list[list.indexOf(stem) + 1];
    return among(own, method.BINDING).some((stem) => after(own, stem) && after(other, stem) && after(own, stem) !== after(other, stem));
  }

  function turnedRound(asked, stored, own, other) {
    if (speaksOfAnother(asked) && !speaksOfAnother(stored) && stored.words.includes("i")) return true;
    const places = own.map((stem) => other.indexOf(stem));
    return places.some((middle, at) => places.slice(0, at).some((first) => first > middle) && places.slice(at).some((last) => last < middle));
  }

  function isTheSame(asked, stored, answer) {
    const [own, other] = [asked, stored].map(telling);
    const [shared, inOrder] = [among(own, other), among(other, own)];
    const [extra, unasked] = [less(own, other), less(other, speaksOfAnother(asked) ? [...own, "opponent"] : own)];
    const uncovered = asked.form === YES_OR_NO && stored.form === YES_OR_NO ? extra : less(extra, answer);
    const differing = [...uncovered, ...unasked];
    const differs =
      !(shared.length && sameSubjects(asked, stored) && sameForm(asked, stored)) ||
      among(uncovered, table.defined).length ||
      differing.some((stem) => isNumber(stem) || TURNING.includes(stem) || method.NARROWING.includes(stem)) ||
      method.OPPOSITES.some((pair) => allIn(pair, [...extra, ...unasked])) ||
      boundOtherwise(shared, inOrder) ||
      (stored.form === YES_OR_NO && (among(extra, TURNING).length || turnedRound(asked, stored, shared, inOrder)));
    const against = weightOf(differing) + method.IN_THE_ANSWER * weightOf(less(extra, uncovered));
    return !differs && weightOf(shared) / (weightOf(shared) + against) >= method.SAME;
  }

  /** The first stored question of these entries that is the one asked, with its `entry`. */
  return ({ question, terms }, entries) => {
    const likeness = (own) => rounded(weightOf(among(terms, own)) / Math.sqrt(weightOf(terms) * weightOf(own))) || 0;
    const rules = entries.filter(({ id }) => !table.no_rules.includes(fold(id.slice(id.indexOf("/")))));
    const stored = rules.flatMap((entry) => (entry.stored ?? []).map((each) => ({ entry, ...each, likeness: likeness(distinct(stemsOf(each.question))) })));
    const closest = stored.sort((a, b) => b.likeness - a.likeness).slice(0, method.READ);
    return closest.find((each) => isTheSame(question, read(each.question), stemsOf(`${each.entry.name} ${each.answer}`)));
  };
}
