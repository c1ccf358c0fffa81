//! Boards within prompts, chats, links and drawings, and tables that JSON holds by column.

use super::finding::drawings;
use super::*;

/// An example that a prompt may show, and its solution.
fn example() -> (String, String) {
    let reversed = |board: &str| board.chars().rev().collect();
    (reversed(PUZZLE), reversed(SOLUTION))
}

#[test]
fn every_drawing_is_read_from_a_prompt_in_csv_and_json() {
    for (puzzle, solution) in drawings(PUZZLE).into_iter().zip(drawings(SOLUTION)) {
        let ask = format!("Solve this, \"please\":\n{puzzle}\nUse 1-9.");
        let tell = format!("First r1c1=8.\n{puzzle}\nSo:\n{solution}\nDone.");
        let csv = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
        let row = format!("{},{}\n", csv(&ask), csv(&tell));
        let messages = serde_json::json!([
            {"role": "user", "content": [{"type": "text", "text": ask}]},
            {"role": "assistant", "content": tell},
        ]);
        let turns =
            serde_json::json!([{"from": "human", "value": ask}, {"from": "gpt", "value": tell}]);
        check(&[
            (&format!("prompt,completion\n{row}{row}"), "P+S P+S"),
            (&format!("q,answer\n{row}"), "P+S"),
            (&format!("prompt\n{0}\n{0}\n", csv(&ask)), "P P"),
            (&format!("completion\n{0}\n{0}\n", csv(&tell)), "S S"),
            (
                &format!("id,messages\n1,{}\n", csv(&messages.to_string())),
                "P+S",
            ),
            (
                &format!("{{\"question\": {ask:?}, \"answer\": {tell:?}}}"),
                "P+S",
            ),
            (
                &format!("{{\"instruction\": {ask:?}, \"input\": \"\", \"output\": {tell:?}}}"),
                "P+S",
            ),
            (
                &format!("{{\"text\": {:?}}}", format!("{ask}\n{tell}")),
                "P+S",
            ),
            (
                &format!("[{{\"messages\": {messages}}}, {{\"conversations\": {turns}}}]"),
                "P+S P+S",
            ),
            (
                &format!("{{\"reward\": {{\"ground_truth\": \"$S\"}}, \"prompt\": {ask:?}}}"),
                "P+S",
            ),
            (&format!("[{ask:?}, {ask:?}]"), "P P"),
        ]);
    }
}

#[test]
fn only_an_answer_settles_which_board_is_the_puzzle() {
    let (other, solved) = example();
    let ask = format!("Example: {other} gives {solved}. Now solve $P please.");
    let several = "<1: …several different boards…>";
    let short = &PUZZLE[1..];
    check(&[
        (
            &format!(r#"{{"prompt": "{ask}", "completion": "$S"}}"#),
            "P+S",
        ),
        (&format!(r#"{{"prompt": "{ask}"}}"#), several),
        (
            &format!(r#"{{"prompt": "{ask}", "completion": "No idea"}}"#),
            several,
        ),
        (
            &format!(r#"{{"text": "Solve $P like {other} with {solved} here"}}"#),
            several,
        ),
        (
            &format!(r#"{{"prompt": "Like {other}, solve {short} now", "answer": "$S"}}"#),
            "<1: …a board has 80 cells…>",
        ),
    ]);
}

#[test]
fn a_solution_never_stands_in_for_a_puzzle_that_cannot_be_read() {
    let coordinates = "r1c4=6, ".repeat(24);
    check(&[
        ("prompt,completion\nHello,$S\nSolve $P now,$S", "<2: …> P+S"),
        (
            &format!(r#"{{"puzzle": {:?}, "solution": "$S"}}"#, [[[0; 9]; 9]; 9]),
            "<1: …one-hot…>",
        ),
        (
            "{\"answer\": \"$S\"}\n{\"question\": \"$P\", \"answer\": \"$S\"}",
            "S <1: the puzzle is missing…>",
        ),
        ("x,y\n,$S\n$P,$S", "<2: …missing…--column> P+S"),
        ("a,b\n?,$S\n$P,$S\n$P,$S", "S <3: …only solutions…>"),
        (
            &format!("clue_list,label\n\"{coordinates}\",$S"),
            "<2: …\"clue_list\"…--column>",
        ),
        (
            r#"{"prompt": "Hello", "completion": "$S"}"#,
            "<1: column \"prompt\"…>",
        ),
        (
            r#"{"prompt": "Hello", "meta": {"value": "$S"}}"#,
            "<1: column \"prompt\"…>",
        ),
        (r#"{"text": "The answer is $S."}"#, "<1: …no puzzle>"),
        (
            r#"{"messages": [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "$S"}]}"#,
            "<1: …question holds no board>",
        ),
    ]);
}

#[test]
fn lines_of_links_tags_labels_and_drawings() {
    // The others are no files of their own: a mark around a whole board, or escaped line ends.
    for drawing in drawings(PUZZLE)
        .iter()
        .filter(|text| !text.starts_with('*') && !text.contains("\\n") && !text.contains("hline"))
    {
        check(&[(&format!("{drawing}\n\n{drawing}\n"), "P P")]);
    }
    let indexed = rows_of(&expand("$Z"), ",").into_iter().zip(0..);
    let indexed = String::from_iter(indexed.map(|(row, index)| format!("{index},{row}\n")));
    check(&[
        (&format!(",0,1,2,3,4,5,6,7,8\n{indexed}"), "P"),
        (
            "https://a.example/?p=$Z\nhttps://a.example/?p=\nhttps://a.example/$S/",
            "P <2: …> S",
        ),
        (
            "<games>\n<game data=\"$Z\"/>\n<game data=\"\"/>\n</games>",
            "P <3: …>\" is not a board, and holds none>",
        ),
        (
            "<games><game data=\"$Z\"/><game data=\"$Z\"/></games>",
            "P P",
        ),
        (
            &format!("{}\n$P", rows_of(PUZZLE, " ").join(" ").replace('.', "nil")),
            "<1: …> P",
        ),
        ("| 135 6 28 | 4 579 1 | 23 8 79 |", "<1: …pencil marks…>"),
        (&"1.3..6..9".repeat(81), "<1: …pencil marks…>"),
        (
            "version https://git-lfs.github.com/spec/v1\nsize 1",
            "<1: …Git LFS pointer…>",
        ),
    ]);
}

#[test]
fn programs_write_blanks_and_gaps_in_their_own_words() {
    let list = |blank| format!("[{}]", rows_of(PUZZLE, ", ").join(", ").replace('.', blank));
    for blank in ["-1", "None", "NaN", "nan", "null"] {
        let list = list(blank);
        check(&[
            (&format!("{list}\n{list}"), "P P"),
            (
                &format!("{{\"a\": NaN, \"b\": -Infinity, \"puzzle\": {list}}}"),
                "P",
            ),
            (&format!("id,puzzle\n1,\"{list}\""), "P"),
            (&rows_of(PUZZLE, ",").join("\n").replace('.', blank), "P"),
        ]);
    }
}

#[test]
fn columns_in_json_are_a_table() {
    let options = Options {
        keep: vec!["note".into()],
        ..options(Detail::Solution, None)
    };
    for text in [
        r#"{"solution":{"0":"$S","1":null},"puzzle":{"0":"$P","1":"$P"},"group":{"0":4,"1":5},"note":{"0":NaN,"1":"a,b"}}"#,
        r#"{"x":["$P","$P"],"y":["$S",null],"group":[4,5],"note":[null,"a,b"],"about":"two"}"#,
        r#"{"columns":["group","puzzle","solution","note"],"index":[0,1],"data":[[4,"$P","$S",null],[5,"$P",null,"a,b"]]}"#,
    ] {
        let records = read(expand(text), &options);
        let last = records[1].clone().unwrap();
        assert_eq!(last.group.as_deref(), Some("5"));
        assert_eq!(last.value(0).unwrap().text(), "a,b");
        assert_eq!(outline(records), "P+S P");
    }
    check(&[(
        r#"{"puzzles":["$P","$P"],"solutions":["$S"]}"#,
        "<1: …can't be matched…>",
    )]);
}
