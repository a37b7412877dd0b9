// A booklet's pages: running heads, the title page or masthead, and the chapters in columns.

#import "items.typ": *

#let name = booklet.game + " · " + booklet.title
#let shortened(words, most) = {
  let letters = words.clusters()
  if letters.len() > most { letters.slice(0, most - 1).join().trim() + "…" } else { words }
}

#let running-head = context if here().page() > 1 and not sheet {
  let foot = query(selector(<foot>).after(here())).at(0, default: none)
  if foot == none { return }
  let chapter = query(selector(<chapter>).before(foot.location())).at(-1, default: none)
  if book and chapter != none and chapter.location().page() == here().page() { return }
  let words = query(selector(<guide-word>).after(here()).before(foot.location()))
  let ends = if words != () { (words.first(), words.last()).map(word => shortened(word.value, 42)) } else { () }
  // The section in which the page's first rule stands, or else its chapter.
  let top = words.at(0, default: foot).location()
  let within = query(selector(<chapter>).or(<section>).before(top)).at(-1, default: none)
  let title = if (book or rulebook) and within != none { within.value } else { booklet.title }
  ruled-title(smallcaps(shortened(title, 40)) + h(1fr) + emph[#ends.dedup().join(" – ")], small, hairline, 0pt)
}

#let running-foot = context {
  [#metadata(none)<foot>]
  text(fine, shortened(name, 70) + " · " + booklet.dateline) + h(1fr)
  text(small, if book { strong(str(here().page())) } else { counter(page).display("1 of 1", both: true) })
}

#set document(title: name, date: none)
#set page(..paper, margin: margin, header: running-head, footer: running-foot, header-ascent: 35%)
#set text(font: "Libertinus Serif", size: size, lang: "en", hyphenate: false, costs: (runt: 200%))
#set par(leading: leading, spacing: gap, linebreaks: "optimized")
// Headings only make the bookmarks and the contents.
#show heading: none
// A word wider than a column may break anywhere.
#show regex("[^ \\n\u{200b}/?-]{28,}"): it => it.text.clusters().join("\u{200b}")

#let contents() = {
  block(sticky: true, below: 1em, text(14pt, "Contents"))
  set outline.entry(fill: repeat(gap: 0.3em)[.])
  show outline.entry.where(level: 1): set block(above: 1em)
  show outline.entry.where(level: 2): set text(weight: "bold") if rulebook
  outline(title: none, indent: 1em)
}

#let front(parts) = for part in parts { paragraph(part, in-item: false) }

#let chapter-head(chapter) = {
  if chapter.title != "" {
    [#metadata(chapter.title)<chapter>] + heading(chapter.title)
    let (size, below) = if book { (24pt, 10pt) } else if sheet { (11pt, 5pt) } else { (14pt, 10pt) }
    ruled-title(chapter.title, size, 1pt, below)
  }
  if chapter.lede != "" { par(text(if sheet { small } else { size }, emph(chapter.lede))) }
  front(chapter.preface)
}

// What goes into the columns: a `body` with the space `above` it. Only a `long` one may break.
#let unit(body, above, long: false, sticky: false, indent: 0pt, whole: false) = (
  body: body, above: above, long: long, sticky: sticky, indent: indent, whole: whole,
)

#let units(chapter) = {
  let level = if chapter.title == "" and chapter.layout != "rules" { 0 } else { 1 }
  let lowest = if chapter.items.any(item => item.rank > 0) { 2 } else { 1 }
  let space = (entries: 1.5, rules: 0.82, run-in: if full { 0.72 } else { 0.85 }, list: 0.5).at(chapter.layout) * size
  chapter.items.map(item => unit(
    set-item(item, chapter.layout, level + if item.rank > 0 { item.rank } else { lowest }),
    space + if chapter.layout == "rules" { (0pt, 16pt, 9pt, 3pt).at(item.rank) } else { item.rank * 7pt },
    // A block that may break takes Typst far more memory. A full sheet has no room for the gaps of whole items.
    long: full or json.encode(item.parts, pretty: false).len() > if item.number == "" { 2000 } else { 800 },
    sticky: item.rank > 0 and item.parts == (),
    indent: indent(item),
    whole: chapter.layout == "entries",
  ))
}

// Typst fills each column to the foot. What is short enough to leave some empty is shared out among them.
#let level-breaks(units, height-of, count) = {
  if units.len() > 100 { return () }
  let heights = units.map(unit => height-of(unit) + unit.above)
  let share = heights.sum() / count
  if share + calc.max(..heights) > paper.height - margin.bottom - here().position().y { return () }
  let column-of(n) = calc.floor((heights.slice(0, n).sum(default: 0pt) + heights.at(n) / 2) / share)
  let first-of(n) = if n > 0 and units.at(n - 1).sticky { first-of(n - 1) } else { n }
  range(1, units.len()).filter(n => column-of(n) > column-of(n - 1)).map(first-of)
}

#let in-columns(units, count) = if units != () {
  let width = (paper.width - 2 * margin.x - (count - 1) * gutter) / count
  let height-of(unit) = measure(block(width: width - unit.indent, unit.body)).height
  block(width: 100%, above: 1.3em, context {
    let breaks = level-breaks(units, height-of, count)
    columns(count, gutter: gutter, for (n, unit) in units.enumerate() {
      if n in breaks { colbreak(weak: true) }
      // An entry stays whole, unless no column could hold it.
      let breakable = unit.long and (not unit.whole or height-of(unit) > paper.height - margin.top - margin.bottom)
      let spacing = (above: unit.above, below: 0pt, inset: (left: unit.indent))
      block(breakable: breakable, sticky: unit.sticky, width: 100%, ..spacing, unit.body)
    })
  })
}

#let key = if booklet.drawings.len() > 0 {
  let named = booklet.drawings.keys().map(name => box(game-symbol(name) + " " + name))
  par(text(small, (strong("Symbols:"), ..named).join(" " + h(0.4em))))
}

#let title-page(leaf) = page(footer: none, {
  v(22mm) + text(38pt, leaf.title)
  block(above: 7mm, text(20pt, style: "italic", leaf.subtitle))
  block(above: 7mm, below: 12mm, width: 100%, stroke: (top: 1pt), inset: (top: 3mm), booklet.dateline)
  columns(2, gutter: gutter, {
    contents() + colbreak()
    block(below: 1em, text(14pt, "How to read it"))
    set par(spacing: 1.1em)
    front(leaf.preface) + key
  })
})

#let lines-to-sign(captions) = grid(
  columns: (3fr, 2fr, 1fr),
  column-gutter: 6mm,
  ..captions.map(each => block(width: 100%, stroke: (top: 0.6pt), inset: (top: 0.4em), text(small, each))),
)

#for leaf in booklet.leaves {
  set page(footer: lines-to-sign(leaf.signatures) + running-foot, footer-descent: 13mm) if slips
  pagebreak(weak: true)
  if book { title-page(leaf) } else {
    ruled-title(leaf.title + " " + h(0.2em) + emph(leaf.subtitle), if sheet { 16pt } else { 21pt }, 1pt, 0.9em)
    front(leaf.preface) + key
  }
  // A book's chapters and any table take the width of the page, and the rest run on in columns.
  let running = if booklet.contents and not book { (unit(contents(), 0pt, long: true),) } else { () }
  for chapter in leaf.chapters {
    if book { pagebreak(weak: true) }
    if book or chapter.table != none {
      chapter-head(chapter)
      if chapter.table != none { ruled-table(chapter.table) }
      in-columns(units(chapter), if chapter.layout == "list" { 3 } else { 2 })
    } else {
      running += (unit(chapter-head(chapter), if sheet { 12pt } else { 22pt }, sticky: true), ..units(chapter))
    }
  }
  in-columns(running, if sheet { 3 } else { 2 })
}
#context [#metadata(counter(page).final().first())<last-page>]
