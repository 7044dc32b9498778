//! The network's arithmetic, once for each instruction set, chosen at run time.
//!
//! All of it is wrapping integer arithmetic, so every kernel gives exactly the same result.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;

pub const LANES: usize = 32;

/// One cache line of hidden units or weights.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [i16; LANES]);

impl Block {
    pub const ZERO: Self = Self([0; LANES]);
}

/// An instruction set. Holding a value of such a type proves that the CPU has it.
pub trait Simd: Copy {
    /// Running 32-bit totals.
    type Sums: Copy;

    fn add(self, a: Block, b: Block) -> Block;
    fn subtract(self, a: Block, b: Block) -> Block;
    fn no_sums(self) -> Self::Sums;
    /// Adds `weight * clip(hidden)^2` for each lane.
    fn add_activations(self, sums: Self::Sums, hidden: Block, weights: Block) -> Self::Sums;
    fn total(self, sums: Self::Sums) -> i32;

    /// Sets `after` to `before`, plus the `added` rows, less the `removed` ones.
    #[inline(always)]
    fn update(
        self,
        after: &mut [Block],
        before: &[Block],
        added: &[&[Block]],
        removed: &[&[Block]],
    ) {
        for (index, (after, &before)) in after.iter_mut().zip(before).enumerate() {
            let mut block = before;
            for row in added {
                block = self.add(block, row[index]);
            }
            for row in removed {
                block = self.subtract(block, row[index]);
            }
            *after = block;
        }
    }

    /// The weighted sum of both sides' squared, clipped hidden units.
    #[inline(always)]
    fn forward(self, hidden: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
        let mut sums = self.no_sums();
        let side = |index: usize| hidden[index].iter().zip(weights[index]);
        for (ours, theirs) in side(0).zip(side(1)) {
            sums = self.add_activations(sums, *ours.0, *ours.1);
            sums = self.add_activations(sums, *theirs.0, *theirs.1);
        }
        self.total(sums)
    }
}

/// Work that is compiled once for each instruction set. `run` and all that it calls on the way to
/// `Simd` must be `#[inline(always)]`, or they are compiled for the baseline CPU.
pub trait Task {
    type Output;

    fn run(self, simd: impl Simd) -> Self::Output;
}

/// An instruction set that this CPU has.
#[derive(Clone, Copy, Debug)]
pub enum Kernel {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
}

impl Kernel {
    /// Every kernel that this CPU can run, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let detected = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(Self::Neon),
        ];
        detected.into_iter().flatten()
    }

    /// The kernel that `ROOKERY_KERNEL` names if it is available, and otherwise the fastest.
    pub fn preferred() -> Self {
        let wanted = std::env::var("ROOKERY_KERNEL").unwrap_or_default();
        let named = Self::available().find(|kernel| kernel.name().eq_ignore_ascii_case(&wanted));
        named.or(Self::available().last()).unwrap_or(Self::Portable)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
        }
    }

    #[inline(always)]
    pub(super) fn run<T: Task>(self, task: T) -> T::Output {
        match self {
            Self::Portable => portable::run(task),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => simd.run(task),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => simd.run(task),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(simd) => simd.run(task),
        }
    }
}
