//! Arrays in the types, shapes and orders that training code uses.

use super::typed::{npy, npz, open};
use super::*;

fn digits(board: &str) -> Vec<u8> {
    board
        .bytes()
        .map(|byte| byte.saturating_sub(b'0'))
        .collect()
}

fn beside_solution(name: &str, array: Vec<u8>) -> String {
    let solution = npy("|u1", "(2, 81)", &digits(SOLUTION).repeat(2));
    let file = npz(&[("y", solution), (name, array)]);
    outline(open(&file, &options(Detail::Solution, None)).unwrap())
}

fn in_fortran_order(mut file: Vec<u8>) -> Vec<u8> {
    let at = file.windows(5).position(|word| word == b"False").unwrap();
    file[at..at + 5].copy_from_slice(b"True ");
    file
}

#[test]
fn every_type_shape_and_order_gives_the_puzzle() {
    let cells = digits(PUZZLE);
    let or_blank = |blank: f32| {
        cells
            .iter()
            .map(move |&cell| if cell == 0 { blank } else { cell.into() })
    };
    let halves = or_blank(f32::NAN).flat_map(|cell| half::f16::from_f32(cell).to_le_bytes());
    let signed = or_blank(-1.0).map(|cell| cell as i8 as u8);
    let by_column = (0..81).flat_map(|at| [cells[at % 9 * 9 + at / 9], 0].repeat(2));
    let mut arrays = vec![
        npy("<f2", "(2, 81)", &Vec::from_iter(halves).repeat(2)),
        npy("|i1", "(2, 9, 9, 1)", &Vec::from_iter(signed).repeat(2)),
        npy("|u1", "(2, 1, 9, 9)", &cells.repeat(2)),
        in_fortran_order(npy("<i2", "(2, 9, 9)", &Vec::from_iter(by_column))),
    ];
    for classes in [
        &[1, 2, 3, 4, 5, 6, 7, 8, 9][..],
        &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
        &[1, 2, 3, 4, 5, 6, 7, 8, 9, 0],
    ] {
        let pairs = |outer: &[u8], inner: &[u8]| {
            Vec::from_iter(
                outer
                    .iter()
                    .flat_map(|a| inner.iter().map(move |b| u8::from(a == b))),
            )
            .repeat(2)
        };
        let (count, last, first) = (
            classes.len(),
            pairs(&cells, classes),
            pairs(classes, &cells),
        );
        arrays.extend([
            npy("|b1", &format!("(2, 9, 9, {count})"), &last),
            npy("|u1", &format!("(2, 81, {count})"), &last),
            npy("|u1", &format!("(2, {count}, 9, 9)"), &first),
            npy("|u1", &format!("(2, {})", 81 * count), &first),
        ]);
    }
    for (index, array) in arrays.into_iter().enumerate() {
        assert_eq!(beside_solution("x", array), "P+S P+S", "{index}");
    }
}

#[test]
fn an_array_that_is_not_boards_has_no_substitute() {
    let mut one_clue = [0; 729];
    one_clue[1] = 1;
    for (name, array, why) in [
        (
            "puzzle",
            npy("|u1", "(2, 9, 9, 5)", &[0; 810]),
            "shape is 2×9×9×5",
        ),
        (
            "x",
            npy("|u1", "(2, 28, 28)", &[0; 1568]),
            "shape is 2×28×28",
        ),
        ("inputs", npy("<c8", "(2, 81)", &[0; 1296]), "type is"),
        ("x", npy("|u1", "(2, 9, 9, 9)", &[1; 1458]), "not one-hot"),
        (
            "x",
            npy("|u1", "(2, 9, 9, 9)", &one_clue.repeat(2)),
            "first or last",
        ),
    ] {
        let found = beside_solution(name, array);
        let start = format!("<1: the array {name:?} is not boards");
        assert!(found.starts_with(&start) && found.contains(why), "{found}");
        assert_eq!(found.matches('>').count(), 1);
    }
}

#[test]
fn zeros_beside_other_blanks_are_digits_from_zero() {
    let from_zero = Vec::from_iter(digits(PUZZLE).iter().map(|cell| cell.wrapping_sub(1)));
    let found = beside_solution("x", npy("|i1", "(2, 81)", &from_zero.repeat(2)));
    assert_eq!(found.matches("start at 0").count(), 2, "{found}");
}
