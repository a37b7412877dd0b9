// The checks of other_browsers.py. They run in a page that has the site in a frame.
const frame = document.querySelector("iframe");
const find = (selector) => frame.contentDocument?.querySelector(selector);
const wait = () => new Promise((resume) => setTimeout(resume, 100));

async function until(selector, words, seconds = 60) {
  for (let tries = 0; !find(selector)?.textContent.includes(words); tries++) {
    if (tries > seconds * 10) throw new Error(`"${words}" never showed in ${selector}`);
    await wait();
  }
}

/** A `load` event could still be that of the page before. */
async function open(path) {
  frame.src = `/site/${path}`;
  while (!frame.contentDocument?.URL.endsWith(path) || frame.contentDocument.readyState !== "complete") await wait();
}

function type(selector, text) {
  find(selector).value = text;
  find(selector).dispatchEvent(new Event("input", { bubbles: true }));
}

async function everydayJobs() {
  await open("index.html");
  type("input[type=search]", "regenar");
  await until("#results a", "Regenerate");
  type("input[type=search]", "can I split range damage?");
  await until("#results .short-answer", "cannot be split");
  type("input[type=search]", "keyword:swarm cost:2..3");
  await until("#results [role=status]", "2 cards");
  find("#results a").click();
  await until(".card:target", "Captain Gull");

  await open("dice-masters/team.html");
  type("textarea", "2x Thing: Grim Ben");
  find("textarea").form.requestSubmit();
  await until(".team-page", "Underdog");

  await open("dice-masters/keyword/fast.html");
  find(".add-note").click();
  type("[name=title]", "Cocked dice");
  type("[name=text]", "Roll it again.");
  find(".note-form").requestSubmit();
  await open("dice-masters/house-rulings.html");
  await until(".unshared", "Cocked dice");
}

async function withAndWithoutASignal() {
  await everydayJobs();
  await until(".saved:not([hidden])", "Saved for use offline", 300);
  while ((await fetch("/cut")).status !== 503) await wait();
  await open("dice-masters/reference.html");
  await until("main", "Overcrush");
  await everydayJobs();
}

withAndWithoutASignal().then(() => "passed", String).then((outcome) => fetch(`/done?${encodeURIComponent(outcome)}`));
