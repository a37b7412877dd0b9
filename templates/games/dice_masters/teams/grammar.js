// The grammar and the sentences of the check, which come in `table`, and small tools for them.
// The checker's other files follow the modules of the same names in judge/games/dice_masters/teams.

/** What is wrong with the text itself. The command ends with an error there, and gives no verdict. */
class Refusal extends Error {}

const { numbers, hasList } = table;
const sources = { ...table.patterns, ...table.caseSensitivePatterns };
const pattern = remembering((name) => new RegExp(sources[name], name in table.patterns ? "imu" : "mu"));
const everywhere = remembering((name) => new RegExp(pattern(name), `${pattern(name).flags}g`));
const findAll = (name, text) => [...text.matchAll(everywhere(name))];
const without = (name, text) => text.replace(everywhere(name), "");

const say = (key, values) => table.messages[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
const problem = (key, values, proven = true) =>
  ({ rule: key.split(".")[0], message: say(key, values), proven: proven && !table.doubts.includes(key) });

const endOf = (match) => match.index + match[0].length;
const spaced = (text) => text.trim().replace(/\s+/g, " ");
const count = (items, test) => items.filter(test).length;
const onlyOne = (values) => (distinct(values).length === 1 ? values[0] : null);
const stripEnd = (text, characters) => text.replace(new RegExp(`(?<![${characters}])[${characters}]+$`), "");
const strip = (text, characters) => stripEnd(text.replace(new RegExp(`^[${characters}]+`), ""), characters);

/** A map from each key to the items that have it. `keysOf` gives one key, or several. */
function grouped(items, keysOf) {
  const groups = new Map();
  for (const item of items) [keysOf(item)].flat().forEach((key) => fileUnder(groups, key, item));
  return groups;
}

/** Without colour codes or invisible characters, and with plain spaces and line ends. */
const clean = (text) =>
  text
    .replace(/\r*\n|[\r\v\f\x85\u2028\u2029]/g, "\n")
    .replace(/\x1b\[[0-?]*[ -/]*[@-~]|(?![\t\n])[\p{Cc}\p{Cf}\p{Cs}]/gu, "")
    .replace(/\p{Zs}/gu, " ");
