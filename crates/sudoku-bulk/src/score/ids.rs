//! Which ids a dataset and its predictions share.

/// The places of the two columns, among the names and first values of each file's ids.
///
/// Columns of different names count only if their ids are written alike but for the digits, so that
/// `request-7` isn't sought among numbers.
pub(crate) fn shared_id(
    ours: &[(String, String)],
    theirs: &[(String, String)],
) -> Option<(usize, usize)> {
    let pattern = |id: &str| {
        id.trim_end_matches(".0")
            .replace(|mark: char| mark.is_ascii_digit(), "")
    };
    let pairs = (0..theirs.len()).flat_map(|other| (0..ours.len()).map(move |own| (own, other)));
    let differences = |&(own, other): &(usize, usize)| {
        let ((name, id), (other_name, other_id)) = (&ours[own], &theirs[other]);
        (
            pattern(id) != pattern(other_id) || id.is_empty() || other_id.is_empty(),
            name != other_name,
        )
    };
    // A sample's number, or a harness's, counts from 0 whatever the dataset's ids are.
    let is_counter = |&(_, other): &(usize, usize)| {
        ["sample_id", "doc_id", "idx"].contains(&theirs[other].0.as_str())
    };
    let may_match = |pair: &(usize, usize)| {
        matches!(differences(pair), (_, false)) || !differences(pair).0 && !is_counter(pair)
    };
    pairs.filter(may_match).min_by_key(differences)
}
