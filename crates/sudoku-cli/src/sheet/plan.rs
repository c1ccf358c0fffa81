//! What stands on which page.

use std::ops::Range;

use anyhow::Result;

use super::args::{PageArgs, SheetArgs};
use super::order::Item;
use super::paper::Frame;
use super::rules;
use super::text::capitalized;
use super::words::Words;

/// The numbers of boards that fill a page well. A short sheet takes the first that holds it.
const USUAL_SLOTS: [usize; 5] = [1, 2, 4, 6, 12];
/// The most puzzles and solutions on a page, unless told otherwise. Small paper takes steps down
/// this list, and so do large boards.
const MOST_ON_A_PAGE: [(usize, usize); 3] = [(6, 12), (2, 6), (1, 4)];
/// Marks need larger cells, and their rules need room.
const MOST_WITH_MARKS: [(usize, usize); 3] = [(4, 6), (1, 4), (1, 4)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Puzzles,
    Solutions,
}

/// A chapter, the puzzles of a sheet that has none, or the solutions.
pub(super) struct Part {
    pub name: String,
    pub side: Side,
    pub items: Range<usize>,
    /// How many boards each page has room for.
    pub slots: usize,
}

#[derive(Clone, PartialEq)]
pub(super) enum Page {
    Blank,
    Title,
    Imprint,
    Contents,
    Rules,
    /// The page that opens a part, by its index.
    Opening(usize),
    /// Some of a part's items.
    Boards(usize, Range<usize>),
}

pub(super) struct Plan<'a> {
    pub items: &'a [Item],
    pub args: &'a PageArgs,
    pub words: &'a Words,
    pub frame: Frame,
    pub title: String,
    pub footer: &'a str,
    /// The rules of all puzzles, if the page of rules spares the other pages them.
    pub known_rules: Vec<String>,
    pub parts: Vec<Part>,
    pub pages: Vec<Page>,
}

impl<'a> Plan<'a> {
    pub fn new(
        items: &'a [Item],
        sheet: &'a SheetArgs,
        words: &'a Words,
        origin: &'a str,
    ) -> Result<Self> {
        let args = &sheet.pages;
        let mut plan = Self {
            items,
            args,
            words,
            frame: args.frame()?,
            title: args.title.clone().unwrap_or_else(|| words.get("title")),
            footer: args.footer.as_deref().unwrap_or(origin),
            known_rules: rules::shared(if args.rules_page { items } else { &[] }),
            parts: Vec::new(),
            pages: Vec::new(),
        };
        plan.add_parts(sheet);
        plan.add_pages();
        Ok(plan)
    }

    /// The printed number of the page at this index.
    pub fn number(&self, index: usize) -> u64 {
        u64::from(self.args.first_page.unwrap_or(1)) + index as u64
    }

    /// The number of the first such page.
    pub fn find(&self, is_wanted: impl Fn(&Page) -> bool) -> Option<u64> {
        Some(self.number(self.pages.iter().position(is_wanted)?))
    }

    /// The number of the page with an item's puzzle or solution, if the sheet has it.
    pub fn page_of(&self, item: usize, side: Side) -> Option<u64> {
        self.find(|page| match page {
            Page::Boards(part, items) => self.parts[*part].side == side && items.contains(&item),
            _ => false,
        })
    }

    fn add_parts(&mut self, sheet: &SheetArgs) {
        let (args, (puzzles, solutions)) = (self.args, self.usual_slots());
        let chapter = |item: &Item| item.chapter().filter(|_| args.chapters);
        let chapters = self.items.chunk_by(|a, b| chapter(a) == chapter(b));
        let mut start = 0;
        for items in chapters.filter(|_| !sheet.solutions_only) {
            let name = chapter(&items[0]).map(|it| it.name(self.words));
            self.parts.push(Part {
                name: name.unwrap_or_default(),
                side: Side::Puzzles,
                items: start..start + items.len(),
                slots: args.per_page.map_or(puzzles, usize::from),
            });
            start += items.len();
        }
        if !sheet.no_solutions {
            self.parts.push(Part {
                name: self.words.get("solutions"),
                side: Side::Solutions,
                items: 0..self.items.len(),
                slots: args.solutions_per_page.map_or(solutions, usize::from),
            });
        }
        for part in self.parts.iter_mut().filter(|_| args.is_book()) {
            part.name = capitalized(&part.name);
        }
    }

    /// Of puzzles and of solutions.
    fn usual_slots(&self) -> (usize, usize) {
        let is_large = self.items[0].entry.puzzle.size().side() > 9;
        let step = self.frame.paper.smallness() + usize::from(is_large);
        let most = match self.items.iter().all(|item| item.entry.rules.is_classic()) {
            true => MOST_ON_A_PAGE,
            false => MOST_WITH_MARKS,
        };
        let (puzzles, solutions) = most[step.min(most.len() - 1)];
        let fitting = |most: usize| {
            let holds_all = |&slots: &usize| slots >= self.items.len().min(most);
            USUAL_SLOTS.into_iter().find(holds_all).unwrap_or(most)
        };
        (fitting(puzzles), fitting(solutions).max(4))
    }

    fn add_pages(&mut self) {
        let args = self.args;
        if args.title_page {
            self.start_on_the_right();
            self.pages.push(Page::Title);
            self.pages
                .extend(args.imprint.as_ref().map(|_| Page::Imprint));
            self.start_on_the_right();
            self.pages.extend(args.chapters.then_some(Page::Contents));
        }
        self.pages.extend(args.rules_page.then_some(Page::Rules));
        for index in 0..self.parts.len() {
            if args.chapters || (args.title_page && index > 0) {
                self.start_on_the_right();
                self.pages.push(Page::Opening(index));
            }
            let Part { items, slots, .. } = &self.parts[index];
            let page = |start| Page::Boards(index, start..items.end.min(start + slots));
            self.pages.extend(items.clone().step_by(*slots).map(page));
        }
    }

    fn start_on_the_right(&mut self) {
        if self.frame.is_left_hand(self.number(self.pages.len())) {
            self.pages.push(Page::Blank);
        }
    }
}
