//! The types of an array's elements, and their values.

use std::any::Any;
use std::io::{self, Read};

use half::{bf16, f16};
use hotelling_matrix::Real;

use crate::survey::Precision;

/// Bytes are converted in pieces that stay in the cache.
pub(super) const PIECE_BYTES: usize = 256 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Float,
    /// bfloat16, the upper half of an `f32`.
    BrainFloat,
    Signed,
    /// Booleans too.
    Unsigned,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Element {
    pub class: Class,
    /// In bytes: 1, 2, 4 or 8.
    pub size: usize,
    pub big_endian: bool,
}

impl Element {
    pub fn precision(self) -> Precision {
        let is_float = matches!(self.class, Class::Float | Class::BrainFloat);
        if is_float && self.size <= 4 { Precision::Single } else { Precision::Double }
    }

    /// Appends the next `count` elements of the `input`.
    pub fn read<T: Real>(
        self,
        input: &mut impl Read,
        count: usize,
        values: &mut Vec<T>,
    ) -> io::Result<()> {
        let mut left = count * self.size;
        let mut bytes = vec![0; left.min(PIECE_BYTES)];
        while left > 0 {
            let piece = &mut bytes[..left.min(PIECE_BYTES)];
            input.read_exact(piece)?;
            self.decode(piece, values);
            left -= piece.len();
        }
        Ok(())
    }

    /// The memory of the `values`, if they are stored just as these elements are.
    #[expect(clippy::ptr_arg, reason = "only a sized value can be downcast")]
    pub fn bytes_of<T: Real>(self, values: &mut Vec<T>) -> Option<&mut [u8]> {
        let is_native =
            self.class == Class::Float && self.big_endian == cfg!(target_endian = "big");
        let values: &mut dyn Any = values;
        match (is_native, self.size) {
            (true, 4) => values.downcast_mut::<Vec<f32>>().map(|it| bytemuck::cast_slice_mut(it)),
            (true, 8) => values.downcast_mut::<Vec<f64>>().map(|it| bytemuck::cast_slice_mut(it)),
            _ => None,
        }
    }

    pub fn decode<T: Real>(self, bytes: &[u8], values: &mut Vec<T>) {
        match (self.class, self.size) {
            (Class::Float, 8) => self.each(bytes, values, f64::from_le_bytes),
            (Class::Float, 4) => self.each(bytes, values, |b| f32::from_le_bytes(b).into()),
            (Class::Float, _) => self.each(bytes, values, |b| f16::from_le_bytes(b).into()),
            (Class::BrainFloat, _) => self.each(bytes, values, |b| bf16::from_le_bytes(b).into()),
            (Class::Signed, 8) => self.each(bytes, values, |b| i64::from_le_bytes(b) as f64),
            (Class::Signed, 4) => self.each(bytes, values, |b| i32::from_le_bytes(b).into()),
            (Class::Signed, 2) => self.each(bytes, values, |b| i16::from_le_bytes(b).into()),
            (Class::Signed, _) => self.each(bytes, values, |b| i8::from_le_bytes(b).into()),
            (Class::Unsigned, 8) => self.each(bytes, values, |b| u64::from_le_bytes(b) as f64),
            (Class::Unsigned, 4) => self.each(bytes, values, |b| u32::from_le_bytes(b).into()),
            (Class::Unsigned, 2) => self.each(bytes, values, |b| u16::from_le_bytes(b).into()),
            (Class::Unsigned, _) => self.each(bytes, values, |[b]| b.into()),
        }
    }

    fn each<T: Real, const N: usize>(
        self,
        bytes: &[u8],
        values: &mut Vec<T>,
        from_little: impl Fn([u8; N]) -> f64,
    ) {
        let elements = bytes.as_chunks::<N>().0.iter();
        if self.big_endian {
            values.extend(
                elements.map(|b| T::from_f64(from_little(std::array::from_fn(|i| b[N - 1 - i])))),
            );
        } else {
            values.extend(elements.map(|&b| T::from_f64(from_little(b))));
        }
    }
}
