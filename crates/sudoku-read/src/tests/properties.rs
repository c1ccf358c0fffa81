//! Seeded files in random forms, whole and mutated.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use sudoku_core::Grid;

use sudoku_core::Puzzle;

use super::*;

const CASES: u64 = 300;

pub(super) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    pub(super) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

/// Gives its bytes a few at a time, as a pipe may.
struct Drip(Cursor<Vec<u8>>, Dice);

impl Read for Drip {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = buffer.len().min(1 + self.1.below(120));
        self.0.read(&mut buffer[..length])
    }
}

/// A file in parts, and the puzzles in it.
struct Sample {
    head: String,
    records: Vec<String>,
    puzzles: Vec<Puzzle>,
    line_end: &'static str,
    /// The first cell of each puzzle is this many bytes into its record.
    offset: usize,
}

impl Sample {
    fn new(dice: &mut Dice) -> Self {
        // P is the puzzle as a line, R as rows and C as fields; S is its solution.
        let (head, template) = dice.pick(&[
            ("", "P\n"),
            ("4\n", "P\n"),
            ("# list\n\n", "P  7.2\n"),
            ("", "P,S\n"),
            ("", "ab12 P 3\n"),
            ("", "P:1:S\n"),
            ("puzzle,solution\n", "P,S\n"),
            ("id,group,puzzle,solution,clues\n", "7,3,P,S,30\n"),
            ("my list;;\nid;answer;question\n", "\"a;b\";S;\"P\"\n"),
            ("", "\"a,b\",\"P\",\"S\"\n"),
            ("id\tpuzzle\n", "1\tP\n"),
            ("", "C\n"),
            ("", "R\n\n"),
            ("", "board 7\nR\n"),
            ("", "{\"id\": 1, \"puzzle\": \"P\", \"solution\": \"S\"}\n"),
        ]);
        let (blank, between) = (dice.pick(b"..00_*x"), dice.pick(&["", " ", ",", "\t"]));
        let mut sample = Self {
            head: head.to_owned(),
            records: Vec::new(),
            puzzles: Vec::new(),
            line_end: dice.pick(&["\n", "\n", "\r\n", "\r"]),
            offset: template
                .replace('S', SOLUTION)
                .find(['P', 'R', 'C'])
                .unwrap(),
        };
        for _ in 0..4 {
            let grid = sudoku_core::Transform::random(&mut dice.0).apply(&Grid::first());
            let kept = 1 + dice.below(7);
            let puzzle = Puzzle::new(
                grid.digits()
                    .map(|digit| digit * u8::from(dice.below(10) < kept)),
            )
            .unwrap();
            let line = String::from_utf8(puzzle.to_ascii(blank).to_vec()).unwrap();
            let record = template
                .replace('P', &line)
                .replace('S', &grid.to_string())
                .replace('R', &rows_of(&line, between).join("\n"))
                .replace('C', &rows_of(&line, ",").join(","));
            sample.records.push(record);
            sample.puzzles.push(puzzle);
        }
        sample
    }

    fn bytes(&self) -> Vec<u8> {
        (self.head.clone() + &self.records.concat())
            .replace('\n', self.line_end)
            .into_bytes()
    }

    fn line_of(&self, index: usize) -> u64 {
        let before = self.head.clone()
            + &self.records[..index].concat()
            + &self.records[index][..self.offset];
        1 + before.matches('\n').count() as u64
    }
}

#[test]
fn every_form_gives_its_puzzles_and_their_lines() {
    for seed in 0..CASES {
        let sample = Sample::new(&mut Dice::new(seed));
        let items = read(sample.bytes(), &Options::default());
        let found: Vec<_> = items
            .into_iter()
            .map(|item| item.map(|record| (record.puzzle.to_puzzle(), record.line)))
            .collect();
        let expected: Vec<_> = (0..4)
            .map(|index| Ok((sample.puzzles[index], sample.line_of(index))))
            .collect();
        assert_eq!(found, expected, "{:?}", sample.records[0]);
    }
}

#[test]
fn a_lost_extra_or_foreign_cell_costs_exactly_its_record() {
    for seed in 0..CASES {
        let mut dice = Dice::new(seed);
        let mut sample = Sample::new(&mut dice);
        let (victim, at) = (dice.below(4), sample.offset);
        let record = &mut sample.records[victim];
        // Between delimiters, an empty field is a blank.
        let is_field = matches!(record.as_bytes()[at + 1], b',' | b'\t');
        record.replace_range(
            at..=at,
            dice.pick(&["", "55", "q"][usize::from(is_field)..]),
        );

        let items = read(sample.bytes(), &Options::default());
        let found: Vec<_> = items
            .iter()
            .map(|item| {
                item.as_ref()
                    .map(|record| record.puzzle.to_puzzle())
                    .map_err(ReadError::line)
            })
            .collect();
        let mut expected: Vec<_> = sample.puzzles.iter().copied().map(Ok).collect();
        expected[victim] = Err(Some(sample.line_of(victim)));
        assert_eq!(found, expected, "{:?}", sample.records[victim]);
    }
}

fn mutated(dice: &mut Dice) -> Vec<u8> {
    let mut bytes = [Sample::new(dice).bytes(), Sample::new(dice).bytes()].concat();
    for _ in 0..dice.below(5) {
        let at = dice.below(bytes.len());
        let end = bytes.len().min(at + dice.pick(&[0, 1, 1, 2, 82]));
        let new = dice.pick(&[
            "", "\n", "\r", ",", " ", "\"", "#", "[", "{", "}", "7", ".", "/", "é", "\0",
        ]);
        bytes.splice(at..end, new.bytes());
    }
    bytes
}

#[test]
fn the_fast_path_and_the_size_of_reads_change_nothing() {
    for seed in 0..CASES {
        let mut dice = Dice::new(seed);
        let bytes = mutated(&mut dice);
        // Asking for the source turns the fast path off.
        let mut general = read(&bytes, &options(Detail::Source, None));
        general
            .iter_mut()
            .flatten()
            .for_each(|record| record.source = None);
        assert_eq!(
            read(&bytes, &options(Detail::Solution, None)),
            general,
            "seed {seed}"
        );
        let drip = Drip(Cursor::new(bytes), dice);
        assert_eq!(
            read_from(drip, &options(Detail::Solution, None)),
            general,
            "seed {seed}"
        );
    }
}

#[test]
fn a_malformed_nested_array_gives_the_same_errors_however_it_arrives() {
    let text = expand(&format!("[[\"$P\",\n\"$P\",{}\n oops]]\n", " ".repeat(400)));
    for seed in 0..20 {
        let drip = Drip(Cursor::new(text.clone().into()), Dice::new(seed));
        let options = Options::default();
        assert_eq!(read_from(drip, &options), read(&text, &options));
    }
}

#[test]
fn batches_hold_the_same_as_records() {
    for seed in 0..CASES {
        let mut dice = Dice::new(seed);
        let bytes = mutated(&mut dice);
        let records = read(&bytes, &Options::default()).into_iter();
        let expected: Vec<_> = records
            .map(|item| item.map(|record| (record.puzzle.to_puzzle(), record.line)))
            .collect();
        let mut reader = Reader::new("f", Cursor::new(bytes), &Options::default()).unwrap();
        let mut found = Vec::new();
        loop {
            match reader.read_batch(1 + dice.below(5)) {
                Ok(batch) if batch.puzzles.is_empty() => break,
                Ok(batch) => found.extend(
                    batch
                        .puzzles
                        .boards()
                        .map(|board| board.for_rating().unwrap())
                        .zip(batch.lines)
                        .map(Ok),
                ),
                Err(error) => found.push(Err(error)),
            }
        }
        assert_eq!(found, expected, "seed {seed}");
    }
}

#[test]
fn the_vector_parser_agrees_with_its_twin_on_every_byte() {
    for at in [0, 15, 16, 79, 80] {
        for byte in 0..=u8::MAX {
            let mut text: [u8; 81] = PUZZLE.as_bytes().try_into().unwrap();
            text[at] = byte;
            let plain =
                bare::read(&String::from_utf8_lossy(&text), Size::Nine).and_then(Result::ok);
            let is_compact = byte == b'.' || byte.is_ascii_digit();
            let expected = plain.filter(|_| is_compact && !text.ends_with(b".0"));
            assert_eq!(bare::compact(&text, Size::Nine), expected, "{byte} at {at}");
        }
    }
}
