//! Tags of the user's own that hold a model's thoughts.

/// The name of such tags, or what is wrong with it.
pub fn parse_tag(name: &str) -> Result<String, &'static str> {
    let is_mark = |mark: char| mark.is_ascii_graphic() && !"<>/".contains(mark);
    let is_name = !name.is_empty() && name.chars().all(is_mark);
    (is_name && !name.eq_ignore_ascii_case("answer"))
        .then(|| name.to_owned())
        .ok_or("a tag's name is a word without brackets, such as think, but not answer")
}

/// A reply in which the tags of this name are the usual ones for thoughts.
pub fn with_usual_tags(reply: &str, reasoning_tag: Option<&str>) -> String {
    // In a chat's JSON, the brackets and the slash may be escaped.
    const BEFORE: [&str; 5] = ["<", "</", r"<\/", r"\u003c", r"\u003c/"];
    const AFTER: [&str; 2] = [">", r"\u003e"];
    let mut renamed = String::with_capacity(reply.len());
    let mut start = 0;
    if let Some(tag) = reasoning_tag.map(str::to_ascii_lowercase) {
        let lower = reply.to_ascii_lowercase();
        for (at, _) in lower.match_indices(&tag) {
            let (before, after) = (&lower[..at], &lower[at + tag.len()..]);
            if BEFORE.iter().any(|it| before.ends_with(it))
                && AFTER.iter().any(|it| after.starts_with(it))
            {
                renamed.extend([&reply[start..at], "think"]);
                start = at + tag.len();
            }
        }
    }
    renamed + &reply[start..]
}
