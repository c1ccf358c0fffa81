//! From a file's rows to its report.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use sudoku_core::rating::Rating;
use sudoku_read::inputs::{Listing, Whole};
use sudoku_sizes::{Feature, Rules};

use super::classes::{self, Duplicates, Fingerprint, by_chance, expected_equivalent};
use super::draws::Draws;
use super::examine::{Examined, Prints};
use super::families::Families;
use super::finding::{Fault, Finding};
use super::report::{FileReport, RatingCount};
use super::uniformity::Uniformity;

/// Fewer grids than this get no verdict on uniformity.
const FEW: u64 = 20;

type Sorted = Vec<Vec<Fingerprint>>;

#[derive(Default)]
pub(super) struct Tally {
    file: FileReport,
    families: Families,
    draws: Draws,
    has_named_groups: bool,
    nearly_full: Finding,
    ratings: BTreeMap<Rating, u64>,
}

impl Tally {
    pub(super) fn new(name: &str, part_of: Option<&Listing>) -> Self {
        let mut tally = Self::default();
        tally.file.name = name.to_owned();
        tally.file.promised_rows = part_of.and_then(|part| part.rows);
        tally.file.faults = Fault::LISTED.map(|it| (it, Finding::default())).into();
        if let Some(Whole::Side(side)) = part_of.map(|part| &part.whole) {
            tally.file.side = Some(side.clone());
        }
        tally
    }

    pub(super) fn add(&mut self, found: &mut Examined) {
        let file = &mut self.file;
        file.rows += found.records;
        file.stored_solutions += found.stored_solutions;
        file.variants += found.variants;
        self.has_named_groups |= found.has_named_groups;
        for (clues, &count) in found.clues.iter().enumerate().filter(|it| *it.1 > 0) {
            *file.clues.entry(clues).or_default() += count;
        }
        self.draws.append(&found.draws);
        self.families.members.append(&mut found.members);
        for &rating in &found.ratings {
            *self.ratings.entry(rating).or_default() += 1;
        }
        for (fault, line, cause) in found.faults.drain(..) {
            file.faults.entry(fault).or_default().add(line, None, cause);
        }
        for (line, cause) in found.nearly_full.drain(..) {
            self.nearly_full.add(line, None, cause);
        }
    }

    /// Also returns the families, and the sorted shards of both kinds of prints.
    pub(super) fn finish(
        mut self,
        prints: &Prints,
        rules: &Rules,
        threads: usize,
    ) -> Result<(FileReport, Families, [Sorted; 2])> {
        let (name, is_listed) = (&self.file.name, self.file.promised_rows.is_some());
        match self.file.faults[&Fault::UnreadableRows].first.first() {
            _ if !self.file.clues.is_empty() => {}
            // With no row to judge, the file is more likely of another kind than a faulty dataset.
            Some(first) => bail!("{name}, {first}"),
            // A small split may leave a shard without rows, but a failed export shouldn't pass.
            None if is_listed => {}
            None => bail!("{name} has no rows"),
        }
        self.families.sort();
        let [by_class, by_solution] = prints.each_ref().map(|shards| {
            shards.drain(threads, |mut shard| {
                classes::sort(&mut shard);
                (classes::within(&shard), shard)
            })
        });
        let (mut classes, mut duplicates, mut sorted) = (0, Duplicates::default(), Vec::new());
        for ((count, found), shard) in by_class? {
            (classes, duplicates.grouped) = (classes + count, duplicates.grouped + found.grouped);
            duplicates.repeats.merge(found.repeats);
            duplicates.equivalent.merge(found.equivalent);
            sorted.push(shard);
        }
        let sorted = [sorted, by_solution?.into_iter().map(|it| it.1).collect()];
        let expected = expected_equivalent((classes + duplicates.equivalent.count) as f64);
        let file = &mut self.file;
        (file.classes, file.grouped_transforms) = (classes, duplicates.grouped);
        file.faults.insert(Fault::Repeats, duplicates.repeats);
        file.equivalent_rows.found = duplicates.equivalent;
        file.equivalent_rows.expected_by_chance = by_chance(rules, file.variants, expected);
        file.promised_rows.take_if(|rows| *rows == file.rows);
        let has_ranks = rules.offers(Feature::Ranks) && file.variants == 0;
        file.uniformity = has_ranks.then(|| Uniformity::new(self.draws.finish()));
        (file.ratings).extend(self.ratings.iter().map(|(rating, &count)| RatingCount {
            rating: rating.to_string(),
            tier: rating.tier().name(),
            count,
        }));
        // The groups of a file that a manifest lists are our own, and small boards have too few
        // classes to judge groups by.
        if !is_listed && !rules.has_few_grids() {
            self.file.hidden_by_groups = self.hidden_by_groups();
        }
        if self.file.clues.get(&rules.size().cells()).unwrap_or(&0) * 2 > self.file.rows {
            let invalid = self.file.faults.entry(Fault::InvalidGrids).or_default();
            invalid.merge(self.nearly_full);
        }
        Ok((self.file, self.families, sorted))
    }

    /// How many rows the groups keep from a check, if that is most rows and the groups don't look
    /// like an augmentation's.
    fn hidden_by_groups(&self) -> Option<u64> {
        let file = &self.file;
        let hidden = self
            .draws
            .following_their_group
            .max(file.grouped_transforms);
        let originals = file.classes + file.equivalent_rows.found.count;
        // A transform keeps the class. The margin is for wrong rows, which each have their own.
        let mix_classes = originals > 2 * (file.rows - self.draws.following_their_group);
        let are_numbered_classes =
            !self.has_named_groups && originals > 1 && file.classes == originals;
        let is_doubtful = mix_classes || originals < FEW && !are_numbered_classes;
        (is_doubtful && 2 * hidden > file.rows).then_some(hidden)
    }
}
