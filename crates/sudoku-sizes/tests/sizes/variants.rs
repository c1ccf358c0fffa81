//! Streams of variants keep their promises.

use std::collections::HashSet;

use sudoku_sizes::{
    BoardRef, Boards, Confinement, Engine, Fpuzzle, Request, RuleSet, RuledRow, Rules, Shape, Size,
    SplitBy, Symmetry, VariantStream,
};

fn open(
    size: Size,
    names: &str,
    request: &Request,
    within: &Confinement,
) -> Result<VariantStream, String> {
    let rules = Rules::new(size).with(names.parse().unwrap());
    VariantStream::new(&rules, request, within, 7).map_err(|error| error.to_string())
}

fn rows(size: Size, names: &str, request: &Request, count: u64) -> Vec<RuledRow> {
    let stream = open(size, names, request, &Confinement::default()).unwrap();
    (0..count).map(|row| stream.get(row).unwrap()).collect()
}

fn clues(count: u8) -> Request {
    Request::new().clues(count..=count)
}

fn refusal(size: Size, names: &str, request: &Request) -> String {
    open(size, names, request, &Confinement::default()).unwrap_err()
}

#[test]
fn every_rule_gives_minimal_puzzles_that_need_it() {
    for size in [Size::Six, Size::SixTall, Size::Nine] {
        for names in RuleSet::names().chain([
            "thermo,arrow,antiknight",
            "killer,jigsaw,kropki",
            "jigsaw,antiking",
        ]) {
            if size == Size::SixTall && names.contains("jigsaw") {
                continue;
            }
            for row in rows(size, names, &Request::new(), 3) {
                let (puzzle, rules) = (row.puzzle(), row.puzzle().rules());
                assert_eq!(puzzle.solve(), Ok(row.solution().to_board()), "{names}");
                assert!(
                    row.solution().is_grid() && puzzle.to_board().solve().is_err(),
                    "{names}"
                );
                assert!(puzzle.clue_count() == 0 || !names.contains("killer"));
                for cell in (0..size.cells()).filter(|&cell| puzzle.cells()[cell] != 0) {
                    let mut fewer = puzzle.cells().to_vec();
                    fewer[cell] = 0;
                    assert!(BoardRef::new(rules, &fewer).solve().is_err(), "{names}");
                }
            }
        }
    }
}

fn is_connected(cells: &[u8]) -> bool {
    let mut reached = vec![cells[0]];
    let touch = |a: u8, b: u8| (a / 9).abs_diff(b / 9) + (a % 9).abs_diff(b % 9) == 1;
    while let Some(&next) = cells
        .iter()
        .find(|cell| !reached.contains(cell) && reached.iter().any(|&known| touch(known, **cell)))
    {
        reached.push(next);
    }
    reached.len() == cells.len()
}

#[test]
fn cages_and_regions_are_connected_and_no_mark_hides_another() {
    let all = "killer,thermo,arrow,kropki,xv,whispers,renban,odd-even,jigsaw";
    for row in [
        rows(Size::Nine, all, &Request::new(), 30),
        rows(Size::Nine, "thermo,arrow", &clues(0), 10),
    ]
    .concat()
    {
        let (mut caged, mut cages, mut lined, mut middles) =
            (HashSet::new(), 0, HashSet::new(), HashSet::new());
        let mut cross = |a: u8, b: u8| assert!(middles.insert((a / 9 + b / 9, a % 9 + b % 9)));
        for shape in row.puzzle().rules().shapes() {
            match shape {
                Shape::Region { cells } => assert!(is_connected(&cells) && cells.len() == 9),
                Shape::Cage { cells, .. } => {
                    assert!(is_connected(&cells) && cells.len() > 1);
                    assert!(cells.into_iter().all(|cell| caged.insert(cell)));
                    cages += 1;
                }
                Shape::Line { cells, .. } => {
                    assert!(cells.iter().all(|&cell| lined.insert(cell)));
                    cells.windows(2).for_each(|step| cross(step[0], step[1]));
                }
                Shape::Dot { cells, .. } => cross(cells[0], cells[1]),
                _ => {}
            }
        }
        assert!(cages <= 30 && (cages == 0 || caged.len() == 81));
    }
}

#[test]
fn clues_symmetry_depth_and_density_are_as_asked() {
    for (names, count) in [
        ("thermo", 0),
        ("arrow", 0),
        ("kropki", 0),
        ("xv", 3),
        ("killer", 9),
        ("diagonal", 30),
        ("renban", 25),
    ] {
        for row in rows(Size::Nine, names, &clues(count), 3) {
            assert_eq!(row.puzzle().clue_count(), usize::from(count));
            assert_eq!(row.puzzle().solve(), Ok(row.solution().to_board()));
        }
    }
    for row in rows(
        Size::Nine,
        "xv",
        &Request::new().symmetry(Symmetry::HalfTurn),
        3,
    ) {
        assert!(Symmetry::HalfTurn.holds(&row.puzzle().to_board().to_puzzle().unwrap()));
    }
    for depth in [0, 1] {
        for row in rows(Size::Nine, "thermo", &Request::new().depth(depth), 4) {
            assert_eq!(row.puzzle().depth().unwrap().min(1), depth);
            assert_eq!(row.puzzle().guesses() == Some(0), depth == 0);
        }
    }
    let rules = Rules::new(Size::Nine).with(
        "odd-even"
            .parse::<RuleSet>()
            .unwrap()
            .with_density(Some(50)),
    );
    let stream = VariantStream::new(&rules, &Request::new(), &Confinement::default(), 1).unwrap();
    assert_eq!(stream.get(0).unwrap().puzzle().rules().shapes().len(), 41);
}

#[test]
fn impossible_requests_are_refused_with_the_reason() {
    let minimal = &Request::new();
    for (size, names, request, reason) in [
        (Size::Nine, "whispers", &clues(0), "relabelling"),
        (Size::Nine, "xv", &clues(0), "relabelling"),
        (
            Size::Nine,
            "whispers,renban,odd-even",
            &clues(0),
            "relabelling",
        ),
        (Size::Nine, "diagonal", &clues(7), "relabelling"),
        (Size::Four, "antiking", minimal, "no 4×4 grid"),
        (Size::Six, "diagonal,antiknight", minimal, "no 6×6 grid"),
        (Size::Six, "thermo", &clues(30).depth(1), "too rare"),
        (Size::SixTall, "jigsaw", minimal, "no boxes"),
        (Size::Sixteen, "killer", minimal, "not 16×16"),
    ] {
        assert!(refusal(size, names, request).contains(reason), "{names}");
    }
    assert!(
        "killer,clone"
            .parse::<RuleSet>()
            .unwrap_err()
            .to_string()
            .contains("\"clone\"")
    );
}

#[test]
fn the_grids_of_small_boards_are_as_many_as_is_known() {
    for (size, names, grids) in [
        (4, "diagonal", 48),
        (4, "antiknight", 24),
        (6, "diagonal", 8640),
        (6, "antiknight", 11_520),
        (6, "antiking", 74_160),
    ] {
        let row = &rows(Size::from_side(size).unwrap(), names, &Request::new(), 1)[0];
        let (blanks, mut counts) = (vec![0; size * size], Vec::new());
        let empty = Boards::from(BoardRef::new(row.puzzle().rules(), &blanks));
        Engine::default().count(&empty, u64::MAX, &mut counts);
        assert_eq!(counts, [Ok(grids)]);
    }
}

#[test]
fn splits_with_copies_share_no_key_and_repeat_no_row() {
    for (size, names) in [
        (Size::Four, "thermo"),
        (Size::Four, "diagonal"),
        (Size::Nine, "whispers"),
        (Size::Nine, "jigsaw"),
    ] {
        let mut seen = HashSet::new();
        for keys in [0..1 << 62, 1 << 62..1 << 63] {
            let mut within = Confinement::default();
            (within.keys, within.copies) = (keys.clone(), 3);
            let stream = open(size, names, &Request::new(), &within).unwrap();
            for original in (0..stream.rows().min(if size == Size::Four { 300 } else { 4 }))
                .map(|row| stream.get(row).unwrap())
            {
                for row in (0..=3).map(|copy| stream.copy(&original, copy)) {
                    assert_eq!(row.puzzle().solve(), Ok(row.solution().to_board()));
                    for &rule in SplitBy::Both.parts(size) {
                        assert!(
                            keys.contains(&row.solution().key(rule, Some(row.puzzle())).unwrap())
                        );
                    }
                    assert!(seen.insert(row));
                }
            }
        }
    }
}

#[test]
fn rows_that_share_a_grid_differ() {
    let stream = open(
        Size::Six,
        "diagonal",
        &Request::new(),
        &Confinement::default(),
    )
    .unwrap();
    let rows = Vec::from_iter((0..16).map(|pass| stream.get(pass * 8640).unwrap()));
    assert!(rows.iter().all(|row| row.solution() == rows[0].solution()));
    assert_eq!(
        (HashSet::<_>::from_iter(rows).len(), stream.rows()),
        (16, 16 * 8640)
    );
}

#[test]
fn every_row_exists_where_many_grids_have_no_fitting_puzzle() {
    let mut within = Confinement::default();
    within.keys = 0..1 << 61;
    let symmetric = Request::new().symmetry(Symmetry::Dihedral);
    for (names, request, count) in [
        ("antiknight", symmetric, 100),
        ("kropki", clues(0), 60),
        ("xv,diagonal", Request::new(), 100),
        ("jigsaw,antiknight", Request::new(), 100),
    ] {
        let stream = open(Size::Six, names, &request, &within).unwrap();
        let rows = (0..count).map(|row| stream.get(stream.rows() - 1 - row).unwrap());
        assert_eq!(HashSet::<_>::from_iter(rows).len() as u64, count);
    }
}

#[test]
fn a_jigsaw_that_fits_the_boxes_has_the_classic_key() {
    let row = &rows(Size::Nine, "diagonal,antiknight,jigsaw", &clues(70), 1)[0];
    let key = row.solution().key(SplitBy::Class, Some(row.puzzle()));
    assert_eq!(key, Some(row.solution().to_board().class_hash()));
}

#[test]
fn a_batch_judges_each_board_by_its_own_rules() {
    let killer = &rows(Size::Nine, "killer", &Request::new(), 1)[0];
    let other = rows(Size::Nine, "xv", &Request::new(), 2)[1]
        .solution()
        .to_board();
    let mut boards = Boards::from(other);
    boards.extend([
        killer.puzzle(),
        BoardRef::new(killer.puzzle().rules(), other.cells()),
    ]);
    boards.push(killer.puzzle().cells());
    let mut counts = Vec::new();
    Engine::default().count(&boards, 2, &mut counts);
    assert_eq!(counts, [Ok(1), Ok(1), Ok(0), Ok(2)]);
    assert!(boards.board(0).is_grid() && boards.board(0).for_rating().is_ok());
    assert!(
        boards
            .board(2)
            .why_no_grid()
            .unwrap()
            .contains("killercage")
    );
    assert!(
        boards
            .board(1)
            .for_rating()
            .unwrap_err()
            .to_string()
            .contains("classic")
    );
}

#[test]
fn json_that_might_hide_a_rule_is_refused_by_name() {
    let with = |more: &str| {
        let json = format!(
            r#"{{"size":4,"grid":[[{{}},{{}},{{}},{{}}]{}],{more}}}"#,
            ",[{},{},{},{}]".repeat(3)
        );
        Fpuzzle::parse(&json).map_err(|error| error.to_string())
    };
    for (more, cause) in [
        (r#""quadruple":[{"cells":["R1C1"]}]"#, "quadruple"),
        (r#""negative":["difference"]"#, "difference"),
        (r#""line":[{"lines":[["R1C1","R1C2"]]}]"#, "line"),
        (r#""killercage":[{"cells":["R5C1"]}]"#, "R5C1"),
        (r#""killercage":[{"cells":["R1C1"],"value":"<9"}]"#, "<9"),
        (r#""xv":[{"cells":["R1C1","R1C2"],"value":"I"}]"#, "letters"),
        (r#""sandwichsum":[{"cell":"R1C1","value":"2"}]"#, "point"),
        (r#""solution":[1,2]"#, "solution"),
        (
            r#""line":[{"lines":[["R1C1"]],"fromConstraint":"Entropic Line"}]"#,
            "Entropic",
        ),
        (
            r#""line":[{"lines":[["R1C1"]],"fromConstraint":"Renban"}]"#,
            "Renban",
        ),
        (r#""negative":"xv""#, "negative"),
        (r#""antiKnight":1"#, "antiKnight"),
        (r#""killercage":[{"cells":["R1C1"],"sum":3}]"#, "sum"),
        (
            r#""killercage":[{"cells":["R1C1"],"unique":false}]"#,
            "unique",
        ),
    ] {
        assert!(with(more).unwrap_err().contains(cause), "{more}");
    }
    assert!(
        with(r#""title":"A","quadruple":[],"antiking":false"#)
            .unwrap()
            .rules
            .is_classic()
    );
}

#[test]
fn rows_keys_and_measures_are_pinned() {
    let mixes = [
        "killer,jigsaw",
        "thermo,arrow,antiknight",
        "diagonal,antiknight,jigsaw",
        "jigsaw,antiking",
    ];
    let sizes = [Size::Four, Size::Six, Size::Nine];
    let mut all = Vec::from_iter(
        sizes[1..]
            .iter()
            .flat_map(|&size| RuleSet::names().map(move |names| (size, names, None, 0))),
    );
    all.extend(mixes.map(|names| (Size::Nine, names, None, 1)));
    all.extend(sizes.map(|size| (size, "thermo,kropki", Some(0), 1)));
    let sums = all.into_iter().map(|(size, names, count, copies)| {
        let mut within = Confinement::default();
        within.copies = copies;
        let stream = open(
            size,
            names,
            &count.map_or_else(Request::new, clues),
            &within,
        )
        .unwrap();
        let row = stream.copy(&stream.get(stream.rows() - 1).unwrap(), copies);
        let (puzzle, key) = (row.puzzle(), |rule| {
            row.solution().key(rule, Some(row.puzzle())).unwrap()
        });
        let text = puzzle.to_fpuzzles() + &puzzle.rules().words();
        let numbers = [
            stream.rows(),
            puzzle.fingerprint(),
            key(SplitBy::Class),
            key(SplitBy::Solution),
            puzzle.guesses().unwrap(),
            puzzle.depth().unwrap().into(),
        ];
        let mix = |sum: u64, next: u64| (sum ^ next).wrapping_mul(0x100_0000_01b3).rotate_left(5);
        text.bytes().map(u64::from).chain(numbers).fold(0, mix) as u16
    });
    assert_eq!(
        Vec::from_iter(sums),
        [
            22271, 60913, 48811, 25089, 62324, 2280, 64965, 13467, 31546, 46156, 50952, 10296,
            19358, 43168, 63988, 20040, 2706, 65119, 40910, 5819, 23275, 9672, 60901, 11880, 17560,
            24927, 21161, 13986, 407, 43365, 61023
        ]
    );
}
