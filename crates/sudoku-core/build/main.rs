//! Derives the numbering's two small tables that are slow to find: each class's fillings and its
//! count of completions. Doing it here halves the time to a program's first grid.

#![allow(dead_code, reason = "the library uses the rest of the shared modules")]

extern crate alloc;

#[path = "../src/numbering/classes.rs"]
mod classes;
mod fillings;
#[path = "../src/numbering/layout.rs"]
mod layout;
#[path = "../src/order.rs"]
mod order;
#[path = "../src/numbering/splits.rs"]
mod splits;

use std::{env, error::Error, fs, path::PathBuf};

use classes::Classified;
use layout::Layouts;
use splits::{ClassShares, Shares};

fn main() -> Result<(), Box<dyn Error>> {
    // A change to any module recompiles this script, and so runs it again.
    println!("cargo::rerun-if-changed=build");
    let layouts = Layouts::derive();
    let moves = splits::moves();
    let found = Classified::derive(&layouts);
    let first_keys = found.classes.iter().map(|&(key, _)| classes::boxes_of(key));
    let tops: Vec<_> = first_keys
        .map(|boxes| boxes.map(|layout| layouts.listings[layout]))
        .collect();
    let fillings: Vec<_> = tops.iter().map(fillings::fillings).collect();
    let weights: Vec<usize> = found
        .class_of
        .iter()
        .map(|&class| fillings[usize::from(class)].len())
        .collect();

    let mut counts = Vec::new();
    for (top, fillings) in tops.iter().zip(&fillings) {
        let [second, third] = [1, 2].map(|at| Shares::derive(&layouts, &moves, &top[at]));
        let completions = ClassShares([&second, &third]).by_split(&weights, |[a, b]| a * b);
        counts.push((fillings.len(), completions.iter().sum::<usize>()));
    }

    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    fs::write(out.join("class_counts.rs"), format!("{counts:?}"))?;
    fs::write(
        out.join("fillings.bin"),
        fillings.concat().as_flattened().as_flattened(),
    )?;
    Ok(())
}
