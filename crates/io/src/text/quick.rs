//! The plain numbers that make up nearly all of a large file, read as fast as they can be.

const POWERS_OF_TEN: [u64; 9] =
    [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

/// A byte repeated through a word.
const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);

/// The finite number at the start of `text`, and its length, if `ends` accepts the next byte.
#[inline]
pub(super) fn number(text: &[u8], mark: u8, ends: impl Fn(u8) -> bool) -> Option<(f64, usize)> {
    let complete = |&(_, length): &(f64, usize)| text.get(length).is_none_or(|&next| ends(next));
    text.first_chunk().and_then(|text| short_number(text, mark)).filter(complete).or_else(|| {
        let found = (mark == b'.').then(|| fast_float2::parse_partial(text).ok())??;
        Some(found).filter(complete).filter(|(value, _)| value.is_finite())
    })
}

/// Up to seven digits, a mark and up to eight more, with no branch on the sign or the lengths,
/// which a processor cannot predict. Fifteen digits and their power of ten are both exact in `f64`,
/// so one division rounds correctly (Clinger 1990).
#[inline]
fn short_number(text: &[u8; 24], mark: u8) -> Option<(f64, usize)> {
    let negative = text[0] == b'-';
    let (whole, whole_digits) = digits(&text[usize::from(negative)..])?;
    if !(1..8).contains(&whole_digits) {
        return None;
    }
    let point = usize::from(negative) + whole_digits;
    let marked = text[point] == mark;
    let (fraction, places) = if marked { digits(&text[point + 1..])? } else { (0, 0) };
    let unit = POWERS_OF_TEN[places];
    let magnitude = (whole * unit + fraction) as i64 as f64 / unit as i64 as f64;
    let value = f64::from_bits(magnitude.to_bits() | u64::from(negative) << 63);
    Some((value, point + usize::from(marked) + places))
}

/// The value and the count of the leading digits among eight bytes, taken as one word.
#[inline]
fn digits(text: &[u8]) -> Option<(u64, usize)> {
    let word = u64::from_le_bytes(*text.first_chunk()?) ^ (EACH_BYTE * u64::from(b'0'));
    // Adding 118 sets the top bit of any byte from 10 up. A carry spoils only later bytes.
    let others = (word | word.wrapping_add(EACH_BYTE * 118)) & (EACH_BYTE * 128);
    let count = others.trailing_zeros() / 8;
    let aligned = word.unbounded_shl(64 - 8 * count);
    let pairs = (aligned * 10 + (aligned >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some((fours.wrapping_mul(10_000).wrapping_add(fours >> 32) & 0xffff_ffff, count as usize))
}
