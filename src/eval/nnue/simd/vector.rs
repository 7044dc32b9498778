//! Four 64-bit lanes, and what each instruction set must be able to do with them.

/// Holding one proves that the CPU has its instructions.
pub trait Vector: Copy {
    /// Another vector, with these lanes.
    fn with(self, lanes: [u64; 4]) -> Self;
    fn lanes(self) -> [u64; 4];
    fn is_zero(self) -> bool;

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn subtract(self, other: Self) -> Self;
    /// For lanes below 2^32.
    fn multiply(self, other: Self) -> Self;
    /// For lanes below 2^32.
    fn min(self, other: Self) -> Self;
    fn shift_left(self, bits: [u64; 4]) -> Self;
    fn shift_right(self, bits: [u64; 4]) -> Self;
    fn count_ones(self) -> Self;
    /// All ones in the lanes that are zero, and zero in the others.
    fn where_zero(self) -> Self;
    fn swap_bytes(self) -> Self;

    /// Lanes 1, 0, 3, 2.
    fn swap_neighbours(self) -> Self;
    /// Lanes 2, 3, 0, 1.
    fn swap_halves(self) -> Self;
    /// Lanes 0 and 1 of this vector, and lanes 2 and 3 of `high`.
    fn blend_halves(self, high: Self) -> Self;
}
