//! Reads a release's matrix.txt, which docs/contributing.md describes.

/// A command, and the words of the heading that it stands under.
pub struct Line<'a> {
    pub heading: Vec<&'a str>,
    pub command: String,
}

/// Every command, with its choices spelled out.
pub fn lines(matrix: &str) -> Vec<Line<'_>> {
    let (mut lines, mut heading) = (Vec::new(), Vec::new());
    for line in matrix.lines() {
        if line.starts_with('[') {
            heading = line.trim_matches(['[', ']']).split(' ').collect();
        } else if !line.is_empty() && !line.starts_with('#') {
            lines.extend(expand(line).into_iter().map(|command| Line {
                heading: heading.clone(),
                command,
            }));
        }
    }
    lines
}

/// Braces without a `|` are the command's own.
fn expand(line: &str) -> Vec<String> {
    let Some((before, rest)) = line.split_once('{') else {
        return vec![line.into()];
    };
    let (choices, after) = rest.split_once('}').expect("a closing brace");
    let own = format!("{{{choices}}}");
    let choices = if choices.contains('|') { choices } else { &own };
    let endings = expand(after);
    let choose = |choice| {
        endings
            .iter()
            .map(move |end| format!("{before}{choice}{end}"))
    };
    choices.split('|').flat_map(choose).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn choices_multiply() {
        let all = ["a x | {b}c", "a x | {b}cd", "a y | {b}c", "a y | {b}cd"];
        assert_eq!(super::expand("a {x|y} | {b}c{|d}"), all);
    }
}
