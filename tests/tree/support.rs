use rookery::internals::chess::Position;
use rookery::internals::tree::{Algorithm, Opening, Report, Request, Subject, explain};

pub const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

pub fn position(fen: &str) -> Position {
    Position::from_fen(fen).unwrap()
}

pub fn chess(position: &Position, moves: &str) -> Subject {
    Subject::Chess(Box::new(Opening::new(position.clone()).after(moves).unwrap()))
}

pub fn report(request: &Request) -> Report {
    explain(request, &|_, _| {}).unwrap().report
}

pub fn exact(subject: &Subject, algorithm: Algorithm, depth: i32) -> Request {
    Request { algorithm, exact: true, ..Request::new(subject.clone(), depth) }
}
