//! The instruction sets that the kernels are compiled for, and the choice among them.
//!
//! Every target has a baseline, which all its processors run. On x86 there are also AVX2 and
//! AVX-512, and the widest that the processor has is found when the first kernel is called. The
//! proof that it has one is a token of the crate `pulp`, which is why nothing here is `unsafe`.

#[cfg(not(any(
    target_feature = "simd128",
    all(target_arch = "aarch64", target_feature = "neon")
)))]
use pulp::Scalar128b as Baseline;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
use pulp::aarch64::Neon as Baseline;
#[cfg(target_feature = "simd128")]
use pulp::wasm::Simd128 as Baseline;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
use pulp::x86::{V3, V4};

/// An instruction set that this processor has. No other crate can make one, so none can call a kernel.
#[derive(Debug, Clone, Copy)]
pub struct Isa(pub(super) Token);

#[derive(Debug, Clone, Copy)]
pub(super) enum Token {
    /// NEON, WebAssembly's SIMD, or short arrays that the compiler turns into vectors if it can.
    Baseline(Baseline),
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx2(V3),
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx512(V4),
}

/// Runs `$kernel` with `$simd` as the token, compiled once for each instruction set.
macro_rules! dispatch {
    ($isa:expr, $simd:ident => $kernel:expr) => {
        match $isa.0 {
            isa::Token::Baseline($simd) => $kernel,
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            isa::Token::Avx2($simd) => $simd.vectorize(isa::once(
                #[inline(always)]
                move || $kernel,
            )),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            isa::Token::Avx512($simd) => $simd.vectorize(isa::once(
                #[inline(always)]
                move || $kernel,
            )),
        }
    };
}
pub(super) use dispatch;

/// Makes a closure `FnOnce` alone. Any other is called through a shim, which the compiler does not
/// inline once the kernel is large, and the kernel would then lose its wide instructions.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
#[inline(always)]
pub(super) fn once<R>(kernel: impl FnOnce() -> R) -> impl FnOnce() -> R {
    kernel
}

impl Isa {
    fn baseline() -> Self {
        #[cfg(any(
            target_feature = "simd128",
            all(target_arch = "aarch64", target_feature = "neon")
        ))]
        return Self(Token::Baseline(Baseline::try_new().expect("the build's target has it")));
        #[cfg(not(any(
            target_feature = "simd128",
            all(target_arch = "aarch64", target_feature = "neon")
        )))]
        Self(Token::Baseline(Baseline))
    }

    /// All that may run here, from the narrowest to the widest.
    ///
    /// Only `std` can say whether the system saves the wide registers. Without it the build decides.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let wider = [
            cfg!(any(feature = "std", target_feature = "avx2"))
                .then(|| V3::try_new().map(Token::Avx2)),
            cfg!(any(feature = "std", target_feature = "avx512vl"))
                .then(|| V4::try_new().map(Token::Avx512)),
        ]
        .map(Option::flatten);
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let wider: [Option<Token>; 0] = [];
        core::iter::once(Self::baseline()).chain(wider.into_iter().flatten().map(Self))
    }

    /// The available one of this name, or else the widest.
    pub(super) fn named_or_widest(name: Option<&str>) -> Self {
        let named = Self::available().find(|isa| Some(isa.name()) == name);
        named.or(Self::available().last()).unwrap_or_else(Self::baseline)
    }

    /// The one that runs: the widest, unless the variable `HOTELLING_SIMD` names another.
    #[inline]
    pub(crate) fn best() -> Self {
        #[cfg(feature = "std")]
        {
            static CHOSEN: std::sync::LazyLock<Isa> = std::sync::LazyLock::new(|| {
                Isa::named_or_widest(std::env::var("HOTELLING_SIMD").ok().as_deref())
            });
            *CHOSEN
        }
        #[cfg(not(feature = "std"))]
        Self::named_or_widest(None)
    }

    pub(super) fn name(self) -> &'static str {
        match self.0 {
            Token::Baseline(_) => "baseline",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Token::Avx2(_) => "avx2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Token::Avx512(_) => "avx512",
        }
    }
}

/// The instruction set that the kernels run on: `avx512`, `avx2` or `baseline`.
///
/// With `std`, the environment variable `HOTELLING_SIMD` chooses any of them that the processor has.
pub fn simd_level() -> &'static str {
    Isa::best().name()
}
