//! The size of the processor's second-level cache, where it says.

/// In bytes, for the core that asks first.
#[cfg(all(feature = "std", target_arch = "x86_64"))]
pub(super) fn second_level_bytes() -> Option<usize> {
    // Asking is slow, above all in a virtual machine.
    static BYTES: std::sync::LazyLock<Option<usize>> = std::sync::LazyLock::new(|| {
        let cache =
            raw_cpuid::CpuId::new().get_cache_parameters()?.find(|cache| cache.level() == 2)?;
        Some(cache.sets() * cache.associativity() * cache.coherency_line_size())
    });
    *BYTES
}

#[cfg(not(all(feature = "std", target_arch = "x86_64")))]
pub(super) fn second_level_bytes() -> Option<usize> {
    None
}
