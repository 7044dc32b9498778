//! The macros that declare parameters and switches: constants, or UCI options in a `tune` build.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// A parameter, or a switch as a parameter from 0 to 1.
#[cfg(feature = "tune")]
pub struct Tunable {
    /// Its public name, and then its name in the source if that differs.
    pub names: &'static [&'static str],
    pub default: i32,
    pub range: std::ops::RangeInclusive<i32>,
    pub step: i32,
    pub(super) value: &'static AtomicI32,
}

#[cfg(feature = "tune")]
impl Tunable {
    pub fn set(&self, value: i32) {
        self.value.store(value, Relaxed);
    }

    /// OpenBench's SPSA input: name, type, value, minimum, maximum, final step and final rate.
    pub fn spsa_input(&self) -> String {
        let Self { names, default, range, step, .. } = self;
        format!("{}, int, {default}, {}, {}, {step}, 0.002", names[0], range.start(), range.end())
    }
}

macro_rules! tunables {
    ($list:ident: $(
        $name:ident $(as $public:ident)? = $default:literal, $min:literal..=$max:literal, $step:literal;
    )*) => {
        $(
            const _: () = assert!($min <= $default && $default <= $max);

            #[cfg(feature = "tune")]
            mod $name {
                use std::sync::atomic::AtomicI32;
                pub static VALUE: AtomicI32 = AtomicI32::new($default);
            }

            #[inline(always)]
            pub fn $name() -> i32 {
                cfg_select! {
                    feature = "tune" => $name::VALUE.load(std::sync::atomic::Ordering::Relaxed),
                    _ => $default,
                }
            }
        )*

        #[cfg(feature = "tune")]
        pub static $list: &[$crate::params::Tunable] = &[$($crate::params::Tunable {
            names: &[$(stringify!($public),)? stringify!($name)],
            default: $default,
            range: $min..=$max,
            step: $step,
            value: &$name::VALUE,
        }),*];
    };
}

macro_rules! switches {
    ($($name:ident,)*) => {
        mod values {
            tunables! { SWITCHES: $($name = 1, 0..=1, 1;)* }
        }
        #[cfg(feature = "tune")]
        pub use values::SWITCHES;

        $(
            #[inline(always)]
            pub fn $name() -> bool {
                values::$name() != 0
            }
        )*
    };
}
