//! A search that explains itself. `docs/tree.md` is the manual.
//!
//! Either the search that plays (`watch`) or a textbook algorithm (`exact`) tells a `record` of
//! every node, and `show` turns that into tables and pictures.

mod exact;
mod finding;
mod limits;
mod ordering;
mod record;
mod request;
mod show;
mod watch;

pub use exact::{Order, Uniform};
pub use limits::{MAX_DRAWN_NODES, Refusal};
pub use ordering::{Ordering, learned};
pub use request::{Algorithm, Opening, Request, Subject};
pub use show::{Report, is_dot, is_html, write_dot, write_html};

use exact::ChessTree;
use finding::Finding;
use record::{Recorder, Sample, Step};

pub struct Explanation {
    pub report: Report,
    pv: Vec<Step>,
    sample: Sample,
}

/// Runs the search. `progress` is told now and then how many nodes are done, of about how many.
pub fn explain(request: &Request, progress: &dyn Fn(u64, u64)) -> Result<Explanation, Refusal> {
    let expected_nodes = limits::check(request)?;
    let progress = |nodes: u64| progress(nodes, expected_nodes.max(nodes + nodes / 8));
    let mut recorder = Recorder::new(request, &progress);
    let finding = match &request.subject {
        Subject::Uniform(uniform) => exact::solve(uniform.tree(), request, &mut recorder),
        Subject::Chess(opening) => match request.driver() {
            Some(driver) if opening.position().count_legal_moves() > 0 => {
                watch::search(opening, driver, request, &mut recorder)
            }
            _ => exact::solve(ChessTree::new(opening, request.ordering)?, request, &mut recorder),
        },
    }?;
    let (statistics, sample) = recorder.finish();
    let report = Report::new(request, &finding, statistics);
    Ok(Explanation { report, pv: finding.pv, sample })
}
