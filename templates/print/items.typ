// A booklet's paragraphs, items and tables.

#import "style.typ": *

#let drawing(paths) = {
  let shapes = paths.enumerate().map(((n, d)) => "<path transform='translate(" + str(24 * n) + ")' d='" + d + "'/>")
  let frame = "viewBox='0 0 " + str(24 * paths.len()) + " 24' fill-rule='evenodd'"
  bytes("<svg xmlns='http://www.w3.org/2000/svg' " + frame + ">" + shapes.join() + "</svg>")
}

#let framed(words) = box(
  stroke: 0.45pt, radius: 0.5em, inset: (x: 0.26em), outset: (top: 0.12em, bottom: 0.19em), text(small, words),
)

// A drawing has its name unseen behind it, so that the PDF can be searched and copied from.
#let game-symbol(name) = if name in booklet.drawings {
  let paths = booklet.drawings.at(name)
  box(width: 0.9em * paths.len() + 0.1em, height: 0.65em, {
    place(box(width: 12em, text(fill: rgb(0, 0, 0, 0), "(" + name + ")")))
    place(center, dy: -0.12em, image(drawing(paths), format: "svg", alt: name, height: 0.9em))
  })
} else {
  // The joiner keeps an amount with its symbol.
  sym.wj + box(inset: (x: 0.08em), framed(name))
}

#let marks = (
  "": words => words,
  symbol: game-symbol,
  removed: strike.with(stroke: 0.5pt),
  added: words => underline(stroke: 0.5pt, offset: 0.17em, strong(words)),
  address: words => text(fine, link(words)),
)

#let page-of(target) = query(label(target)).first().location().page()
#let page-link(target) = link(label(target), str(page-of(target)))
// From the size of the data, and too many rather than too few.
#let page-digits = 1 + (30000, 500000).filter(size => sys.inputs.booklet.len() > size).len()

#let pointers(held) = for (n, pointer) in held.enumerate(start: 1) {
  let after = if n < held.len() { ";" }
  pointer.text
  if pointer.target in booklet.targets {
    if pointer.text != "" { ",\u{a0}" }
    // The box has a fixed width, so that filling in a page number cannot move anything to another page.
    box(width: 1.1em + 0.47em * page-digits, context box(width: 5em, "p.\u{202f}" + page-link(pointer.target) + after))
  } else { after }
  " "
}

#let words(part) = {
  if part.label != "" { (if part.style == "source" and not sheet { emph } else { strong })(part.label) + " " }
  part.text
  for run in part.runs { marks.at(run.mark)(run.text) }
  if part.style == "index" {
    let targets = part.pointers.map(pointer => pointer.target)
    "\u{a0}\u{a0}" + emph(context targets.sorted(key: page-of).dedup(key: page-of).map(page-link).join(", "))
  } else { pointers(part.pointers) }
}

// `opening` runs in to the paragraph. In an item on a sheet, only italics can tell a note from the text.
#let paragraph(part, opening: none, in-item: true) = {
  let slant = if sheet and in-item and part.style in ("note", "source") { "italic" } else { "normal" }
  let body = if part.style in ("text", "warning") { words(part) } else {
    text(if part.style == "source" { fine } else { small }, style: slant, words(part))
  }
  if part.style == "warning" {
    block(stroke: 0.7pt, inset: 0.45em, body)
  } else if part.style == "aside" {
    block(stroke: (left: hairline), inset: (left: 0.8em), outset: (y: gap / 2), body)
  } else if part.depth > 0 {
    pad(left: (part.depth - 1) * 1em, par(hanging-indent: 1em, opening + body))
  } else {
    par(opening + body)
  }
}

#let hang = booklet.number-margin * size
#let indent(item) = if item.number == "" { 0pt } else { hang }

// A number that is too long for the margin pushes into its line.
#let hanging(item) = if item.number != "" {
  let number = if item.minor { item.number } else { strong(item.number) }
  h(-hang) + if item.number.len() >= 2 * booklet.number-margin { number + " " } else { box(width: hang, number + " ") }
}

// What the running heads, the bookmarks, the contents and cross-references find an item by.
#let marker(item, level) = {
  let name = (item.number + " " + item.title).trim()
  if item.listed { [#metadata(name)<section>] }
  if "/" in item.id { [#metadata(if item.number == "" { item.title } else { item.number })<guide-word>] }
  if item.id != "" { [#metadata(none)#label(item.id)] }
  if item.title != "" { place(heading(level: level, outlined: item.listed, bookmarked: true, name)) }
}

#let ruled-title(words, size, stroke, below) = block(
  sticky: true, width: 100%, below: below, stroke: (bottom: stroke),
  inset: (bottom: if stroke == none { 0pt } else { 0.35 * size }), text(size, words),
)

#let set-item(item, layout, level) = {
  let tag = if item.house { " " + framed(strong("HOUSE")) }
  let opening = none
  marker(item, level)
  if item.rank > 0 {
    let rank = if layout == "rules" { item.rank } else { 2 }
    let (larger, stroke) = ((7pt, 1pt), (2.5pt, hairline), (1pt, none)).at(rank - 1)
    let name = strong((item.number + " " + item.title).trim())
    block(sticky: true, below: 0.8 * size, inset: (left: -indent(item)), ruled-title(name, size + larger, stroke, 0pt))
  } else if item.title == "" {
    opening = hanging(item)
  } else if layout == "entries" {
    let title = text(size + 1.5pt, strong(item.title))
    block(sticky: true, below: gap, width: 100%, title + h(1fr) + " " + box(text(small, item.aside) + tag))
  } else {
    opening = hanging(item) + text(1.08em, strong(item.title)) + " " + item.aside + tag + h(0.25em)
  }
  let runs-in = item.parts != () and item.parts.first().style == "text"
  if opening != none and not runs-in { par(opening) }
  for (n, part) in item.parts.enumerate() { paragraph(part, opening: if n == 0 and runs-in { opening }) }
}

#let ruled-table(held) = {
  let (head, ..rows) = held.rows
  set text(if slips { size } else { small })
  set table.cell(breakable: false)
  block(above: 1em, below: if sheet { 10pt } else { 18pt }, table(
    columns: held.widths.map(share => share * 1fr),
    inset: (left: 0em, right: 0.7em, y: 0.42em),
    stroke: (_, row) => (top: if row < 2 { 0.7pt } else { hairline }, bottom: 0.7pt),
    table.header(..head.map(cell => strong(words(cell)))),
    ..rows.flatten().map(cell => [#words(cell)]),
  ))
}
