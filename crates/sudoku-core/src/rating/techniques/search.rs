//! The last resort: the first cell with the fewest candidates gets the solution's digit.

use super::prelude::*;

pub fn find(scene: &Scene, round: &mut Round) {
    let choices = |&cell: &usize| scene.position.marks.at(cell).size();
    let narrowest = scene.position.blanks.ones().min_by_key(choices);
    let (Some(cell), Some(solution)) = (narrowest, scene.puzzle.solve().unique()) else {
        return;
    };
    let digit = usize::from(solution.digits()[cell] - 1);
    round.place(Technique::Search.grade(), digit, 1 << cell, |cell| {
        let reason = "no technique goes further, and a search finds this digit";
        Why::new(1 << cell, reason.into())
    });
}
