//! Every row of a file of predictions counts once, and named columns come with their boards.

use super::typed::{npy, npz, saved};
use super::*;
use crate::{FieldValue, PredictionReader, answer_in};

/// Each row as its id, then `S` for the solution, `T` for tokens, `?` for another board and `-` for none.
fn outline(bytes: &[u8], column: Option<&str>) -> Result<String, ReadError> {
    let rows = PredictionReader::open(saved(bytes).path(), column, sudoku_sizes::Size::Nine)?;
    rows.map(|row| {
        let row = row?;
        let numbers = row.value.numbers(Size::Nine);
        let letter = match numbers.or_else(|| answer_in(&row.value.text(), Size::Nine)) {
            Some(numbers) if numbers.contains(&10) => "T",
            Some(numbers) if numbers.contains(&255) => "-",
            Some(board) if board.to_puzzle().to_string() == SOLUTION => "S",
            Some(_) => "?",
            None => "-",
        };
        Ok(row.id.unwrap_or_default() + letter)
    })
    .collect()
}

#[test]
fn every_row_counts_once_whatever_it_holds() {
    let digits = Vec::from_iter(SOLUTION.bytes().map(|byte| byte - b'0'));
    let tokens = Vec::from_iter(digits.iter().map(|digit| digit + 1));
    let long = "a".repeat(3 << 20);
    for (text, expected) in [
        ("$S\n\n# no\nIt is $S.\n$P\nnull\n\"open\n", "S--S?--"),
        (&format!("{digits:?}\n{tokens:?}\n[1]\n{long}\n$S"), "ST--S"),
        ("id,prediction\n1,\"So,\n$S\n\"\n2,\n\n4,$S\n", "1S2--4S"),
        ("id;solution\n;$S\n", "S"),
        (
            "{\"id\":7,\"answer\":\"$S\",\"pred\":null}\n{\"answer\":\"$S\n\n{\"pred\":\"$S\"}",
            "7---S",
        ),
        (
            &format!("[\n\"$S\", null,\n{tokens:?}, \"],\", {{\"pred\": \"$S\"}}\n]\n"),
            "S-T-S",
        ),
        (&format!("[{digits:?},{tokens:?}]"), "ST"),
        (
            "{\"messages\":[{\"role\":\"assistant\",\"content\":\"$S\"}]}",
            "S",
        ),
    ] {
        assert_eq!(outline(expand(text).as_bytes(), None).unwrap(), expected);
    }
    let array = npy("|u1", "(3, 81)", &[tokens, digits, vec![255; 81]].concat());
    assert_eq!(outline(&array, None).unwrap(), "TS-");
}

#[test]
fn a_column_in_doubt_must_be_named() {
    for text in ["answer,mine\n$S,$P\n", r#"{"answer":"$S","mine":"$P"}"#] {
        let text = expand(text).into_bytes();
        assert_eq!(outline(&text, Some("Mine")).unwrap(), "?");
        assert!(
            outline(&text, None)
                .unwrap_err()
                .cause()
                .contains("--prediction")
        );
        assert!(
            outline(&text, Some("x"))
                .unwrap_err()
                .cause()
                .contains("no column")
        );
    }
}

#[test]
fn what_may_be_the_stored_answer_is_never_taken_beside_a_rival() {
    let stored =
        "completion messages response output answer labels target solution ground_truth grid";
    for name in stored.split(' ') {
        for rival in ["answer", "output", "text", "outs", "completion"] {
            let alone = format!("{{\"{name}\":\"$S\"}}\n");
            let both = format!("{{\"{name}\":\"$S\",\"{rival}\":\"no\"}}\n");
            let table = format!("id,{name},{rival}\n1,$S,no\n");
            for text in [
                format!("{alone}{both}"),
                format!("{both}{alone}"),
                both,
                table,
            ] {
                if rival != name {
                    let error = outline(expand(&text).as_bytes(), None).unwrap_err();
                    assert!(error.cause().contains("--prediction"), "{text}");
                }
            }
        }
        let text = expand(&format!("id,model,{name}\n1,ours,$S\n"));
        assert_eq!(outline(text.as_bytes(), None).unwrap(), "1S");
        let text = expand(&format!("{name},prediction\n$S,no\n"));
        assert_eq!(outline(text.as_bytes(), None).unwrap(), "-");
    }
}

#[test]
fn a_better_key_in_a_later_row_is_an_error() {
    let text = expand("{\"completion\":\"$S\"}\n{\"completion\":\"$S\",\"prediction\":\"no\"}");
    let error = outline(text.as_bytes(), None).unwrap_err();
    assert_eq!(error.line(), Some(2));
    assert!(
        error.cause().contains("this row has \"prediction\""),
        "{error}"
    );
    assert_eq!(outline(text.as_bytes(), Some("prediction")).unwrap(), "--");
}

#[test]
fn an_array_that_holds_no_boards_is_not_passed_over_for_the_labels() {
    let digits = Vec::from_iter(SOLUTION.bytes().map(|byte| byte - b'0')).repeat(2);
    let beside_labels = |name, sizes, length| {
        let labels = npy("|u1", "(2, 81)", &digits);
        npz(&[
            ("labels", labels),
            (name, npy("|u1", sizes, &vec![1; length])),
        ])
    };
    for (name, sizes, length, cause) in [
        ("logits", "(2, 81, 12)", 1944, "\"logits\" (2×81×12)"),
        ("preds", "(2, 81, 12)", 1944, "\"preds\" (2×81×12)"),
        ("preds", "(162,)", 162, "\"preds\" (162)"),
        ("mine", "(2, 80)", 160, "--prediction"),
    ] {
        let error = outline(&beside_labels(name, sizes, length), None).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
    let short = beside_labels("predictions", "(2, 80)", 160);
    assert_eq!(outline(&short, None).unwrap(), "--");
    assert_eq!(outline(&short, Some("labels")).unwrap(), "SS");
    assert_eq!(
        outline(&beside_labels("epoch", "()", 1), None).unwrap(),
        "SS"
    );
}

#[test]
fn named_columns_come_with_their_boards() {
    let options = Options {
        keep: ["Reply", "absent", "id"].map(String::from).into(),
        ..Options::default()
    };
    for text in [
        "id,puzzle,reply\n7,$P,\"[1,2]\"\n7,$P,\"[1,2]\"\n",
        r#"[{"id":7,"puzzle":"$P","reply":[1,2]},{"reply":"[1,2]","puzzle":"$P","id":"7"}]"#,
    ] {
        let records = read(expand(text), &options);
        assert_eq!(records.len(), 2);
        for record in records {
            let text = |text: &str| Some(FieldValue::Text(text.into()));
            assert_eq!(record.unwrap().kept, [text("[1,2]"), None, text("7")]);
        }
    }
}
