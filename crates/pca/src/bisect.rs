//! Finding where a condition starts to hold.

/// Halvings that take any interval that is used down to neighbouring numbers.
const HALVINGS: usize = 100;

/// The point between `low` and `high` from which on `is_beyond` holds.
pub fn bisect(low: f64, high: f64, is_beyond: impl Fn(f64) -> bool) -> f64 {
    halve(HALVINGS, low, high, is_beyond)
}

/// The same point, as nearly as so many halvings find it.
pub fn halve(times: usize, mut low: f64, mut high: f64, is_beyond: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..times {
        let middle = 0.5 * (low + high);
        if middle == low || middle == high {
            break;
        }
        *(if is_beyond(middle) { &mut high } else { &mut low }) = middle;
    }
    high
}
