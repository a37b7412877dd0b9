// Folding, stemming and slips: judge/text/names.py, stems.py and spelling.py. The tables come from the index.
const DROPPED = /[™®©'’‘`´ʼ\u00ad\u200b-\u200d\u2060\ufeff]/g;
const SPELLED = { æ: "ae", œ: "oe", ø: "o", đ: "d", ð: "d", ł: "l", þ: "th", ß: "ss", ς: "σ", "&": " and " };
const PARAMETER = /(?:\s[([]?[XYxy]|(^|\D)[([]?\d{1,3})(?:\s?[-–]\s?(?:[XYxy]|\d{1,3}))?[)\]]?$/;

function sum(items, value) {
  let total = 0;
  for (let index = 0; index < items.length; index++) total += value(items[index], index);
  return total;
}

const distinct = (items) => [...new Set(items)];
const among = (items, others) => items.filter((item) => others.includes(item));
const less = (items, others) => items.filter((item) => !others.includes(item));
const allIn = (items, others) => items.every((item) => others.includes(item));
const sameItems = (items, others) => allIn(items, others) && allIn(others, items);
const covers = ({ start, end }, place) => start <= place && place < end;
const isNumber = (word) => /^\d+$/.test(word);
const kindOf = (id) => id.split("/")[1];
const fileUnder = (map, key, item) => (map.get(key) ?? map.set(key, []).get(key)).push(item);

/** The first of the `items` that have each key. */
function distinctBy(items, keyOf) {
  const seen = new Set();
  return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
}

/** `work`, done once for each key. A keystroke asks nearly all that the one before it did. */
function remembering(work) {
  const known = new Map();
  return (key) => known.get(key) ?? known.set(key, work(key)).get(key);
}

function words(text) {
  if (/^[a-z0-9]+$/i.test(text)) return [text.toLowerCase()];
  const plain = text.replace(DROPPED, "").normalize("NFKD").toLowerCase().replace(/\p{Mn}/gu, "").replace(DROPPED, "");
  return plain.replace(/[æœøđðłþßς&]/g, (letter) => SPELLED[letter]).match(/[\p{L}\p{N}]+/gu) ?? [];
}

const fold = (text) => words(text).join("");
const withoutParameter = (name) => name.replace(PARAMETER, "$1");

function singular(word) {
  if (word === "dice") return "die";
  if (word.length > 4 && word.endsWith("ies")) return `${word.slice(0, -3)}y`;
  return word.length > 3 && word.endsWith("s") && !word.endsWith("ss") ? word.slice(0, -1) : word;
}

function stemmer({ irregular, endings }) {
  const forms = new Map(Object.entries(irregular));
  const step = (word, group) => {
    const rule = group.find(([end, by]) => word.endsWith(end) && word.length - end.length + by.length >= 3);
    return rule ? word.slice(0, -rule[0].length) + rule[1] : word;
  };
  return remembering((word) => forms.get(word) ?? endings.reduce(step, word));
}

/** The names that a folded word may be another form of. */
const rootKeys = (key, stem) => (stem(key) === key.replace(/e$/, "") ? [] : [stem(key), `${stem(key)}e`]);

function withFigures(text, { number, numbers }) {
  const signed = text.replace(/\+(?=\d)/g, " plus ").replace(/(^|[^\p{L}\p{N}_])[-−](?=\d)/gu, "$1minus ");
  const inFigures = (found) => sum(words(found), (word) => numbers[word]);
  return signed.replace(/die['’]s/g, "die").replace(new RegExp(number, "gi"), inFigures);
}

/** The slips between two words, where two swapped letters are one; or more than `most`. */
function distance(a, b, most) {
  const longer = Math.abs(a.length - b.length);
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  if (longer > most || at === a.length || at === b.length) return longer;
  if (!most) return 1;
  const skipping = (inA, inB) => 1 + distance(a.slice(at + inA), b.slice(at + inB), most - 1);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at];
  return Math.min(skipping(1, 1), skipping(1, 0), skipping(0, 1), isSwap ? skipping(2, 2) : Infinity);
}

/** The `keys` within `most` slips of `key`, as [key, slips], nearest first. */
function near(key, keys, most) {
  const found = keys.map((other) => [other, distance(key, other, most)]).filter(([, slips]) => slips <= most);
  return found.sort((a, b) => a[1] - b[1] || (a[0] < b[0] ? -1 : 1));
}
