// Team Builder links, alone or among other text, and where what was pasted has several teams.
const hasLink = (text) => pattern("link").test(text);
const hasDice = (text) => pattern("counted card").test(text);
const besideLinks = (text) => without("link label", text).replace(everywhere("link"), "\n");
const linkItems = (cards) => stripEnd(clean(unquote(unquote(cards))), ".,;:!?*_`'’”").match(/[^;,\s]+/g) ?? [];

/** Unlike `decodeURIComponent`, this leaves a broken escape as it is. */
const unquote = (text) => new URLSearchParams(`text=${text.replace(/[&+]/g, encodeURIComponent)}`).get("text");

/** A link that is given twice is one team. */
function readLinks(text) {
  const links = findAll("link", text).flatMap(([found]) => {
    const joined = found.replace(everywhere("gap between items"), ";").replace(/\s/g, "");
    const link = pattern("wrapped link").test(joined) ? unquote(joined) : joined;
    const escapedName = stripEnd(pattern("link name").exec(link)?.[1] ?? "", ".,;");
    const name = spaced(clean(unquote(escapedName.replaceAll("+", " "))));
    const bans = findAll("link bans", link).flatMap(([, codes]) => linkItems(codes.toLowerCase()));
    return findAll("link cards", link).map(([, cards]) => ({ name, bans, items: linkItems(cards) }));
  });
  return distinctBy(links, ({ items }) => items.join());
}

function splitTeams(text) {
  const [top, ...rest] = text.split(pattern("team heading"));
  const [above, parts, headsTheFirst] = [top.trim(), rest.filter((_, n) => n % 2), rest[0]];
  if (hasLink(above) || hasDice(above) || (above.includes("\n") && !headsTheFirst)) parts.unshift(above);
  else if (parts.length < 2) return splitAtLinks(text);
  else if (above) parts[0] += `\nNote: ${spaced(above)}`;
  return parts.flatMap(splitAtLinks);
}

function splitAtLinks(text) {
  const starts = [0, ...findAll("link", text).slice(1).map(({ index }) => index)];
  const parts = starts.map((start, n) => text.slice(start, starts[n + 1]));
  const byCards = grouped(parts, (part) => readLinks(part).map(({ items }) => items).join());
  return [...byCards.values()].map((same) => same.join(""));
}

/** A header that names the players, or several links in cells. In one team's table, "Name" is the card's. */
function isSheet(text, lines) {
  const namesPlayers = (cells) => cells.length > 1 && among(cells.map(fold), table.playerHeadings).length > 0;
  const isHeader = (line) => namesPlayers(line.split(/[\t,;|]/)) && (!readHeader(line) || /player/i.test(line));
  return (lines.length > 1 && lines.some(isHeader)) || findAll("link in a cell", text).length > 1;
}

/** `text` without the opening of a single chat message; or null for a sheet or a chat log, which is not read. */
function onePlayersText(text) {
  const joined = text.replace(everywhere("broken opening"), " — ").replace(everywhere("time under a name"), " ");
  const lines = joined.trim().split("\n");
  const byForm = table.chatOpenings.map((form) => lines.map((line) => line.match(new RegExp(`^(?:${form})$`, "iu"))));
  const opened = byForm.find((found) => found.some(Boolean)) ?? [];
  if (isSheet(text, lines) || count(opened, Boolean) > 1) return null;
  const said = opened[0]?.[2] ?? "";
  const isMessage = opened[0] && (hasLink(text) || pattern("submit").test(said));
  return isMessage ? [without("submit", said), ...lines.slice(1)].join("\n") : text;
}
