//! Games of variants keep all the rules.

use std::collections::HashMap;

use sudoku_sizes::game::{Cell, Digit, Game, Hint, Playable, RuledBoard, Step, Technique};
use sudoku_sizes::{Confinement, Fpuzzle, Request, RuleSet, Rules, Shape, Size, VariantStream};

fn boards(size: Size, names: &str, count: u64) -> impl Iterator<Item = RuledBoard> {
    let rules = Rules::new(size).with(names.parse().unwrap());
    let stream = VariantStream::new(&rules, &Request::new(), &Confinement::default(), 5).unwrap();
    (0..count).map(move |row| stream.get(row).unwrap().puzzle().into())
}

fn of_every_rule(size: Size, count: u64) -> impl Iterator<Item = RuledBoard> {
    let mixes = ["thermo,arrow,diagonal", "killer,kropki,jigsaw"];
    (RuleSet::names().chain(mixes)).flat_map(move |names| boards(size, names, count))
}

/// A 4×4 board without digits, and with these further fields.
pub fn marked(fields: &str) -> RuledBoard {
    let grid = ["[{},{},{},{}]"; 4].join(",");
    let read = Fpuzzle::parse(&format!(r#"{{"grid":[{grid}],{fields}}}"#));
    read.unwrap().puzzle().into()
}

fn cells_in(text: &str) -> Vec<Cell> {
    let words = text.split(|c: char| !c.is_alphanumeric());
    words.filter_map(|word| word.parse().ok()).collect()
}

/// Follows the words of a step with pencil marks of its own, and the definitions of the rules.
struct Reader {
    board: RuledBoard,
    open: HashMap<Cell, Vec<Digit>>,
}

impl Reader {
    fn candidates(&self, cell: Cell) -> Vec<Digit> {
        let left = (self.board.allowed(cell)).filter(|digit| self.open[&cell].contains(digit));
        left.chain(self.board.digit_in(cell)).collect()
    }

    fn can_fill(&mut self, cells: &[Cell]) -> bool {
        let Some(&cell) = cells.iter().find(|&&it| self.board.digit_in(it).is_none()) else {
            return !self.board.rules().are_broken_by(self.board.cells());
        };
        self.candidates(cell)
            .into_iter()
            .any(|digit| self.can_fill_with(cell, digit, cells))
    }

    fn can_fill_with(&mut self, cell: Cell, digit: Digit, cells: &[Cell]) -> bool {
        let before = self.board.digit_in(cell);
        self.board.write(cell, Some(digit)).unwrap();
        let can = self.can_fill(cells);
        self.board.write(cell, before).unwrap();
        can
    }

    fn places(&self, house: &str, digit: Digit) -> Vec<Cell> {
        let (size, (kind, number)) = (self.board.size(), house.rsplit_once(' ').unwrap());
        let regions = self
            .board
            .rules()
            .shapes()
            .into_iter()
            .filter_map(|shape| match shape {
                Shape::Region { cells } => Some(cells),
                _ => None,
            });
        let (regions, height) = (Vec::from_iter(regions), size.box_rows());
        let is_inside = |cell: &Cell| {
            let (row, column) = (cell.row(), cell.column());
            let index = cell.index(size).unwrap() as u8;
            let own = match kind {
                "row" => row,
                "column" => column,
                "box" if regions.is_empty() => row / height * height + column / size.box_columns(),
                "region" => regions.iter().position(|it| it.contains(&index)).unwrap(),
                "the diagonal from r1c1 to" => return row == column,
                "the diagonal from r1c6 to" => return row + column == 5,
                _ => panic!("{house}"),
            };
            (own + 1).to_string() == number
        };
        let cells = self.board.all_cells().filter(is_inside);
        cells
            .filter(|&it| self.candidates(it).contains(&digit))
            .collect()
    }

    /// One statement and its ground, as `r1c1 is 1 or 3 (Killer cages: r1c1 + r1c2 = 4`.
    fn follow(&mut self, statement: &str) {
        let (results, ground) = statement.split_once(" (").unwrap();
        for result in results.split(" and ") {
            let (cell, words) = (cells_in(result)[0], result.split([' ', ',', '=']));
            let named = Vec::<Digit>::from_iter(words.filter_map(|word| word.parse().ok()));
            let is_kept = |digit: &Digit| named.contains(digit) != result.contains(" not ");
            if let Some(house) = ground.strip_prefix("last place in ") {
                assert!(
                    self.places(house, named[0]).iter().all(|&it| it == cell),
                    "{statement}"
                );
            } else {
                for digit in self.candidates(cell).into_iter().filter(|it| !is_kept(it)) {
                    assert!(
                        !self.can_fill_with(cell, digit, &cells_in(ground)),
                        "{statement}"
                    );
                }
            }
            self.open.get_mut(&cell).unwrap().retain(is_kept);
            if result.contains('=') {
                self.board.write(cell, Some(named[0])).unwrap();
            }
        }
    }

    fn check(game: &Game, step: &Step) {
        let board = game.board().clone();
        let open = HashMap::from_iter(
            board
                .all_cells()
                .map(|it| (it, game.candidates(it).collect())),
        );
        let mut reader = Self { board, open };
        for chain in step.chains().iter().map(ToString::to_string) {
            let told = chain.split("there is no ").next().unwrap();
            let told = told.split_once(", then ").map_or(told, |(_, rest)| {
                let assumed = step.removals()[0];
                reader
                    .board
                    .write(assumed.cell, Some(assumed.digit))
                    .unwrap();
                rest
            });
            let statements = told.split(')').filter(|it| it.contains('('));
            statements.for_each(|it| reader.follow(it.trim_start_matches(", ")));
        }
        let reason = step.reason().split(", which").next().unwrap();
        let house = reason.rsplit(" in ").next().unwrap();
        let is_sound = match step.placement() {
            _ if step.technique() == Technique::Search => true,
            Some(it) if reason.contains("only candidate") => {
                reader.candidates(it.cell) == [it.digit]
            }
            Some(it) => reader.places(house.rsplit(" of ").next().unwrap(), it.digit) == [it.cell],
            // The reader sees a full mark break sooner than a trial asks it.
            None if reader.board.clashes().next().is_some() => true,
            None => match reason.split_once(" would leave no ").unwrap().1 {
                lack if lack.starts_with("place for ") => reader
                    .places(house, lack[10..11].parse().unwrap())
                    .is_empty(),
                lack => !reader.can_fill(&cells_in(lack)),
            },
        };
        assert!(is_sound, "{step}");
    }
}

#[test]
fn steps_are_as_hard_as_the_depth_and_their_reasons_hold() {
    let mut seen = HashMap::<Technique, u32>::new();
    for board in of_every_rule(Size::Six, 6).chain(boards(Size::Nine, "killer", 1)) {
        let (mut game, mut steps) = (Game::of(board.clone()).unwrap(), board.steps().unwrap());
        for step in &mut steps {
            Reader::check(&game, &step);
            *seen.entry(step.technique()).or_default() += 1;
            game.apply(&Hint::Step(step)).unwrap();
            assert_eq!(game.mistakes().next(), None);
        }
        assert!(game.is_solved() && game.board().view().is_grid() && steps.rating().is_none());
        let depth = match steps.hardest().unwrap() {
            Technique::Search => 2,
            Technique::Trial => 1,
            _ => 0,
        };
        assert_eq!(board.view().depth(), Some(depth), "{board:?}");
    }
    assert!(
        seen[&Technique::Marks] > 100 && seen[&Technique::Trial] > 30,
        "{seen:?}"
    );
}

#[test]
fn a_digit_is_allowed_unless_it_would_clash() {
    for mut board in of_every_rule(Size::Six, 1) {
        let solution = board.only_solution().unwrap();
        for it in solution.filled().step_by(2) {
            board.write(it.cell, Some(it.digit)).unwrap();
        }
        for cell in board.all_cells().filter(|&it| board.digit_in(it).is_none()) {
            for digit in board.all_digits() {
                let mut tried = board.clone();
                tried.write(cell, Some(digit)).unwrap();
                let is_broken = board.rules().are_broken_by(tried.cells());
                assert_eq!(board.allowed(cell).any(|it| it == digit), !is_broken);
                assert_eq!(tried.clashes().next().is_some(), is_broken);
                assert!(tried.clashes().all(|it| it.cells().contains(&cell)));
            }
        }
    }
}

#[test]
fn a_clash_names_its_rule_and_only_the_cells_that_break_it() {
    let mut board = marked(
        r#""diagonal-":true,"killercage":[{"cells":["R4C1","R4C2"],"value":"4"}],
        "thermometer":[{"lines":[["R1C1","R1C2","R1C3","R1C4"]]}]"#,
    );
    for (cell, digit) in [
        ("r1c1", 2),
        ("r1c2", 1),
        ("r1c4", 4),
        ("r3c3", 2),
        ("r4c1", 3),
        ("r4c2", 4),
    ] {
        board
            .write(cell.parse().unwrap(), Digit::new(digit).ok())
            .unwrap();
    }
    assert_eq!(
        Vec::from_iter(board.clashes().map(|it| it.to_string())),
        [
            "a rule is broken by r1c1=2, r1c2=1 (Thermometers: r1c1 < r1c2 < r1c3 < r1c4)",
            "r1c1 and r3c3 both hold 2 in one diagonal",
            "a rule is broken by r4c1=3, r4c2=4 (Killer cages: r4c1 + r4c2 = 4)",
        ]
    );
    assert!(
        board
            .allowed("r1c3".parse().unwrap())
            .map(Digit::get)
            .eq([3])
    );
}

#[cfg(feature = "serde")]
#[test]
fn a_saved_game_keeps_its_marks() {
    let with_boxes = RuleSet::names().filter(|&name| name != "jigsaw");
    let tall = with_boxes.flat_map(|name| boards(Size::SixTall, name, 1));
    for board in tall.chain(boards(Size::Six, "killer,kropki,jigsaw", 1)) {
        let mut game = Game::of(board).unwrap();
        game.apply(&game.hint().unwrap()).unwrap();
        let saved = serde_json::to_string(&game).unwrap();
        assert_eq!(serde_json::from_str::<Game>(&saved).unwrap(), game);
        for (good, bad, cause) in [
            (
                r#"\"ruleset\""#,
                r#"\"quadruple\":true,\"ruleset\""#,
                "not known",
            ),
            (
                r#"[[{"#,
                r#"[[{\"value\":1,\"given\":true,"#,
                "without digits",
            ),
        ] {
            let error = serde_json::from_str::<Game>(&saved.replace(good, bad)).unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
}
