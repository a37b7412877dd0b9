// What the site's scripts share: addresses, tables, the search engine and small pieces of DOM.
"use strict";

const JudgeSite = (() => {
  const root = document.documentElement.dataset.root;
  const single = document.documentElement.classList.contains("single");
  const NOT_LOADED = "This could not be loaded, and is not saved on this phone. Check the connection, and try again.";
  const LETTERS_OF_A_NAME = 3;
  const [started, received] = [new Map(), new Map()];
  // The page of each entry that shares one: a card's set, or a rule's section.
  const sharedPages = new Map();
  const decorators = [];

  /** Runs `start` once a key. A failure is forgotten, so that it is tried again when the signal is back. */
  function once(key, start) {
    if (!started.has(key)) {
      started.set(key, start());
      started.get(key).catch(() => started.delete(key));
    }
    return started.get(key);
  }

  /** One of the tables of judge/publish/site/tables.py. */
  function table(game, name) {
    const path = `${game}/data/${name}`;
    const src = `${root}${encodeURI(path)}.js`;
    return once(path, async () => {
      if (single) received.set(path, JSON.parse(document.getElementById(`table:${path}`).textContent));
      else await new Promise((onload, onerror) => document.head.append(element("script", { src, onload, onerror })));
      for (const [page, paths] of Object.entries(received.get(path).places ?? {})) {
        for (const each of paths) sharedPages.set(`${game}/${each}`, page);
      }
      return received.get(path);
    });
  }

  /** The table of `excerpts` or of `answers` that has an entry. */
  async function tableOf(id, kind) {
    const [game] = id.split("/");
    const counts = await table(game, "site");
    const page = kind === "excerpts" && sharedPages.get(id)?.slice(game.length + 1);
    const sum = [...id].reduce((total, letter) => total + letter.codePointAt(0), 0);
    return table(game, `${kind}/${page || sum % counts[kind]}`);
  }

  /** The search engine, with `find` for whatever is typed in the box. */
  function engine(game) {
    return once(`engine ${game}`, async () => {
      const [index, { destinations, cardTables }] = await Promise.all([table(game, "index"), table(game, "site")]);
      const search = { ...JudgeSearch.create(index), lacking: new Set(cardTables.keys()) };
      return Object.assign(search, JudgeCompleting.create(search, destinations));
    });
  }

  /** Gives the engine the card tables that it is `lacking`, or of a long list only that with the `typed` name. */
  async function addCards(game, typed = "") {
    const [search, { cardTables: firstNames }] = await Promise.all([engine(game), table(game, "site")]);
    const key = JudgeSearch.fold(typed);
    const named = firstNames.findLastIndex((first) => first && first <= key && key.length >= LETTERS_OF_A_NAME);
    const cards = (number) => table(game, number ? `cards-${number}` : "cards");
    if (!firstNames[0]) await Promise.all([...search.lacking].map(cards));
    for (const number of search.lacking.has(named) ? [named] : search.lacking) {
      const { index } = await cards(number);
      if (search.lacking.delete(number)) search.addCards(index);
      await pause();
    }
  }

  /** Lets a keystroke through in the middle of long work. */
  const pause = () => new Promise((resume) => setTimeout(resume));

  function pageAddress(page, anchor = "") {
    if (single) return encodeURI(`#${page}${anchor && ":"}${anchor}`);
    return root + encodeURI(`${page}.html${anchor && "#"}${anchor}`);
  }

  /** An entry's address. That of a card or a numbered rule is known once the engine has it. */
  function address(id) {
    const [, kind, slug] = id.split("/");
    const page = sharedPages.get(id) ?? id;
    return page === id ? pageAddress(id) : pageAddress(page, kind === "card" ? slug : `${kind}-${slug}`);
  }

  /** What follows `#` in the address. Unlike `decodeURI`, this bears an escape that was cut short. */
  const fragment = () => new URLSearchParams(`at=${location.hash.slice(1)}`).get("at");

  /** In a single file, the page that the address names. */
  function currentPage() {
    const named = single && fragment().split(":")[0];
    if (!named) return document.querySelector(".page");
    return document.getElementById(named)?.closest(".page") ?? document.getElementById("404");
  }

  /** The `data-` attributes of the game that `node` is a part of. */
  const gameOf = (node = currentPage()) => node.closest(".game").dataset;

  /** Strings among the children become text, never markup. */
  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children.filter(Boolean));
    return made;
  }

  /** The HTML of these entries, by id, for `excerpt`. It is undefined for one that the site does not have. */
  async function excerpts(ids) {
    const find = async (id) => {
      const [game, kind] = id.split("/");
      if (kind === "card" && !sharedPages.has(id)) await addCards(game);
      return [id, (await tableOf(id, "excerpts"))[id]];
    };
    return Object.fromEntries(await Promise.all(ids.map(find)));
  }

  /** HTML that the renderer has already escaped, with its links made to work from this page. */
  function excerpt(html) {
    const article = element("template", { innerHTML: html }).content.firstElementChild;
    for (const link of article.querySelectorAll("a:not([rel])")) link.href = root + link.getAttribute("href");
    return decorated(document.adoptNode(article));
  }

  /** `decorate` is given each page as it opens, and each excerpt. */
  function onShow(decorate) {
    decorators.push(decorate);
    decorate(currentPage());
  }

  function decorated(node) {
    for (const decorate of decorators) decorate(node);
    for (const control of node.querySelectorAll(".filter, button.print")) control.hidden = false;
    return node;
  }

  // Sites on one host are kept apart. A file keeps what is stored under any name that it is given.
  const site = location.protocol === "file:" ? "" : new URL(root || ".", document.baseURI).pathname;

  /** What `store` left on this phone under `name`. It outlasts any update of the site. */
  function stored(name, otherwise) {
    try {
      return JSON.parse(localStorage.getItem(`judge ${site} ${name}`)) ?? otherwise;
    } catch {
      return otherwise;
    }
  }

  /** Gives whether the browser kept it. */
  function store(name, value) {
    try {
      localStorage.setItem(`judge ${site} ${name}`, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }

  const receive = (path, content) => received.set(path, content);
  const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
  const button = (label, onclick, className = "quiet-button") =>
    element("button", { type: "button", className, onclick }, label);
  const paragraph = (className, ...children) => element("p", { className }, ...children);
  decorated(currentPage());

  return {
    root, single, NOT_LOADED, table, tableOf, receive, engine, addCards, pause, address, pageAddress, fragment,
    currentPage, gameOf, element, button, paragraph, counted, excerpts, excerpt, onShow, decorated, stored, store,
  };
})();
