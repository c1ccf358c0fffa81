//! Reads matrix.txt, whose head gives its form.

/// The commands under `[name]`, with every choice spelled out.
pub fn section(name: &str) -> Vec<String> {
    let heading = format!("[{name}]");
    let mut lines = include_str!("matrix.txt").lines();
    assert!(lines.any(|line| line == heading), "no {heading}");
    lines
        .take_while(|line| !line.starts_with('['))
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .flat_map(expand)
        .collect()
}

fn expand(line: &str) -> Vec<String> {
    let Some((before, rest)) = line.split_once('{') else {
        return vec![line.into()];
    };
    let (choices, after) = rest.split_once('}').expect("a closing brace");
    let choose = |choice| expand(&format!("{before}{choice}{after}"));
    choices.split('|').flat_map(choose).collect()
}

#[test]
fn choices_multiply() {
    let all = ["a x | c", "a x | cd", "a y | c", "a y | cd"];
    assert_eq!(expand("a {x|y} | c{|d}"), all);
}
