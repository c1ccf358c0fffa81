//! Numbers as ASCII. A grid takes only nanoseconds to make, so these must be as quick.

const EIGHT_DIGITS: u64 = 100_000_000;
const ASCII_ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// Appends a number in decimal.
#[inline(always)]
pub fn push_integer(out: &mut Vec<u8>, number: u64) {
    if number >= EIGHT_DIGITS {
        return push_long_integer(out, number);
    }
    let digits = spread(number);
    let leading_zeros = (digits.trailing_zeros() / 8).min(7);
    // Copying all eight bytes and dropping some is faster than a copy of varying length.
    out.extend_from_slice(&((digits | ASCII_ZEROS) >> (8 * leading_zeros)).to_le_bytes());
    out.truncate(out.len() - leading_zeros as usize);
}

#[inline(never)]
fn push_long_integer(out: &mut Vec<u8>, number: u64) {
    push_integer(out, number / EIGHT_DIGITS);
    out.extend_from_slice(&(spread(number % EIGHT_DIGITS) | ASCII_ZEROS).to_le_bytes());
}

/// Overwrites the end of `text` with a number in decimal.
#[cold]
pub(super) fn put_integer(text: &mut [u8], mut number: u64) {
    let digits = number.max(1).ilog10() as usize + 1;
    for place in text.iter_mut().rev().take(digits) {
        (*place, number) = (b'0' + (number % 10) as u8, number / 10);
    }
}

/// The eight decimal digits of `number`, one a byte, with the leading one in the lowest byte.
/// Each step divides all its fields at once, by multiplying with a reciprocal:
///
/// ```text
///           low bits                      high bits
/// fours   │      1234       │      5678       │
/// twos    │   12   │   34   │   56   │   78   │
/// result  │ 1 │ 2  │ 3 │ 4  │ 5 │ 6  │ 7 │ 8  │
/// ```
#[inline]
const fn spread(number: u64) -> u64 {
    let fours = (number / 10_000) | ((number % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let twos = hundreds | ((fours - hundreds * 100) << 16);
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | ((twos - tens * 10) << 8)
}

/// Appends a number of tenths with one decimal, or else `missing`.
pub(super) fn push_tenths(out: &mut Vec<u8>, tenths: Option<u8>, missing: &[u8]) {
    let Some(tenths) = tenths else {
        return out.extend_from_slice(missing);
    };
    push_integer(out, u64::from(tenths / 10));
    out.extend_from_slice(&[b'.', b'0' + tenths % 10]);
}

/// Each number below 10,000, with leading zeros.
pub(super) static FOUR_DIGITS: [[u8; 4]; 10_000] = {
    let (mut all, mut number) = ([[0; 4]; 10_000], 0);
    while number < all.len() {
        let eight = spread(number as u64) | ASCII_ZEROS;
        all[number] = ((eight >> 32) as u32).to_le_bytes();
        number += 1;
    }
    all
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_match_the_standard_library() {
        let every_half = (0..10_000).map(|half| half * 10_001);
        let powers = (0..20).flat_map(|exponent| [10u64.pow(exponent) - 1, 10u64.pow(exponent)]);
        let scattered = (0..64).map(|shift| 0x9e37_79b9_7f4a_7c15 >> shift);
        for number in every_half.chain(powers).chain(scattered).chain([u64::MAX]) {
            let mut out = b"x".to_vec();
            push_integer(&mut out, number);
            assert_eq!(out, format!("x{number}").as_bytes());
        }
    }
}
