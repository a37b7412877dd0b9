// Has the game in use saved on this phone, says how that stands, and offers a newer render.
(async () => {
  const { element, button } = JudgeSite;
  // Saving would slow the first search on a weak signal.
  const HEAD_START_MS = 1000;
  const RETRY_MS = 20_000;
  const WATCH_MS = 250;
  const CAUSES = { QuotaExceededError: "The phone is out of space.", Stale: "The host does not have all of it yet." };
  if (JudgeSite.single || !location.protocol.startsWith("http")) return;
  const { game } = JudgeSite.gameOf();
  const isMissingPage = Boolean(document.querySelector(".missing-page"));
  const message = element("span", { role: "status" });
  const strip = element("aside", { className: "strip", ariaLabel: "Offline copy", hidden: true });
  document.body.append(strip);
  // The worker's last word on saving this game, and on saving an `update`.
  const news = {};
  let registration, hasNewer, retryTimer;

  function say(text, ...controls) {
    if (message.textContent !== text) message.textContent = text;
    strip.replaceChildren(message, ...controls);
    strip.hidden = !text;
  }

  function show() {
    const isSaved = news[game]?.state === "saved";
    const { state, done, total, cause } = (isSaved ? news.update : news[game]) ?? {};
    document.querySelector(".offline .saved").hidden = !isSaved;
    if (hasNewer) {
      say("A newer version of these rules is ready.", button("Update", update, ""));
    } else if (state === "saving") {
      const bar = element("progress", { max: total, value: done, ariaLabel: "Files saved" });
      const share = element("small", {}, `${Math.floor((100 * done) / total)}%`);
      say(isSaved ? "Saving a newer version…" : "Saving for use offline…", bar, share);
    } else if (state === "failed") {
      const stopped = total ? `Saving stopped at ${done} of ${total} files` : "Saving could not start";
      const what = isSaved
        ? "A newer version could not be saved, so this is the older one"
        : `${stopped}, so this is not ready offline`;
      say(`${what}. ${CAUSES[cause] ?? ""}`, button("Try again", resume, ""));
    } else say("");
  }

  function hear(latest) {
    news[latest.subject] = latest;
    show();
    askAgainLater();
  }

  /** A browser may stop a worker without a word, so silence too is a reason to ask again. */
  function askAgainLater() {
    const isUnfinished = !(news[game] || isMissingPage) || Object.values(news).some(({ state }) => state !== "saved");
    clearTimeout(retryTimer);
    if (isUnfinished) retryTimer = setTimeout(resume, RETRY_MS);
  }

  function update() {
    if (!registration.waiting) return location.reload();
    navigator.serviceWorker.oncontrollerchange = () => location.reload();
    registration.waiting.postMessage("take over");
  }

  /** A page that opens just as a worker is installed may see it as "installing" for good, so its state is no guide. */
  function watch() {
    if (registration.installing) setTimeout(watch, WATCH_MS);
    if (hasNewer || !(registration.active && registration.waiting)) return;
    hasNewer = true;
    show();
  }

  async function resume() {
    askAgainLater();
    registration ??= await navigator.serviceWorker.register(`${JudgeSite.root}worker.js`).catch(() => null);
    if (!registration) return hear({ subject: game, state: "failed" });
    registration.onupdatefound = watch;
    watch();
    if (registration.active && navigator.onLine) registration.update().catch(() => {});
    if (!isMissingPage) (await navigator.serviceWorker.ready).active.postMessage({ save: game });
  }

  // A saved page is not fetched again for its dates alone.
  JudgeSite.table(game, "site").then(({ dates }) => (document.querySelector(".dates").innerHTML = dates), () => {});
  document.querySelector(".offline .unsaved").hidden = Boolean(navigator.serviceWorker);
  if (!navigator.serviceWorker) return;
  // Only a browser on an iPhone or iPad has `standalone`, which is true once the site is on the Home Screen.
  document.querySelector(".offline .expiry").hidden = navigator.standalone !== false;
  navigator.serviceWorker.onmessage = ({ data }) => hear(data);
  if (!navigator.serviceWorker.controller) {
    await JudgeSite.engine(game).catch(() => {});
    await new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
  }
  document.addEventListener("visibilitychange", () => document.hidden || resume());
  addEventListener("online", resume);
  resume();
})();
