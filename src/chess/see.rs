//! Static exchange evaluation (SEE): the material result of all captures on one square.

use super::{Move, MoveKind, PieceKind, Position, attacks};

/// A piece's value in SEE. The king is never taken.
pub const fn see_value(kind: PieceKind) -> i32 {
    static VALUES: [i32; 6] = [100, 330, 340, 530, 1000, 0];
    VALUES[kind.index()]
}

impl Position {
    /// The material that a legal move wins at once.
    pub fn material_gain(&self, mv: Move) -> i32 {
        let upgrade = |kind| see_value(kind) - see_value(PieceKind::Pawn);
        self.victim(mv).map_or(0, see_value) + mv.promotion().map_or(0, upgrade)
    }

    /// Whether a legal move gains at least `threshold` when both sides then recapture, cheapest
    /// piece first, for as long as it pays. Pins are ignored.
    pub fn see_ge(&self, mv: Move, threshold: i32) -> bool {
        let mut surplus = self.material_gain(mv) - threshold;
        if surplus < 0 {
            return false;
        }
        let (from, to) = (mv.from(), mv.to());
        let vacated = from.bitboard() | mv.victim_square().bitboard();
        if (self.threats() & (vacated | to.bitboard())).is_empty() || mv.is(MoveKind::Castle) {
            return true;
        }
        // From here, `surplus` is what the last capturer keeps if its own piece is taken in turn.
        surplus -= see_value(mv.promotion().unwrap_or(self.mover(mv).kind()));
        if surplus >= 0 {
            return true;
        }
        let mut last_capturer = self.side_to_move;
        let mut occupied = self.occupied() & !vacated;
        let mut attackers = self.attackers(to, occupied) & occupied;

        loop {
            let own = attackers & self.by_color(!last_capturer);
            let cheapest =
                PieceKind::ALL.into_iter().find(|&kind| (own & self.by_kind(kind)).any());
            let Some(kind) = cheapest else { break };
            if kind == PieceKind::King && attackers != own {
                break;
            }
            last_capturer = !last_capturer;
            surplus = -surplus - 1 - see_value(kind);
            if surplus >= 0 {
                break;
            }
            let origin = (own & self.by_kind(kind)).lowest();
            occupied ^= origin.bitboard();
            // X-rays: a slider behind the capturer may join in.
            if (attacks::ray_through(to, origin) & self.sliders_in_line_with(to) & occupied).any() {
                attackers |= self.sliding_attackers(to, occupied);
            }
            attackers &= occupied;
        }
        last_capturer == self.side_to_move
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exchanges_come_to_exactly_their_worth() {
        let [pawn, knight, _, rook, queen, _] = PieceKind::ALL.map(see_value);
        for (fen, text, worth) in [
            ("4k3/8/8/3p4/8/8/8/3RK3 w - -", "d1d5", pawn),
            ("4k3/8/2p5/3p4/8/8/8/3RK3 w - -", "d1d5", pawn - rook),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "d2d5", pawn),
            ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w - -", "d2d5", pawn - rook),
            ("4k3/8/2p5/8/8/4N3/8/4K3 w - -", "e3d5", -knight),
            ("4k3/3p4/8/8/8/8/3Q4/3RK3 w - -", "d2d7", pawn),
            ("4k3/2p5/8/3pP3/8/8/8/4K3 w - d6", "e5d6", 0),
            ("4k3/P7/8/8/8/8/8/4K3 w - -", "a7a8q", queen - pawn),
            ("4k3/P7/8/8/8/8/r7/4K3 w - -", "a7a8q", -pawn),
        ] {
            let position = Position::from_fen(fen).unwrap();
            let mv = position.parse_uci(text).unwrap();
            assert!(position.see_ge(mv, worth), "{fen} {text}");
            assert!(!position.see_ge(mv, worth + 1), "{fen} {text}");
        }
    }
}
