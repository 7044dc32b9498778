//! How motifs are numbered. Nets depend on this and on `survey`, so a change to either needs a new
//! version of their format.

/// One motif for each combination of `N` small counts.
#[derive(Clone, Copy)]
pub struct Family<const N: usize> {
    first: usize,
    sizes: [usize; N],
}

impl<const N: usize> Family<N> {
    /// A count that is too large stands as the largest.
    #[inline(always)]
    pub fn motif(self, counts: [usize; N]) -> usize {
        let mut index = 0;
        for (count, size) in counts.into_iter().zip(self.sizes) {
            index = index * size + count.min(size - 1);
        }
        self.first + index
    }

    const fn end(self) -> usize {
        let (mut members, mut index) = (1, 0);
        while index < N {
            members *= self.sizes[index];
            index += 1;
        }
        self.first + members
    }

    const fn followed_by<const M: usize>(self, sizes: [usize; M]) -> Family<M> {
        Family { first: self.end(), sizes }
    }
}

/// An officer's kind; whether it is well posted; whether it bears on the enemy king; its moves.
pub const ACTIVITY: Family<4> = Family { first: 0, sizes: [4, 2, 2, 16] };
/// Own queens, rooks, minor pieces and pawns that can be taken with gain.
pub const THREATS: Family<4> = ACTIVITY.followed_by([2, 2, 3, 3]);
/// Own officers that are outnumbered; attacked; undefended; open to a pawn's advance.
pub const TENSION: Family<4> = THREATS.followed_by([3, 3, 3, 2]);
/// Enemy queens; and the squares round the king that are attacked; attacked twice; weak.
pub const KING_RING: Family<4> = TENSION.followed_by([2, 6, 3, 3]);
/// The enemy's safe checks by knight, bishop, rook and queen; the king's flight squares.
pub const CHECKS: Family<5> = KING_RING.followed_by([2, 2, 2, 2, 4]);
/// Files at the king with no own pawn; own pawns near it.
pub const SHELTER: Family<2> = CHECKS.followed_by([3, 4]);
/// A passed pawn's steps so far; whether its next square is opposed; supported; whether it is defended.
pub const PASSER: Family<4> = SHELTER.followed_by([6, 2, 2, 2]);
/// A passed pawn's steps so far; how much nearer its king is than the enemy's, plus four.
pub const RACE: Family<2> = PASSER.followed_by([6, 9]);
/// Isolated pawns; doubled ones; pairs of connected ones.
pub const STRUCTURE: Family<3> = RACE.followed_by([4, 2, 5]);
/// Pawns on the colour of a lone bishop; pairs of squares held in the enemy's half.
pub const GROUND: Family<2> = STRUCTURE.followed_by([6, 9]);
/// Opposite bishops (1) or several (2); officers; pawns.
pub const MATERIAL: Family<3> = GROUND.followed_by([3, 5, 8]);
/// The lead in minor pieces, rooks, queens and pawns, each counted from the middle of its range.
pub const IMBALANCE: Family<4> = MATERIAL.followed_by([5, 3, 3, 5]);

pub const MOTIFS: usize = IMBALANCE.end();
