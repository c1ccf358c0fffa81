//! Boards as SVG.

use std::collections::HashSet;

use crate::variant_games::marked;

fn svg(fields: &str) -> String {
    marked(fields).view().to_svg(&[], 100.0)
}

#[test]
fn a_cage_is_drawn_inside_its_border_with_its_sum() {
    let bent = svg(r#""killercage":[{"cells":["R1C1","R1C2","R2C1"],"value":"8"}]"#);
    assert!(
        bent.contains(r#""M190 10L190 90L90 90L90 190L10 190L10 10Z""#),
        "{bent}"
    );
    assert!(bent.contains(">8</text>"));
    let ring = r#"["R1C1","R1C2","R1C3","R2C1","R2C3","R3C1","R3C2","R3C3"]"#;
    let ring = svg(&format!(r#""killercage":[{{"cells":{ring}}}]"#));
    assert!(
        ring.contains("L10 10ZM90 90L90 210L210 210L210 90Z"),
        "{ring}"
    );
}

#[test]
fn no_two_marks_look_alike_even_without_colour() {
    let lines = [
        "thermometer",
        "whispers",
        "renban",
        "palindrome",
        "regionsumline",
    ];
    let lines = lines.map(|key| format!(r#""{key}":[{{"lines":[["R1C1","R1C2"]]}}]"#));
    let pairs = ["killercage", "difference", "ratio", "extraregion"];
    let pairs = pairs.map(|key| format!(r#""{key}":[{{"cells":["R1C1","R1C2"]}}]"#));
    let others = [
        r#""title":"""#,
        r#""diagonal+":true"#,
        r#""diagonal-":true"#,
        r#""odd":[{"cell":"R1C1"}]"#,
        r#""even":[{"cell":"R1C1"}]"#,
        r#""xv":[{"cells":["R1C1","R1C2"],"value":"X"}]"#,
        r#""xv":[{"cells":["R1C1","R1C2"],"value":"V"}]"#,
        r#""arrow":[{"cells":["R1C1"],"lines":[["R1C1","R1C2"]]}]"#,
        r#""sandwichsum":[{"cell":"R0C1","value":"5"}]"#,
        r#""littlekillersum":[{"cell":"R0C1","direction":"DR","value":"5"}]"#,
    ];
    let mut drawings = HashSet::new();
    for fields in lines.iter().chain(&pairs).map(String::as_str).chain(others) {
        let drawing = svg(fields);
        let mut pieces = drawing.split('"');
        let is_tint = |it: &str| it.len() == 7 && it.starts_with('#') && it[1..3] != it[3..5];
        let has_tints = pieces.clone().any(is_tint);
        assert_eq!(marked(fields).rules().legend().is_empty(), !has_tints);
        let grey = String::from_iter(pieces.by_ref().filter(|it| !is_tint(it)));
        assert!(drawings.insert(grey), "{fields}");
    }
}
