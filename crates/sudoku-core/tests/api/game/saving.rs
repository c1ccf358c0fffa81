//! Users store these forms, so the texts here must load in every later release.

use std::fmt::Debug;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use sudoku_core::game::{Game, Mark};
use sudoku_core::rating::{Rating, Technique, Tier};
use sudoku_core::{Cell, Digit};

use super::{GIVENS, cell, digit, game, scribbled};
use crate::boards::Boards;
use crate::rating::samples;

/// The value as JSON, having checked that it comes back.
fn stored<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) -> String {
    let text = serde_json::to_string(value).unwrap();
    assert_eq!(&serde_json::from_str::<T>(&text).unwrap(), value);
    text
}

fn refusal<T: DeserializeOwned + Debug>(value: Value) -> String {
    serde_json::from_value::<T>(value).unwrap_err().to_string()
}

fn saved() -> String {
    let entries = format!("2{}", ".".repeat(80));
    let marks = r#""possible":[{"cell":"r1c2","digit":8}],"ruled_out":[{"cell":"r1c3","digit":3}]"#;
    format!(r#"{{"version":1,"givens":"{GIVENS}","entries":"{entries}",{marks}}}"#)
}

#[test]
fn a_game_is_saved_in_its_documented_form() {
    let mut game = game();
    game.set(cell("r1c1"), Some(digit(2))).unwrap();
    game.set_mark(cell("r1c2"), digit(8), Some(Mark::Possible))
        .unwrap();
    game.set_mark(cell("r1c3"), digit(3), Some(Mark::RuledOut))
        .unwrap();
    assert_eq!(stored(&game), saved());

    let mut boards = Boards::new(7);
    for _ in 0..10 {
        stored(&scribbled(&mut boards));
    }
}

#[test]
fn a_damaged_game_is_refused_with_its_cause() {
    let mark = |cell, digit| json!([{"cell": cell, "digit": digit}]);
    for (field, value, cause) in [
        ("version", json!(2), "saved in version 2"),
        ("givens", json!(".".repeat(81)), "more than one solution"),
        ("givens", json!(GIVENS.replacen('.', "9", 1)), "both hold 9"),
        ("entries", json!(GIVENS), "r1c4 holds a given"),
        ("entries", json!("12"), "but this has 2"),
        ("possible", mark("r1c4", 1), "r1c4 holds a given"),
        ("possible", mark("r1c3", 3), "3 is marked twice in r1c3"),
        ("ruled_out", mark("r0c1", 1), "r1c1 to r9c9"),
        ("ruled_out", mark("r1c1", 0), "0 is not a digit"),
    ] {
        let mut damaged: Value = saved().parse().unwrap();
        damaged[field] = value;
        let message = refusal::<Game>(damaged.clone());
        assert!(message.contains(cause), "{message}");
        damaged.as_object_mut().unwrap().remove(field);
        assert_eq!(refusal::<Game>(damaged), format!("missing field `{field}`"));
    }
    let later = serde_json::from_str::<Game>(r#"{"version":2,"givens":[]}"#);
    assert!(later.unwrap_err().to_string().contains("version 2"));
}

#[test]
fn small_values_are_stored_as_people_write_them() {
    assert_eq!(stored(&(cell("r4c7"), digit(5))), r#"["r4c7",5]"#);
    let names = (Rating::BEYOND, Tier::Expert, Technique::XWing);
    assert_eq!(stored(&names), r#"["beyond","expert","x-wing"]"#);
    let difficulty = r#"{"rating":"1.5","technique":"hidden-single-line"}"#;
    assert_eq!(stored(&game().givens().rate().unwrap()), difficulty);
    stored(&(Vec::from_iter(Rating::all()), Technique::ALL.to_vec()));
    assert!(refusal::<Cell>(json!(33)).contains("r4c7"));
    assert!(refusal::<Digit>(json!(10)).contains("10 is not a digit"));
}

#[test]
fn hints_and_steps_are_written_in_their_documented_form() {
    let mistake = serde_json::from_str::<Game>(&saved()).unwrap().hint();
    let claim = json!({"candidate": {"cell": "r1c1", "digit": 2}, "holds": true});
    assert_eq!(json!(mistake), json!({"mistake": claim}));
    let step = json!({
        "technique": "hidden-single-box",
        "rating": 1.2,
        "placement": {"cell": "r1c3", "digit": 6},
        "removals": [],
        "cells": ["r1c1", "r1c2", "r1c3", "r2c1", "r2c2", "r2c3", "r3c1", "r3c2", "r3c3"],
        "reason": "r1c3 is the only place for 6 in box 1",
        "chains": [],
    });
    assert_eq!(json!(game().hint()), json!({"step": step}));

    let mut steps = samples().flat_map(|(puzzle, _)| puzzle.steps().unwrap());
    let chain = json!(steps.find(|step| step.technique() == Technique::XChain));
    let mut assumed = chain["removals"][0].clone();
    assumed["holds"] = json!(true);
    assert_eq!(chain["chains"][0][0], assumed);
}
