//! Every relative link in the Markdown files leads to a file, and to a heading if it names one.

use std::fs;
use std::path::{Path, PathBuf};

fn pages_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    paths
        .flat_map(|path| match path.is_dir() {
            true => pages_in(&path),
            false => Vec::from_iter(
                path.extension()
                    .is_some_and(|it| it == "md")
                    .then_some(path),
            ),
        })
        .collect()
}

/// The text between the marks that open and close code.
fn outside(code_mark: &str, markdown: &str) -> String {
    markdown.split(code_mark).step_by(2).collect()
}

fn links(markdown: &str) -> Vec<String> {
    let prose = outside("`", &outside("```", markdown));
    let targets = (prose.split("](").skip(1)).map(|rest| rest.split(')').next().unwrap());
    let relative = targets.filter(|target| !target.contains("://"));
    relative.map(str::to_owned).collect()
}

/// As GitHub names them, less the numbers that it gives to repeated headings.
fn anchors(markdown: &str) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase();
        let is_dropped = |mark: char| !mark.is_alphanumeric() && !" -_".contains(mark);
        words.replace(is_dropped, "").replace(' ', "-")
    };
    let prose = outside("```", markdown);
    let headings = prose.lines().filter(|line| line.starts_with('#'));
    headings.map(anchor).collect()
}

fn resolves(page: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = match file {
        "" => page.to_owned(),
        file => page.with_file_name(file),
    };
    let has_anchor = |text: String| anchors(&text).iter().any(|found| found == anchor);
    target.exists() && (anchor.is_empty() || fs::read_to_string(target).is_ok_and(has_anchor))
}

fn broken_links(page: &Path) -> Vec<String> {
    let mut links = links(&fs::read_to_string(page).unwrap());
    links.retain(|link| !resolves(page, link));
    links
}

#[test]
fn the_manuals_links_resolve() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let mut pages = pages_in(&root.join("docs"));
    pages.extend(["README.md", "ARCHITECTURE.md"].map(|name| root.join(name)));
    let mut broken = Vec::from_iter(pages.iter().map(|page| (page, broken_links(page))));
    broken.retain(|(_, links)| !links.is_empty());
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn a_missing_file_or_heading_is_noticed() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("a.md");
    let text =
        "## Each `row`'s id\n```sh\n# comment\n[in](code)\n```\n`a[0](b)` [x](https://x.example)
[1](a.md) [2](#each-rows-id) [`3`](a.md#each-rows-id) [4](b.md) [5](a.md#comment) [6](#id)";
    fs::write(&page, text).unwrap();
    assert_eq!(broken_links(&page), ["b.md", "a.md#comment", "#id"]);
}
