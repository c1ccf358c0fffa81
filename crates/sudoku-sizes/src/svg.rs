//! One board as a drawing. Its lines and digits are in tenths of a cell, and its marks in hundredths.
//! Sheets of classic puzzles have the same bytes in every release.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::fmt::{self, Write};

use crate::{Board, BoardRef, Colour, Rules, Shape, Size};

const CELL: i32 = 100;
const THICK: i32 = 7;
const MARGINS_IN_WIDTH: f64 = 100.0;
/// It keeps shaded regions apart where they touch.
const SHADE_INSET: i32 = 6;
const CAGE_INSET: i32 = 10;
/// Right, down, left and up, in rows and columns.
const CLOCKWISE: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// How a line of one colour stays apart from the others in black and white.
struct Band {
    colour: Colour,
    /// Pale, so that digits show on it.
    fill: &'static str,
    edge: &'static str,
    dashes: Option<&'static str>,
    legend: &'static str,
}

const BANDS: [Band; 3] = [
    Band {
        colour: Colour::Green,
        fill: "#B4F0B4",
        edge: "#17701F",
        dashes: Some("4 6"),
        legend: "Green lines have dotted edges.",
    },
    Band {
        colour: Colour::Purple,
        fill: "#F5D0F5",
        edge: "#8E2A96",
        dashes: None,
        legend: "Purple lines have solid edges.",
    },
    Band {
        colour: Colour::Blue,
        fill: "#B5E6FA",
        edge: "#11628C",
        dashes: Some("30 20"),
        legend: "Blue lines have dashed edges.",
    },
];

impl Rules {
    /// The sentences that tell the lines of a [drawing](BoardRef::to_svg) apart without colour, one
    /// a line. There are none if nothing is coloured.
    pub fn legend(&self) -> String {
        let shapes = self.shapes();
        let is_drawn = |band: &&Band| {
            (shapes.iter())
                .any(|it| matches!(it, Shape::Line { colour, .. } if *colour == band.colour))
        };
        Vec::from_iter(BANDS.iter().filter(is_drawn).map(|band| band.legend)).join("\n")
    }

    /// The share of a [drawing](BoardRef::to_svg)'s width that lies between each edge and the cells.
    pub fn svg_inset(&self) -> f64 {
        let (margin, side) = (1.0 / MARGINS_IN_WIDTH, self.size().side() as f64);
        match has_outside(&self.shapes()) {
            true => margin + (1.0 - 2.0 * margin) / (side + 2.0),
            false => margin,
        }
    }
}

impl BoardRef<'_> {
    /// The board and all its marks as a square `<svg>` element, for a file, a web page or another
    /// drawing, in whose units `width` is. It needs no style sheet.
    ///
    /// The digits of `entries`, such as a solution, fill its blanks in a lighter type.
    ///
    /// ```
    /// use sudoku_sizes::{Board, BoardRef, Size};
    ///
    /// let puzzle = Board::parse(Size::Four, "1... ..2. .3.. ...4")?;
    /// let svg = BoardRef::new(&Size::Four.into(), puzzle.cells()).to_svg(&[], 200.0);
    /// assert!(svg.starts_with("<svg ") && svg.contains(">1234</text>"));
    /// # Ok::<(), sudoku_sizes::Error>(())
    /// ```
    pub fn to_svg(self, entries: &[u8], width: f64) -> String {
        // The outer line reaches past the board.
        let margin = width / MARGINS_IN_WIDTH;
        let board = self.to_svg_group(entries, width - 2.0 * margin);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" class="sudoku" width="{width:.2}" height="{width:.2}" viewBox="0 0 {width:.2} {width:.2}" font-family="Helvetica,Arial,sans-serif">
<style>.sudoku .clue{{font-weight:bold}}.sudoku .answer{{fill:#555}}</style>
<rect width="{width:.2}" height="{width:.2}" fill="white"/>
<g transform="translate({margin:.2} {margin:.2})">
{board}</g>
</svg>
"#
        )
    }

    /// The same as a file for a layout program, 100 mm wide. Many of those know neither style sheets
    /// nor lists of positions, so each digit is an element with its own attributes.
    pub fn to_svg_file(self, entries: &[u8]) -> String {
        let board = self.drawn(entries, 98.0, true);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="100mm" height="100mm" viewBox="0 0 100 100" font-family="Helvetica,Arial,sans-serif">
<rect width="100" height="100" fill="white"/>
<g transform="translate(1 1)">
{board}</g>
</svg>
"#
        )
    }

    /// The same as a `<g>` element, for a drawing that styles the classes `clue` and `answer` itself.
    pub fn to_svg_group(self, entries: &[u8], width: f64) -> String {
        self.drawn(entries, width, false)
    }

    fn drawn(self, entries: &[u8], width: f64, is_plain: bool) -> String {
        let (size, svg) = (self.rules().size(), String::new());
        let mut pen = Pen {
            size,
            is_plain,
            svg,
        };
        (pen.board(self, entries, width)).expect("a string takes any text");
        pen.svg
    }
}

struct Pen {
    size: Size,
    /// Whether it draws for a layout program.
    is_plain: bool,
    svg: String,
}

impl Pen {
    fn board(&mut self, board: BoardRef, entries: &[u8], width: f64) -> fmt::Result {
        let shapes = board.rules().shapes();
        let (margin, shift) = if has_outside(&shapes) {
            (20, " translate(10 10)")
        } else {
            (0, "")
        };
        let scale = width / (10 * self.size.side() + margin) as f64;
        // Digits make room for the sums of cages.
        let has_cages = shapes.iter().any(|it| matches!(it, Shape::Cage { .. }));
        let font = if has_cages { 5.4 } else { 6.4 };
        writeln!(
            self.svg,
            r#"<g transform="scale({scale:.4}){shift}" font-size="{font}" text-anchor="middle">"#
        )?;
        let is_under_the_grid = |it: &&Shape| {
            matches!(
                it,
                Shape::Shade { .. } | Shape::Line { .. } | Shape::Spot { .. }
            )
        };
        let (under, over): (Vec<_>, Vec<_>) = shapes.iter().partition(is_under_the_grid);
        self.marks(&under)?;
        self.rule((1, 1), "#777", 2)?;
        let boxes = match board.rules().has_regions() {
            true => (self.size.side(), self.size.side()),
            false => (self.size.box_rows(), self.size.box_columns()),
        };
        self.rule(boxes, "black", THICK)?;
        self.marks(&over)?;
        let clues = board.cells();
        self.digits("clue", clues.iter().copied())?;
        if !entries.is_empty() {
            let filled = clues.iter().zip(entries);
            self.digits(
                "answer",
                filled.map(|(&clue, &entry)| if clue == 0 { entry } else { 0 }),
            )?;
        }
        self.svg.write_str("</g>\n")
    }

    fn marks(&mut self, shapes: &[&Shape]) -> fmt::Result {
        if shapes.is_empty() {
            return Ok(());
        }
        self.svg += "<g transform=\"scale(0.1)\" stroke-linejoin=\"round\">\n";
        shapes.iter().try_for_each(|it| self.shape(it))?;
        // No cage may cross another's sum.
        for shape in shapes {
            if let Shape::Cage { cells, text } = shape {
                self.cage_sum(cells[0], text)?;
            }
        }
        self.svg.write_str("</g>\n")
    }

    fn shape(&mut self, shape: &Shape) -> fmt::Result {
        match *shape {
            Shape::Shade { ref cells, colour } => {
                let (path, colour) = (self.outline(cells, SHADE_INSET), colour.hex());
                writeln!(
                    self.svg,
                    r#"<path d="{path}" fill="{colour}" fill-opacity="0.6"/>"#
                )
            }
            Shape::Diagonal { rises } => {
                let end = self.end();
                let (left, right) = if rises { (end, 0) } else { (0, end) };
                self.stroke(&format!("M0 {left}L{end} {right}"), "#999", 3, "")
            }
            Shape::Line {
                ref cells,
                colour,
                width,
                has_head,
            } => self.line(cells, colour, width.into(), has_head),
            Shape::Spot {
                ref cells,
                is_round,
                colour,
                outline,
                width,
            } => {
                let (path, width) = (path(&self.centres(cells)), i32::from(width));
                if !is_round {
                    // A square looks larger than a circle of its width.
                    let (width, edge) = (width * 9 / 10, outline.map_or("none", Colour::hex));
                    return self.centres(cells).into_iter().try_for_each(|(x, y)| {
                        let (x, y, fill) = (x - width / 2, y - width / 2, colour.hex());
                        writeln!(
                            self.svg,
                            r#"<rect x="{x}" y="{y}" width="{width}" height="{width}" fill="{fill}" stroke="{edge}"/>"#
                        )
                    });
                }
                let rim = outline.map(|colour| (colour, width));
                let inside = (colour, if rim.is_some() { width - 9 } else { width });
                (rim.into_iter().chain([inside])).try_for_each(|(colour, width)| match cells[..] {
                    [cell] => self.disc(self.centre(cell), width, colour.hex()),
                    _ => self.stroke(&path, colour.hex(), width, ROUND),
                })
            }
            Shape::Cage { ref cells, .. } => {
                let path = self.outline(cells, CAGE_INSET);
                self.stroke(&path, "black", 2, r#" stroke-dasharray="8 5""#)
            }
            Shape::Region { ref cells } => self.stroke(&self.outline(cells, 0), "black", THICK, ""),
            Shape::Dot {
                cells,
                colour,
                ref text,
            } => {
                let [a, b] = cells.map(|cell| self.centre(cell));
                let middle = ((a.0 + b.0) / 2, (a.1 + b.1) / 2);
                let width = if text.is_empty() { 20 } else { 30 };
                if colour.is_some() {
                    self.disc(middle, width + 6, "black")?;
                }
                self.disc(middle, width, colour.unwrap_or(Colour::White).hex())?;
                let ink = if colour == Some(Colour::Black) {
                    "white"
                } else {
                    "black"
                };
                self.text(middle, if colour.is_some() { 24 } else { 32 }, ink, text)
            }
            Shape::Outside {
                cell,
                step,
                ref text,
            } => {
                let ((x, y), (down, right)) =
                    (self.centre(cell), (i32::from(step.0), i32::from(step.1)));
                let back = |distance: i32| (x - distance * right, y - distance * down);
                if down * right == 0 {
                    return self.text(back(88), 46, "black", text);
                }
                self.arrow(&[back(80), back(58)], "black", 3, 12)?;
                self.text(back(106), 42, "black", text)
            }
        }
    }

    fn line(&mut self, cells: &[u8], colour: Colour, width: i32, has_head: bool) -> fmt::Result {
        let points = self.centres(cells);
        if has_head {
            return self.arrow(&points, colour.hex(), width, 22);
        }
        let path = path(&points);
        let Some(band) = BANDS.iter().find(|band| band.colour == colour) else {
            return self.stroke(&path, colour.hex(), width, ROUND);
        };
        let (rim, edge) = match band.dashes {
            None => (4, ROUND.into()),
            Some(dashes) => (8, format!(r#" stroke-dasharray="{dashes}""#)),
        };
        self.stroke(&path, band.edge, width + rim, &edge)?;
        self.stroke(&path, band.fill, width, ROUND)
    }

    /// A line whose head has barbs of this length.
    fn arrow(&mut self, points: &[(i32, i32)], colour: &str, width: i32, barb: i32) -> fmt::Result {
        let mut line = path(points);
        if let [.., before, (x, y)] = *points {
            let (right, down) = ((x - before.0).signum(), (y - before.1).signum());
            let barb = if right * down == 0 {
                barb * 7 / 10
            } else {
                barb / 2
            };
            let end = |turn: i32| {
                (
                    x - barb * (right + turn * down),
                    y - barb * (down - turn * right),
                )
            };
            line += &path(&[end(1), (x, y), end(-1)]);
        }
        self.stroke(&line, colour, width, ROUND)
    }

    /// Lines between every so many rows and columns.
    fn rule(&mut self, (rows, columns): (usize, usize), colour: &str, width: i32) -> fmt::Result {
        let (mut path, end) = (String::new(), 10 * self.size.side());
        for at in (0..=end).step_by(10) {
            if at % (10 * rows) == 0 {
                write!(path, "M0 {at}H{end}")?;
            }
            if at % (10 * columns) == 0 {
                write!(path, "M{at} 0V{end}")?;
            }
        }
        let width = f64::from(width) / 10.0;
        writeln!(
            self.svg,
            r#"<path d="{path}" stroke="{colour}" stroke-width="{width}" stroke-linecap="square"/>"#
        )
    }

    fn cage_sum(&mut self, cell: u8, sum: &str) -> fmt::Result {
        if sum.is_empty() {
            return Ok(());
        }
        let ((x, y), width) = (self.centre(cell), 15 * sum.len() as i32 + 3);
        let (x, y) = (x - 45, y - 45);
        writeln!(
            self.svg,
            r#"<rect x="{x}" y="{y}" width="{width}" height="24" fill="white"/>"#
        )?;
        self.text((x + width / 2, y + 12), 26, "black", sum)
    }

    /// One element places all the digits, since browsers are slow to print thousands of elements.
    fn digits(&mut self, class: &str, cells: impl Iterator<Item = u8>) -> fmt::Result {
        let (mut xs, mut ys, mut digits) = (Vec::new(), Vec::new(), String::new());
        let side = self.size.side();
        for (cell, digit) in cells
            .enumerate()
            .filter(|it| (1..=side).contains(&it.1.into()))
        {
            xs.push((10 * (cell % side) + 5).to_string());
            ys.push(format!("{}.3", 10 * (cell / side) + 7));
            digits.push(Board::symbol(digit, b'.').into());
        }
        if self.is_plain {
            let style = if class == "clue" {
                r#"font-weight="bold""#
            } else {
                r##"fill="#555""##
            };
            return (xs.iter().zip(&ys).zip(digits.chars())).try_for_each(|((x, y), digit)| {
                writeln!(self.svg, r#"<text x="{x}" y="{y}" {style}>{digit}</text>"#)
            });
        }
        let (x, y) = (xs.join(" "), ys.join(" "));
        writeln!(
            self.svg,
            r#"<text class="{class}" x="{x}" y="{y}">{digits}</text>"#
        )
    }

    /// The texts of marks are numbers and letters, which need no escapes.
    fn text(&mut self, (x, y): (i32, i32), font: i32, colour: &str, text: &str) -> fmt::Result {
        if text.is_empty() {
            return Ok(());
        }
        let y = baseline(y, font);
        writeln!(
            self.svg,
            r#"<text x="{x}" y="{y}" font-size="{font}" fill="{colour}">{text}</text>"#
        )
    }

    fn disc(&mut self, (x, y): (i32, i32), width: i32, colour: &str) -> fmt::Result {
        let radius = width / 2;
        writeln!(
            self.svg,
            r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>"#
        )
    }

    fn stroke(&mut self, path: &str, colour: &str, width: i32, more: &str) -> fmt::Result {
        writeln!(
            self.svg,
            r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"{more}/>"#
        )
    }

    /// Closed paths that run so far inside the border of some cells, with those on their right.
    fn outline(&self, cells: &[u8], inset: i32) -> String {
        let side = self.size.side() as i32;
        let cells = Vec::from_iter(
            cells
                .iter()
                .map(|&it| (i32::from(it) / side, i32::from(it) % side)),
        );
        let next = |(row, column): (i32, i32), way: usize| {
            (row + CLOCKWISE[way % 4].0, column + CLOCKWISE[way % 4].1)
        };
        // An edge is a cell, and the way in which the path passes it.
        let edges = cells
            .iter()
            .flat_map(|&cell| (0..4).map(move |way| (cell, way)));
        let mut edges =
            Vec::from_iter(edges.filter(|&(cell, way)| !cells.contains(&next(cell, way + 3))));
        let mut outline = String::new();
        while let Some(&(mut cell, mut way)) = edges.first() {
            let mut corners = Vec::new();
            while let Some(place) = edges.iter().position(|&edge| edge == (cell, way)) {
                edges.remove(place);
                let (ahead, across) = (next(cell, way), next(next(cell, way), way + 3));
                let (forth, left) = (CLOCKWISE[way], CLOCKWISE[(way + 3) % 4]);
                let corner = |ahead: i32| {
                    let along = |at: i32, forth: i32, left: i32| {
                        CELL * at + CELL / 2 + forth * ahead + left * (CELL / 2 - inset)
                    };
                    (
                        along(cell.1, forth.1, left.1),
                        along(cell.0, forth.0, left.0),
                    )
                };
                if !cells.contains(&ahead) {
                    corners.push(corner(CELL / 2 - inset));
                    way = (way + 1) % 4;
                } else if cells.contains(&across) {
                    corners.push(corner(CELL / 2 + inset));
                    (cell, way) = (across, (way + 3) % 4);
                } else {
                    cell = ahead;
                }
            }
            outline = outline + &path(&corners) + "Z";
        }
        outline
    }

    fn end(&self) -> i32 {
        CELL * self.size.side() as i32
    }

    fn centre(&self, cell: u8) -> (i32, i32) {
        let (cell, side) = (i32::from(cell), self.size.side() as i32);
        (
            CELL * (cell % side) + CELL / 2,
            CELL * (cell / side) + CELL / 2,
        )
    }

    fn centres(&self, cells: &[u8]) -> Vec<(i32, i32)> {
        cells.iter().map(|&cell| self.centre(cell)).collect()
    }
}

/// Such clues get a cell's room all round the board.
fn has_outside(shapes: &[Shape]) -> bool {
    shapes.iter().any(|it| matches!(it, Shape::Outside { .. }))
}

const ROUND: &str = r#" stroke-linecap="round""#;

fn path(points: &[(i32, i32)]) -> String {
    let points = Vec::from_iter(points.iter().map(|(x, y)| format!("{x} {y}")));
    format!("M{}", points.join("L"))
}

/// Where digits and capitals stand if their middle is at `y`.
fn baseline(y: i32, font: i32) -> i32 {
    y + font * 36 / 100
}
