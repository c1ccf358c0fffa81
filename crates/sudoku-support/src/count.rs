//! Counts as people type and read them.

const SUFFIXES: [(char, u32); 4] = [('k', 3), ('m', 6), ('g', 9), ('t', 12)];

/// Parses `250`, `500k`, `1.5M`, `2G`, `1e6`, `1_000_000` or `1,000,000`. Fits clap's `value_parser`.
pub fn parse(text: &str) -> Result<u64, String> {
    let malformed = || "expected a whole number such as 250, 500k, 10M, 2G or 1_000_000".to_owned();
    let too_large = || format!("the largest count is {}", grouped(u64::MAX));

    let text = text.trim().to_ascii_lowercase().replace('_', "");
    let (number, exponent) = split_exponent(&text).ok_or_else(malformed)?;
    let (whole, fraction) = match number.split_once('.') {
        // Without a suffix, "1.000" is one to some people and a thousand to others.
        Some(_) if exponent == 0 => return Err(malformed()),
        Some((whole, fraction)) => (whole, fraction.trim_end_matches('0')),
        None => (number, ""),
    };
    let commas_group_thousands = exponent == 0 && whole.split(',').skip(1).all(|g| g.len() == 3);
    let digits = match commas_group_thousands {
        true => whole.replace(',', ""),
        false => format!("{whole}{fraction}"),
    };
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(malformed());
    }
    let zeros = exponent
        .checked_sub(fraction.len() as u32)
        .ok_or_else(malformed)?;
    let value: u64 = digits.parse().map_err(|_| too_large())?;
    10u64
        .checked_pow(zeros)
        .and_then(|scale| value.checked_mul(scale))
        .ok_or_else(too_large)
}

fn split_exponent(text: &str) -> Option<(&str, u32)> {
    for (suffix, exponent) in SUFFIXES {
        if let Some(number) = text.strip_suffix(suffix) {
            return Some((number, exponent));
        }
    }
    match text.split_once('e') {
        Some((number, exponent)) => Some((number, exponent.parse().ok()?)),
        None => Some((text, 0)),
    }
}

/// Writes a count with commas between thousands.
pub fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// Writes `1 row` or `2,000 rows`, for a noun whose plural ends in a plain `s`.
pub fn of(count: u64, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", grouped(count))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_usual_spellings() {
        for (text, count) in [
            ("0", 0),
            (" 250 ", 250),
            ("500k", 500_000),
            ("500K", 500_000),
            ("10M", 10_000_000),
            ("1.50m", 1_500_000),
            ("2G", 2_000_000_000),
            ("1e6", 1_000_000),
            ("1_000_000", 1_000_000),
            ("1,000,000", 1_000_000),
            ("18446744073709551615", u64::MAX),
        ] {
            assert_eq!(parse(text), Ok(count), "{text}");
        }
    }

    #[test]
    fn refuses_fractions_ambiguity_and_overflow() {
        for text in [
            "", "k", "-1", "+1", "1.5", "1.000", "1,5", "1,500k", "1.0001k", "10MB", "1e", "ten",
        ] {
            assert!(parse(text).unwrap_err().contains("whole number"), "{text}");
        }
        for text in ["18446744073709551616", "99999999999G", "1e30"] {
            assert!(parse(text).unwrap_err().contains("largest"), "{text}");
        }
    }

    #[test]
    fn names_what_it_counts() {
        assert_eq!(of(1, "row"), "1 row");
        assert_eq!(of(1_234_567, "row"), "1,234,567 rows");
    }
}
