// The booklet, which arrives as JSON, and the measures that follow from its form and paper.

#let booklet = json(bytes(sys.inputs.booklet))
#let book = booklet.form == "book"
#let slips = booklet.form == "slips"
#let sheet = booklet.form == "sheet" or slips
#let rulebook = booklet.leaves.any(leaf => leaf.chapters.any(chapter => chapter.layout == "rules"))
// At its smallest size a sheet is full, and its lines close up too.
#let full = sheet and sys.inputs.size == "8"

// Nothing on a sheet is under 8 pt. A rulebook is long, and so is set closely, but all in one size.
#let (size, small, fine, leading, gutter, margin) = if sheet {
  let margin = if slips { (x: 12mm, top: 12mm, bottom: 31mm) } else { (x: 8mm, top: 8mm, bottom: 13mm) }
  (float(sys.inputs.size) * 1pt, 8pt, 8pt, if full { 0.34em } else { 0.42em }, 3.5mm, margin)
} else if rulebook {
  (9pt, 9pt, 9pt, 0.46em, 6mm, (x: 14mm, top: 19mm, bottom: 16mm))
} else {
  (9.5pt, 8.5pt, 7.5pt, 0.52em, 8mm, (x: 18mm, top: 22mm, bottom: 20mm))
}
#let gap = leading + if full { 0.04em } else { 0.16em }
#let hairline = 0.35pt
#let paper = (a4: (width: 210mm, height: 297mm), letter: (width: 8.5in, height: 11in)).at(booklet.paper)
