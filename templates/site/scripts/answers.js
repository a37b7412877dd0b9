// The words of an entry that decide a question, marked in its excerpt and quoted with their source.
const JudgeAnswers = (() => {
  const { element } = JudgeSite;

  // Stands for a space that does not end a sentence.
  const JOINT = "\u200b";
  // A wording in force of up to this length is given beside a quote that it outranks.
  const SHORT = 400;

  /** A ruling's own question decides nothing, and a bare "No." goes with the sentence after it. */
  function answerOf({ textContent }) {
    const answer = textContent.replace(/^\s*Question:[^]*?\sAnswer:\s+/, "");
    return answer === textContent ? answer : answer.replace(/^((?:[^\s.?!]+ ){0,2}[^\s.?!]+[.?!]) /, `$1${JOINT}`);
  }

  /** The text nodes of `node` from `start` to `end` of its text, split at both ends. */
  function textBetween(node, start, end) {
    const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
    const found = [];
    for (let at = 0; at < end && walker.nextNode(); at += walker.currentNode.length) {
      const text = walker.currentNode;
      if (at < start && start < at + text.length) text.splitText(start - at);
      if (at < end && end < at + text.length) text.splitText(end - at);
      if (at >= start) found.push(text);
    }
    return found;
  }

  /** Marks `sentence` in `wording`, and gives a copy of it. */
  function mark(wording, sentence) {
    const start = wording.textContent.lastIndexOf(sentence);
    const nodes = textBetween(wording, start, start + sentence.length).map((text) => text.parentElement.closest("svg, .framed") ?? text);
    const copies = nodes.map((node) => node.cloneNode(true));
    for (const node of nodes.filter((each) => each.textContent.trim())) {
      const marked = element("mark", {});
      node.replaceWith(marked);
      marked.append(node);
    }
    return copies;
  }

  /** As it may stand inside a link: its words and symbols, without links or paragraphs. */
  function inline(node) {
    if (node.nodeType === Node.TEXT_NODE || node.matches("svg, .framed, .date, .side, br")) return [node.cloneNode(true)];
    const inside = [...node.childNodes].flatMap(inline);
    return node.matches(".text p") && node.nextElementSibling ? [...inside, element("br", {})] : inside;
  }

  /**
   * What the command prints under a result's name: the deciding words, their source and any warning.
   * The best answer has all its notes.
   * A card or an erratum is quoted whole. Gives nothing where no sentence stands out.
   */
  function quote(excerpt, { id, kind }, answer, isBest) {
    const wordings = [...excerpt.querySelectorAll(".text")].filter((text) => !text.closest(".unshared"));
    const isCardText = kind === "card" || kind === "erratum";
    const sentence = !isCardText && answer.deciding?.(id, wordings.map(answerOf).join("\n")).replace(JOINT, " ");
    const wording = isCardText ? wordings[0] : sentence && wordings.find((text) => text.textContent.includes(sentence));
    if (!wording) return [];
    const words = isCardText ? inline(wording) : mark(wording, sentence);
    wording.closest("details")?.setAttribute("open", "");
    const notes = [...excerpt.querySelectorAll(isBest ? ".note:not(.caution)" : ".warning")].map(inline);
    const caution = wording.nextElementSibling?.nextElementSibling;
    // Where a pack has compared the two wordings, the newer one is only mentioned beside the source.
    const mention = caution?.matches(".caution:not(.note)") && `. ${caution.textContent}`;
    if (caution?.matches(".caution.note")) {
      const inForce = wordings[0].textContent.length <= SHORT ? [" It says: ", ...inline(wordings[0])] : [];
      notes.unshift([caution.textContent, ...inForce]);
    }
    const warnings = notes.map((note) => element("span", { className: "note" }, ...note));
    const source = wording.nextElementSibling?.matches(".source") && inline(wording.nextElementSibling);
    return [element("span", { className: "quote" }, ...words), source && element("span", { className: "source" }, ...source, mention), ...warnings];
  }

  return { quote };
})();
