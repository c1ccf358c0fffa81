//! Options as they were given, and as they are stored.

use sudoku_support::spelling::{option, option_with};

use super::opt::{Opt, Takes};
use crate::error::{Result, refuse};
use crate::kind::Kind;

/// The names and values of options that are still to be read. A switch has an empty value.
#[derive(Clone, Debug, Default)]
pub struct Arguments(pub Vec<(String, String)>);

impl Arguments {
    /// Those in a stored list, which is a kind's name and then [`words`].
    pub fn stored(list: &[String]) -> Result<(Kind, Self)> {
        let kind = Kind::named(list.first().map_or("", |name| name))?;
        let pair = |pair: &[String]| (pair[0].replacen("--", "", 1), pair[1..].concat());
        Ok((kind, Self(list[1..].chunks(2).map(pair).collect())))
    }

    /// With one more, which overrides any single value of that option.
    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.0.push((name.to_owned(), value.to_string()));
        self
    }

    /// The last value of an option.
    pub fn get(&self, name: &str) -> Option<&str> {
        Some(&self.0.iter().rfind(|pair| pair.0 == name)?.1)
    }

    /// Takes out those of a table, and reads them in its order.
    pub fn take<T: Default>(&mut self, table: &[Opt<T>], kind: Kind) -> Result<T> {
        let (all, mut read) = (self.clone(), T::default());
        for opt in table.iter().filter(|opt| opt.suits(kind)) {
            let own = self.0.extract_if(.., |pair| pair.0 == opt.name);
            let mut values = Vec::from_iter(own.map(|pair| pair.1));
            let rival = opt.conflicts.iter().find(|name| all.get(name).is_some());
            match (opt.takes, rival) {
                _ if values.is_empty() => {}
                (_, Some(rival)) => {
                    refuse!("{} cannot be used with {}", option(opt.name), option(rival))
                }
                (Takes::List, _) => values = vec![values.join(",")],
                _ => {}
            }
            for value in values {
                let given = option_with(&opt.shortest_name(), &value);
                (opt.read)(&value, &mut read)
                    .or_else(|cause| refuse!("invalid {given}: {cause}"))?;
            }
        }
        Ok(read)
    }
}

/// The flags and values that give `value`, without those at their defaults.
pub fn words<'a, T: Default + 'a>(
    table: impl IntoIterator<Item = &'a Opt<T>>,
    value: &T,
) -> Vec<String> {
    let (usual, mut words) = (T::default(), Vec::new());
    for opt in table {
        let shown = (opt.show)(value);
        let is_stored = opt.is_always_stored || shown != (opt.show)(&usual);
        for text in shown.into_iter().filter(|_| is_stored) {
            words.push(format!("--{}", opt.name));
            words.extend((opt.takes != Takes::Nothing).then_some(text));
        }
    }
    words
}
