#let sheet = json(bytes(sys.inputs.page))
#let portrait = bytes(json(bytes(sys.inputs.portrait)))
#let portrait-height = if portrait.len() > 0 { 30mm } else { 0mm }
#let (ink, faint, rule, accent) = (rgb("22201c"), rgb("655e55"), rgb("d5cdbf"), rgb("7a2a1d"))

#set document(title: sheet.name)
#set text(font: ("Libertinus Serif", "Noto Serif", "Noto Serif CJK SC"), size: 10pt, fill: ink)
#set text(number-type: "lining", number-width: "tabular")
#set par(leading: 0.5em, spacing: 0.6em)
#set columns(gutter: 7mm)
#set page(paper: "a4", margin: (x: 14mm, top: 14mm, bottom: 18mm), footer: context {
  set text(8pt, faint)
  if "lacks-a-font" in sys.inputs [Some letters have no font on this machine: install Noto, or use the HTML sheet.]
  h(1fr)
  if counter(page).final().first() > 1 [#box(sheet.name) · #counter(page).display("1 / 1", both: true)]
})
#show heading: it => block(width: 100%, above: 0pt, below: 2pt, inset: (bottom: 3.5pt), sticky: true,
  stroke: (bottom: 0.9pt + accent), text(8.5pt, accent, tracking: 0.9pt, upper(it.body)))

#let aside(words) = text(8.5pt, faint, words)
#let ruled(body) = block(width: 100%, spacing: 0pt, inset: (y: 4pt), stroke: (bottom: 0.4pt + rule), body)

#let boxes(line) = for (place, lost) in line.boxes.enumerate() {
  box(square(size: 7pt, inset: 0pt, stroke: 0.5pt + faint, if lost {
    std.line(start: (0pt, 7pt), end: (7pt, 0pt), stroke: 0.5pt + faint)
  }))
  h(if calc.rem(place, 5) == 4 { 5pt } else { 2pt }, weak: true)
}

#let figures(part) = context {
  let fitting(title) = calc.max(9mm, ..title.split(" ").map(word => measure(aside(word)).width + 1.5mm))
  let across(..cells) = grid(
    columns: (1fr,) + if part.columns == () { (auto,) } else { part.columns.map(fitting) },
    column-gutter: if part.columns == () { 4pt } else { 0pt },
    align: (x, _) => if x == 0 { left } else { right },
    ..cells,
  )
  if part.columns != () { block(sticky: true, spacing: 0pt, ruled(across([], ..part.columns.map(aside)))) }
  for line in part.lines {
    let label = [#line.label #emph(aside(line.detail))]
    block(breakable: false, spacing: 0pt, ruled({
      if line.shown.clusters().len() > 16 [#label #h(1fr) #strong(line.shown)] else {
        across(label, strong(line.shown), ..line.beside)
      }
      for one in line.under { text(9pt, across(pad(left: 8pt, emph(one.label)), one.shown)) }
      if line.boxes != () { block(boxes(line)) }
    }))
  }
}

#let thing(line) = ruled(if line.label == "" { line.detail } else {
  block(sticky: line.detail != "", width: 100%)[#strong(line.label) #h(1fr) #emph(aside(line.shown))]
  if line.detail != "" { block(above: 4.5pt, aside(line.detail)) }
})

#let passage(line) = ruled[#block(sticky: true, below: 5pt, aside(line.label)) #line.shown]

#let card(one) = {
  heading(one.title)
  for part in one.blocks {
    if part.style == "figures" { figures(part) } else {
      part.lines.map(if part.style == "text" { passage } else { thing }).join()
    }
  }
}

#block(width: 100%, inset: (bottom: 8pt), below: 14pt, stroke: (bottom: 1.8pt + accent), grid(
  columns: (auto, 1fr), align: bottom,
  if portrait.len() > 0 {
    pad(right: 5mm, image(portrait, height: portrait-height, width: 26mm, fit: "cover", alt: sheet.name))
  },
  {
    text(26pt, weight: "bold", top-edge: "ascender", bottom-edge: "descender", sheet.name)
    block(above: 6pt, text(10.5pt, faint, sheet.remarks.join(" · ")))
  },
))
#if sheet.credits != "" { place(bottom, float: true, text(7pt, faint, sheet.credits)) }

#layout(room => {
  let (width, gap) = ((room.width - 14mm) / 3, 15pt)
  let cards = sheet.cards.map(card)
  let heights = cards.map(one => measure(one, width: width).height + gap)
  let free = room.height - calc.max(25mm, portrait-height + 10mm) - if sheet.credits == "" { 0mm } else { 16mm }

  // The three runs of whole cards whose tallest is shortest, so that the columns end near each other.
  let ends = range(cards.len() + 1)
  let best = ends.map(a => ends.slice(a).map(b => ((0, a), (a, b), (b, cards.len())))).join().rev()
    .map(runs => (runs: runs, height: calc.max(..runs.map(run => heights.slice(..run).sum(default: 0pt)))))
    .sorted(key: way => way.height).first()

  if best.height <= free {
    grid(columns: (1fr,) * 3, column-gutter: 7mm, ..best.runs.map(run => {
      for one in cards.slice(..run) { block(below: gap, one) }
    }))
    // What is left of the page is for the pencil.
    let lines = calc.floor((free - best.height - 8mm) / 8mm)
    if lines > 1 {
      block(above: gap, heading[Notes])
      for _ in range(lines) { ruled(v(8mm - 8pt)) }
    }
  } else {
    columns(3, for (one, height) in cards.zip(heights) { block(below: gap, breakable: height > 60mm, one) })
  }
})
