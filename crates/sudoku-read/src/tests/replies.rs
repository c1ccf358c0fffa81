//! Which board a reply gives, at every size.

use super::shapes::{marks, numbers, samples};
use crate::{answer_in, answer_to};

fn lines(board: &[u8], write: impl Fn(usize, &[u8]) -> String) -> String {
    let rows = board.chunks(board.len().isqrt()).zip(1..);
    String::from_iter(rows.map(|(row, number)| write(number, row) + "\n"))
}

fn block(board: &[u8]) -> String {
    lines(board, |_, row| numbers(row, " "))
}

/// The cells of `board` that `is_listed` picks, by row and column from 1.
pub(super) fn listed(
    board: &[u8],
    is_listed: impl Fn(usize) -> bool,
    write: impl Fn(usize, usize, u8) -> String,
) -> Vec<String> {
    let side = board.len().isqrt();
    let cells = (0..board.len()).filter(|&at| is_listed(at));
    Vec::from_iter(cells.map(|at| write(at / side + 1, at % side + 1, board[at])))
}

#[test]
fn thoughts_tags_and_the_puzzle_are_told_from_the_answer() {
    for (options, puzzle, solution) in samples() {
        let mut wrong = solution.clone();
        wrong.swap(1, 2);
        for (template, expected) in [
            ("<think>$S</think>I give up.", None),
            ("<think>So <answer>$S</answer>", None),
            ("<THINKING>$S", None),
            ("◁think▷$S◁/think▷No.", None),
            ("<|begin_of_box|>$S<|end_of_box|>", Some(&solution)),
            ("$S</think>No idea.", None),
            ("$S<answer></answer>", None),
            ("$S\nSo: <answer>No solution</answer>", None),
            ("$S\nSo: <answer>\n1 2", None),
            ("$W</think>$S", Some(&solution)),
            ("$S<think>or $W</think>", Some(&solution)),
            ("<think>$S</think>$W", Some(&wrong)),
            ("$S\nOr rather:\n$W", Some(&wrong)),
            ("I need no <think> tags.\n$S", Some(&solution)),
            ("Are <answer></answer> tags wanted?\n$S", Some(&solution)),
            (
                "$S\nIt goes between <answer> and </answer>.",
                Some(&solution),
            ),
            (
                "<answer>$S</answer>\nSee the <answer> tag, all 9 rows.",
                Some(&solution),
            ),
            ("$S\nThis keeps the clues of\n$P", Some(&solution)),
            ("$W\nThis keeps the clues of\n$P", Some(&wrong)),
            ("I can't solve\n$P", Some(&puzzle)),
        ] {
            for write in [block, |board: &[u8]| marks(board) + "\n"] {
                let text = (template.replace("$S", &write(&solution)))
                    .replace("$W", &write(&wrong))
                    .replace("$P", &write(&puzzle));
                let found = answer_to(&puzzle, &text, options.size);
                assert_eq!(found.as_deref(), expected.map(|it| &it[..]), "{text}");
            }
        }
        let text = format!("{} solves {}", marks(&solution), marks(&puzzle));
        assert_eq!(*answer_in(&text, options.size).unwrap(), solution);
    }
}

#[test]
fn lines_of_checking_are_no_answer() {
    for (options, puzzle, solution) in samples() {
        let side = options.size.side();
        let columns = (0..side * side).map(|at| solution[at % side * side + at / side]);
        let (columns, mut other) = (Vec::from_iter(columns), solution.clone());
        other.reverse();
        let labelled = |board: &[u8], label: &str| {
            lines(board, |at, row| {
                label.replace('#', &at.to_string()) + &numbers(row, ", ")
            })
        };
        for check in [
            labelled(&other, "Column #: "),
            labelled(&other, "- **Box #** (rows 1-3): "),
            labelled(&other, "Top left box: "),
            "The columns:\n".to_owned() + &labelled(&columns, "#. "),
            labelled(&columns, "Spalte #: "),
        ] {
            let text = format!("I get:\n{}{check}", block(&solution));
            let found = answer_to(&puzzle, &text, options.size);
            assert_eq!(found.as_deref(), Some(&*solution), "{text}");
        }
    }
}

#[test]
fn emphasis_and_types_are_no_part_of_a_board() {
    let dresses = [
        "**#**",
        "*#*",
        "__#__",
        "_#_",
        "`#`",
        "$#$",
        "\\mathbf{#}",
        "\\textcolor{red}{\\textbf{#}}",
        "{\\color{blue} #}",
        "<b>#</b>",
        "<span style=\"color: red\">#</span>",
        "np.int64(#)",
        "tensor(#, device='cuda:0')",
    ];
    for (options, puzzle, solution) in samples() {
        let check = |text: String| {
            for text in [format!("It is:\n{text}\nDone."), text] {
                let found = answer_to(&puzzle, &text, options.size);
                assert_eq!(found.as_deref(), Some(&*solution), "{text}");
            }
        };
        for dress in dresses {
            let dressed = |text: String| dress.replace('#', &text);
            for (between, step) in [(" ", 1), (" | ", 2), (" & ", 3), (", ", 1)] {
                check(lines(&solution, |_, row| {
                    let cells = row.iter().enumerate().map(|(at, cell)| match at % step {
                        0 => dressed(cell.to_string()),
                        _ => cell.to_string(),
                    });
                    Vec::from_iter(cells).join(between)
                }));
            }
            check(lines(&solution, |_, row| dressed(numbers(row, " "))));
            check(lines(&solution, |_, row| dressed(marks(row))));
            check(dressed(marks(&solution)) + ".");
        }
        let rows = Vec::from_iter(solution.chunks(options.size.side()));
        check(format!("```json\n{{\"solution\": {rows:#?}}}\n```"));
        check(format!("{solution:#?}"));
        let matrix = Vec::from_iter(rows.iter().map(|row| numbers(row, "&"))).join("\\\\");
        check(format!(
            "$\\boxed{{\\begin{{bmatrix}}{matrix}\\end{{bmatrix}}}}$"
        ));
        check(lines(&solution, |at, row| {
            format!("Row {at}: {}.", marks(row))
        }));
        check(lines(&solution, |_, row| {
            format!("<tr><td>{}</td></tr>", numbers(row, "</td><td>"))
        }));
    }
}

#[test]
fn a_digit_for_every_blank_is_an_answer() {
    for (options, puzzle, solution) in samples() {
        for form in [
            "r#Rc#C: #V",
            "- **R#RC#C** = #V (the only one left)",
            "r#Rc#C → #V",
            "Row #R, column #C is #V.",
            "(#R, #C): #V",
            "[#R, #C, #V],",
            "#R #C #V",
            "{\"col\": #C, \"row\": #R, \"value\": #V},",
        ] {
            let write = |row: usize, column: usize, digit: u8| {
                (form.replace("#R", &row.to_string()))
                    .replace("#C", &column.to_string())
                    .replace("#V", &digit.to_string())
            };
            let all = listed(&solution, |at| puzzle[at] == 0, write);
            let text = format!("{}\nSo:\n{}", block(&puzzle), all.join("\n"));
            let found = answer_to(&puzzle, &text, options.size);
            assert_eq!(found.as_deref(), Some(&*solution), "{text}");
            let text = all[1..].join("\n");
            assert_eq!(answer_to(&puzzle, &text, options.size), None, "{text}");
        }
        let denied = |row, column, digit| format!("r{row}c{column} != {digit}");
        let text = listed(&solution, |at| puzzle[at] == 0, denied).join("\n");
        assert_eq!(answer_to(&puzzle, &text, options.size), None);
    }
}

#[test]
fn a_chat_may_hold_nan_and_half_a_surrogate_pair() {
    let (options, _, solution) = samples().next().unwrap();
    let chat = |answer: &str| {
        let user = format!(
            r#"{{"role": "user", "content": "\ud83d {}"}}"#,
            marks(&solution)
        );
        format!(
            r#"[{user}, {{"role": "assistant", "p": [NaN, -Infinity], "content": "{answer}"}}]"#
        )
    };
    assert_eq!(answer_in(&chat("No."), options.size), None);
    assert_eq!(
        *answer_in(&chat(&marks(&solution)), options.size).unwrap(),
        solution
    );
}

#[test]
fn three_digits_beside_named_placements_are_none() {
    for (options, puzzle, solution) in samples() {
        let write = |row, column, digit| format!("r{row}c{column}: {digit}");
        let all = listed(&solution, |at| puzzle[at] == 0, write).join("\n");
        for aside in ["It may be (1, 2, 4).", ". 1 2 4 . .", "[1, 1, 1]"] {
            let found = answer_to(&puzzle, &format!("{all}\n{aside}"), options.size);
            assert_eq!(found.as_deref(), Some(&*solution), "{aside}");
        }
    }
}

#[test]
fn placements_may_be_in_any_alphabet_of_16x16() {
    let (options, puzzle, solution) = samples().last().unwrap();
    for alphabet in ["123456789ABCDEFG", "123456789ABCDEF0", "ABCDEFGHIJKLMNOP"] {
        let write = |row, column, digit| {
            format!(
                "r{row}c{column}: {}",
                &alphabet[usize::from(digit) - 1..][..1]
            )
        };
        let all = listed(&solution, |at| puzzle[at] == 0, write).join("\n");
        assert_eq!(*answer_to(&puzzle, &all, options.size).unwrap(), solution);
    }
}

#[test]
fn the_thinking_in_a_response_is_no_answer() {
    let (options, _, solution) = samples().next().unwrap();
    for (response, is_answered) in [
        (
            r#"{"message": {"content": [{"type": "thinking", "thinking": "$S"}]}}"#,
            false,
        ),
        (
            r#"{"role": "model", "parts": [{"text": "$S", "thought": true}]}"#,
            false,
        ),
        (r#"{"reasoning_content": "$S", "content": "No."}"#, false),
        (
            r#"{"content": "$S", "reasoning": "1234123412341234"}"#,
            true,
        ),
    ] {
        let found = answer_in(&response.replace("$S", &marks(&solution)), options.size);
        assert_eq!(
            found.as_deref(),
            is_answered.then_some(&*solution),
            "{response}"
        );
    }
}

#[test]
fn an_endless_run_of_digits_hides_no_board_and_is_none() {
    let (options, _, solution) = samples().next().unwrap();
    let run = "1 2 3 4 ".repeat(1 << 15);
    assert_eq!(answer_in(&run, options.size), None);
    let found = answer_in(&format!("{run} so {}", marks(&solution)), options.size);
    assert_eq!(*found.unwrap(), solution);
}
