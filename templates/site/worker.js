// Keeps the games in use on this phone. The renderer puts `RENDER` above this: the fingerprints of the files
// that all games share, and of each game's inventory. judge/publish/site/inventory.py describes those.
const SCOPE = self.registration.scope;
// Several sites may share a host, and so its caches.
const CACHE = `judge ${SCOPE} files`;
const AT_ONCE = 6;
const PATIENCE_MS = 30_000;
const MOST_FAILURES = 6;
const STAMPED = /\.(?:html|js|css|json)$/;
const INVENTORY = /^([^/]+)\/data\/files\.json/;
const TYPES = { html: "text/html; charset=utf-8", js: "text/javascript; charset=utf-8" };
const inventories = new Map();
const saves = new Map();

/** A file is kept under its fingerprint, so one that has not changed is never fetched again. */
const keyOf = (path, mark) => `${new URL(encodeURI(path), SCOPE)}?v=${mark}`;
const pathOf = (address) => decodeURIComponent(address.slice(SCOPE.length).replace(/[?#].*/, ""));
const inventoryKey = (game) => keyOf(`${game}/data/files.json`, RENDER.games[game]);
const heldKeys = async (cache) => (await cache.keys()).map((request) => request.url);

function keysOf([path, marks]) {
  if (!Array.isArray(marks)) return [keyOf(path, marks)];
  return marks.map((mark) => keyOf(`${path.split("/")[0]}/pieces/${mark}.json`, mark));
}

async function inventory(cache, game) {
  if (!inventories.has(game) && Object.hasOwn(RENDER.games, game)) {
    const held = await cache.match(inventoryKey(game));
    if (held) inventories.set(game, await held.json());
  }
  return inventories.get(game) ?? {};
}

async function allKeys(cache, games) {
  const lists = [RENDER.shared, ...(await Promise.all(games.map((game) => inventory(cache, game))))];
  return [...new Set(lists.flatMap(Object.entries).flatMap(keysOf)), ...games.map(inventoryKey)];
}

/** What to keep of a download, if it is whole and of this render, however the host has rewritten it. */
async function checked(key, body) {
  if (!STAMPED.test(pathOf(key))) return body;
  const text = await body.text();
  // The stamp comes last, so a file that has it is whole.
  if (!text.includes(`judge-file-${key.split("?v=").pop()}`)) return false;
  return pathOf(key).endsWith(".json") ? JSON.parse(text)[0] : body;
}

/** It gives up on a host that does not answer, since a save that never ends would hold up every later try. */
async function download(cache, key) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), PATIENCE_MS);
  // A host's cache may have filed an old copy under the new address, so a second try goes round it.
  for (const address of [key, `${key}&again=${Date.now()}`]) {
    const response = await fetch(address, { cache: "no-store", signal: controller.signal });
    if (!response.ok) throw new Error(`${key}: ${response.status}`);
    const body = await checked(key, await response.blob());
    // Made anew, because a page may not be answered by a response that a host redirected.
    const headers = { "Content-Type": response.headers.get("Content-Type") };
    if (body) return cache.put(key, new Response(body, { headers }));
  }
  throw new DOMException(key, "Stale");
}

/** Gives whether all is saved. What an earlier try saved is kept, so a weak signal gets there in the end. */
async function save(games, subject) {
  let [done, total] = [0, 0];
  async function report(state, cause) {
    const pages = await self.clients.matchAll({ includeUncontrolled: true });
    const news = { subject, state, done, total, cause };
    for (const page of pages) if (page.url.startsWith(SCOPE)) page.postMessage(news);
    return state === "saved";
  }
  try {
    const cache = await caches.open(CACHE);
    for (const key of games.map(inventoryKey)) if (!(await cache.match(key))) await download(cache, key);
    const held = new Set(await heldKeys(cache));
    const keys = await allKeys(cache, games);
    const [waiting, failures] = [keys.filter((key) => !held.has(key)), []];
    [done, total] = [keys.length - waiting.length, keys.length];
    if (waiting.length) report("saving");
    const count = () => ++done % 10 === 0 && report("saving");
    // A few files that the host has yet to replace must not keep the rest from being saved.
    const work = async () => {
      while (waiting.length && failures.length < MOST_FAILURES) {
        await download(cache, waiting.pop()).then(count, (error) => failures.push(error));
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    return report(failures.length ? "failed" : "saved", failures[0]?.name);
  } catch (error) {
    return report("failed", error.name);
  }
}

function saveGame(game) {
  if (!saves.has(game)) saves.set(game, save([game], game).finally(() => saves.delete(game)));
  return saves.get(game);
}

/** Those with an inventory on this phone. */
async function gamesInUse(cache) {
  const held = (await heldKeys(cache)).map((key) => INVENTORY.exec(pathOf(key))?.[1]);
  return Object.keys(RENDER.games).filter((game) => held.includes(game));
}

/** A newer render is offered only once it is whole. Until then the older one answers. */
async function install() {
  const games = await gamesInUse(await caches.open(CACHE));
  if (games.length && !(await save(games, "update"))) throw new Error("The newer render is not saved yet.");
}

async function takeOver() {
  const cache = await caches.open(CACHE);
  const needed = new Set(await allKeys(cache, await gamesInUse(cache)));
  await Promise.all((await heldKeys(cache)).filter((key) => !needed.has(key)).map((key) => cache.delete(key)));
  await self.clients.claim();
}

/** Some hosts drop `.html` from addresses. */
async function saved(asked) {
  const cache = await caches.open(CACHE);
  const files = asked.includes("/") ? await inventory(cache, asked.split("/")[0]) : RENDER.shared;
  const path = [asked, `${asked}.html`, `${asked}index.html`].find((each) => Object.hasOwn(files, each));
  const parts = path ? await Promise.all(keysOf([path, files[path]]).map((key) => cache.match(key))) : [];
  if (!parts.length || !parts.every(Boolean)) return undefined;
  if (!Array.isArray(files[path])) return parts[0];
  const whole = new Blob(await Promise.all(parts.map((part) => part.blob())));
  return new Response(whole, { headers: { "Content-Type": TYPES[path.split(".").pop()] } });
}

/** Whether this render has a page that the phone may not have saved. */
async function mayExist(path) {
  const game = path.split("/")[0];
  const files = await inventory(await caches.open(CACHE), game);
  return Object.hasOwn(files, path) || (Object.hasOwn(RENDER.games, game) && !inventories.has(game));
}

async function answer(request) {
  const path = await Promise.resolve(request.url).then(pathOf).catch(() => "?");
  const held = await saved(path).catch(() => undefined);
  if (held || request.mode !== "navigate" || path === "404.html") return held ?? fetch(request);
  const response = await fetch(request).catch(() => undefined);
  if (response && response.status !== 404) return response;
  const why = !response && (await mayExist(path)) ? "unsaved" : "missing";
  return Response.redirect(`${SCOPE}404.html?${new URLSearchParams({ [why]: path })}`);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("message", (event) => {
  event.waitUntil(event.data.save ? saveGame(event.data.save) : self.skipWaiting());
});
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(SCOPE)) event.respondWith(answer(event.request));
});
