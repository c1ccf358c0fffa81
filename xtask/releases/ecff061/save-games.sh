# Prints games as the library in the checkout $1 saves them, each with its hint on the next line.
set -euo pipefail
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
cargo init --quiet --vcs none --name games
cargo add --quiet --path "$1/crates/sudoku-core" --features serde
cargo add --quiet serde_json
cp "$1/Cargo.lock" .
cat > src/main.rs <<'END'
use sudoku_core::Digit;
use sudoku_core::game::{Detail, Game, Mark};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let givens = "...9.17....9.2.......38..648...46...6.....5..59.......16..............2...2..934.";
    let mut game = Game::new(givens.parse()?)?;
    let mut games = vec![game.clone()];
    game.set("r1c3".parse()?, Some(Digit::new(6)?))?;
    game.set_mark("r1c1".parse()?, Digit::new(3)?, Some(Mark::RuledOut))?;
    game.set_mark("r1c2".parse()?, Digit::new(8)?, Some(Mark::Possible))?;
    games.push(game.clone());
    game.set("r1c1".parse()?, Some(Digit::new(9)?))?;
    games.push(game);
    for game in games {
        let hint = game.hint().ok_or("no hint")?.text(Detail::Move);
        println!("{}\n{}", serde_json::to_string(&game)?, serde_json::to_string(&hint)?);
    }
    Ok(())
}
END
cargo run --quiet
