//! The arithmetic of the network and the policy, once for each instruction set, chosen at run time.
//!
//! All of it is wrapping integer arithmetic, so every kernel gives exactly the same result.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod ops;
mod portable;
mod vector;

pub use ops::{Block, LANES, Simd, SimdOp};
pub use portable::Portable;
pub use vector::Vector;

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
        named.or(Self::available().last()).expect("every CPU runs the portable kernel")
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
    pub fn run<T: SimdOp>(self, op: T) -> T::Output {
        match self {
            Self::Portable => portable::run(op),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => simd.run(op),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => simd.run(op),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(simd) => simd.run(op),
        }
    }
}
