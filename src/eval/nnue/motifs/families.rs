//! How motifs are numbered. Nets depend on this and on how each is found, so any change needs a new
//! version of their format. New families go last, where older nets have zeros.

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
/// An officer's kind; its safe moves; whether a pawn's step (1), any man (2) or a cheaper one (3)
/// attacks it; whether it is defended, and firmly; whether it is in the enemy's half.
pub const SAFETY: Family<5> = IMBALANCE.followed_by([4, 4, 4, 3, 2]);
/// A kind of officer; whether any of them attacks a weak pawn; a knight; a bishop; a rook; a queen.
pub const AIMS: Family<6> = SAFETY.followed_by([4, 2, 2, 2, 2, 2]);
/// The enemy's forks by a knight; a checking knight; a bishop or rook; a pawn; a checking queen. Skewers.
pub const FORKS: Family<6> = AIMS.followed_by([2; 6]);
/// Safe moves that would hit the queen, by a knight; by a slider. Those that would hit a rook or a loose
/// man, by a minor piece; a loose man, by a rook; by the queen.
pub const RAIDS: Family<5> = FORKS.followed_by([2, 2, 3, 2, 2]);
/// An enemy slider's kind; its target's worth; whether the one man between them is ours; his worth;
/// whether he is attacked again, and by a pawn.
pub const SCREEN: Family<5> = RAIDS.followed_by([3, 4, 2, 4, 3]);
/// Outposts that enemy knights can reach; free squares on our first two ranks for a rook; for the queen.
pub const INROADS: Family<3> = SCREEN.followed_by([3, 3, 3]);
/// A passed pawn's steps so far; the enemy's squares on its path; an own rook behind it; an enemy one.
pub const PATH: Family<4> = INROADS.followed_by([6, 3, 2, 2]);
/// A passed pawn's steps so far; enemy officers; whether the enemy king is on its path; by how much that
/// king is too late.
pub const CHASE: Family<4> = PATH.followed_by([6, 2, 2, 3]);

pub const MOTIFS_OF_VERSION_2: usize = IMBALANCE.end();
pub const MOTIFS: usize = CHASE.end();
