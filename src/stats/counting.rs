//! Counting, for estimates of size.

/// The ways to choose `k` of `n`.
pub(crate) fn binomial(n: impl Into<u64>, k: impl Into<u64>) -> f64 {
    let (n, k): (u64, u64) = (n.into(), k.into());
    if k > n { 0.0 } else { (0..k).map(|i| (n - i) as f64 / (i + 1) as f64).product() }
}
