//! Paper and its margins, in millimetres.

use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Result, ensure};

const NAMED: [(&str, f64, f64); 7] = [
    ("a3", 297.0, 420.0),
    ("a4", 210.0, 297.0),
    ("a5", 148.0, 210.0),
    ("a6", 105.0, 148.0),
    ("b5", 176.0, 250.0),
    ("letter", 215.9, 279.4),
    ("legal", 215.9, 355.6),
];
const UNITS: [(&str, f64); 4] = [("mm", 1.0), ("cm", 10.0), ("in", 25.4), ("pt", 25.4 / 72.0)];
const SIDES: RangeInclusive<f64> = 60.0..=1200.0;
/// The least width and height between the margins.
const LEAST_ROOM: f64 = 40.0;
/// The foot of a page reaches into its margin.
const LEAST_MARGIN: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Paper {
    pub width: f64,
    pub height: f64,
}

impl Default for Paper {
    fn default() -> Self {
        "a4".parse().expect("it has a name")
    }
}

impl Paper {
    /// 0 for paper like A4, 1 like A5 and 2 like A6.
    pub fn smallness(self) -> usize {
        let side = self.width.min(self.height);
        usize::from(side < 180.0) + usize::from(side < 120.0)
    }
}

impl FromStr for Paper {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().to_lowercase();
        if let Some(&(_, width, height)) = NAMED.iter().find(|paper| paper.0 == text) {
            return Ok(Self { width, height });
        }
        let measured = text.split_once(['x', '×']).and_then(|(width, height)| {
            let (_, unit) = UNITS.iter().find(|unit| height.ends_with(unit.0))?;
            let width = millimetres(width).or_else(|| Some(number(width)? * unit))?;
            Some([width, millimetres(height)?].map(to_tenths))
        });
        let names = NAMED.map(|paper| paper.0).join(", ");
        let [width, height] = measured.ok_or(format!(
            "expected {names}, or a width and height in mm, cm, in or pt, such as 6x9in"
        ))?;
        match SIDES.contains(&width) && SIDES.contains(&height) {
            true => Ok(Self { width, height }),
            false => Err(format!(
                "that is {width} by {height} mm, but each side must be from {} to {} mm",
                SIDES.start(),
                SIDES.end()
            )),
        }
    }
}

/// A length with its unit, which 0 may leave out.
pub(super) fn length(text: &str) -> Result<f64, &'static str> {
    let length = millimetres(&text.to_lowercase()).or(number(text).filter(|it| *it == 0.0));
    (length.map(to_tenths)).ok_or("expected a length in mm, cm, in or pt, such as 6mm or 0.25in")
}

fn millimetres(text: &str) -> Option<f64> {
    let with = |&(name, unit): &(&str, f64)| Some(number(text.trim().strip_suffix(name)?)? * unit);
    UNITS.iter().find_map(with)
}

fn number(text: &str) -> Option<f64> {
    let number = text.trim().parse::<f64>().ok();
    number.filter(|it| it.is_finite() && it.is_sign_positive())
}

/// A page's drawing is given in tenths, and would spill onto a second page if it were any larger.
fn to_tenths(length: f64) -> f64 {
    (10.0 * length).round() / 10.0
}

/// The part of the paper that is printed on.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub paper: Paper,
    pub margin: f64,
    /// What facing pages add to the inner margin.
    binding: Option<f64>,
}

impl Frame {
    pub fn new(paper: Paper, margin: Option<f64>, binding: Option<f64>) -> Result<Self> {
        let margin = margin.unwrap_or([16.0, 12.0, 8.0][paper.smallness()]);
        ensure!(
            margin >= LEAST_MARGIN,
            "--margin must be at least {LEAST_MARGIN} mm"
        );
        let frame = Self {
            paper,
            margin,
            binding,
        };
        ensure!(
            frame.width().min(frame.height()) >= LEAST_ROOM,
            "the margins leave less than {LEAST_ROOM} mm of paper that is {} by {} mm; \
             give a smaller --margin or --binding, or a larger --paper",
            paper.width,
            paper.height
        );
        Ok(frame)
    }

    pub fn width(self) -> f64 {
        self.paper.width - 2.0 * self.margin - self.binding.unwrap_or(0.0)
    }

    pub fn height(self) -> f64 {
        self.paper.height - 2.0 * self.margin
    }

    /// Whether this page lies to the left of the binding.
    pub fn is_left_hand(self, page: u64) -> bool {
        self.binding.is_some() && page.is_multiple_of(2)
    }

    /// The left margin of this page.
    pub fn left(self, page: u64) -> f64 {
        let binding = self.binding.filter(|_| !self.is_left_hand(page));
        self.margin + binding.unwrap_or(0.0)
    }
}
