// Team Builder links, alone or among other text, and where what was pasted has several teams.
const hasLink = (text) => pattern("link").test(text);
const besideLinks = (text) => without("link label", text).replace(everywhere("link"), "\n");
const linkItems = (cards) => stripEnd(clean(unquote(unquote(cards))), ".,;:!?*_`'’”").match(/[^;,\s]+/g) ?? [];

/** Unlike `decodeURIComponent`, this leaves a broken escape as it is. */
const unquote = (text) => new URLSearchParams(`text=${text.replace(/[&+]/g, encodeURIComponent)}`).get("text");

/** A link that is given twice is one team. */
function readLinks(text) {
  const links = findAll("link", text).flatMap(([found]) => {
    const joined = found.replace(everywhere("gap between items"), ";").replace(/\s/g, "");
    const link = pattern("wrapped link").test(joined) ? unquote(joined) : joined;
    const name = spaced(clean(unquote(stripEnd(pattern("link name").exec(link)?.[1] ?? "", ".,;").replaceAll("+", " "))));
    const bans = findAll("link bans", link).flatMap(([, codes]) => linkItems(codes.toLowerCase()));
    return findAll("link cards", link).map(([, cards]) => ({ name, bans, items: linkItems(cards) }));
  });
  return distinctBy(links, ({ items }) => items.join());
}

function splitTeams(text) {
  const [top, ...rest] = text.split(pattern("team heading"));
  const [above, parts, headsTheFirst] = [top.trim(), rest.filter((_, n) => n % 2), rest[0]];
  if (hasLink(above) || pattern("counted card").test(above) || (above.includes("\n") && !headsTheFirst)) parts.unshift(above);
  else if (parts.length < 2) return splitAtLinks(text);
  else if (above) parts[0] += `\nNote: ${spaced(above)}`;
  return parts.flatMap(splitAtLinks);
}

function splitAtLinks(text) {
  const starts = [0, ...findAll("link", text).slice(1).map(({ index }) => index)];
  const parts = starts.map((start, n) => text.slice(start, starts[n + 1]));
  return [...grouped(parts, (part) => readLinks(part).map(({ items }) => items).join()).values()].map((same) => same.join(""));
}

/** `text` without the opening of a single chat message; or null for a sheet or a chat log, which the box does not read. */
function onePlayersText(text) {
  const lines = text.replace(everywhere("broken opening"), " — ").replace(everywhere("time under a name"), " ").trim().split("\n");
  const opened = table.chatOpenings.map((form) => lines.map((line) => line.match(new RegExp(`^(?:${form})$`, "iu")))).find((found) => found.some(Boolean));
  const namesPlayers = (cells) => cells.length > 1 && cells.some((cell) => table.playerHeadings.includes(fold(cell)));
  // In one team's table, "Name" is the card's.
  const headed = lines.some((line) => namesPlayers(line.split(/[\t,;|]/)) && (!readHeader(line) || /player/i.test(line)));
  if ((lines.length > 1 && headed) || findAll("link in a cell", text).length > 1 || count(opened ?? [], Boolean) > 1) return null;
  const said = opened?.[0]?.[2] ?? "";
  const isMessage = opened?.[0] && (hasLink(text) || pattern("submit").test(said));
  return isMessage ? [without("submit", said), ...lines.slice(1)].join("\n") : text;
}
