// The sheet that slides over a page. A tap on a linked keyword, term or rule shows that entry in it.
const JudgeSheet = (() => {
  const { element, paragraph } = JudgeSite;
  const sheet = element("dialog", {});

  /** `kept` goes with the sheet's step in the history. */
  function open(label, content, kept = {}) {
    sheet.ariaLabel = label;
    sheet.replaceChildren(element("div", {}, ...content));
    document.body.append(sheet);
    if (!sheet.open) {
      JudgePosition.cover({ sheet: true, ...kept });
      sheet.showModal();
    }
    sheet.scrollTop = 0;
  }

  function close() {
    sheet.close();
    if (JudgePosition.kept("sheet")) JudgePosition.uncover();
  }

  const actions = (...links) => paragraph("actions", ...links, element("button", { onclick: close }, "Close"));

  async function define({ href, dataset: { entry } }) {
    const html = (await JudgeSite.excerpts([entry]).catch(() => ({})))[entry];
    if (!html) return location.assign(href);
    open("Definition", [JudgeSite.excerpt(html), actions(element("a", { href }, "Open its page"))]);
    sheet.querySelector(".actions button").focus({ preventScroll: true });
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-entry]");
    if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      define(link);
    }
  });
  sheet.addEventListener("cancel", close);
  sheet.addEventListener("click", ({ target }) => {
    if (target === sheet || target.closest("a:not([data-entry])")) close();
  });
  JudgePosition.onArrival(close);

  return { open, close, actions };
})();
