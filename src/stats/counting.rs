//! Counting, for estimates of size.

/// The ways to choose `k` of `n`, which can be off in the last bit. Search compares this with its
/// budget, so a version that rounds differently could change its play.
pub(crate) fn binomial(n: impl Into<u64>, k: impl Into<u64>) -> f64 {
    let (n, k): (u64, u64) = (n.into(), k.into());
    if k > n { 0.0 } else { (0..k).map(|i| (n - i) as f64 / (i + 1) as f64).product() }
}

/// A mean or a share, unless there is nothing to divide by.
pub(crate) fn ratio(count: u64, of: u64) -> Option<f64> {
    (of > 0).then(|| count as f64 / of as f64)
}
