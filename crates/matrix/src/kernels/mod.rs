//! The inner loops.
//!
//! Each kernel is written once, generic over the number type and the instruction set. The table
//! below compiles it here, for `f32` and `f64` and for every instruction set of the target, so
//! that users neither see a SIMD type nor compile a kernel again. Everything that a kernel calls
//! must be `#[inline(always)]`, or it is compiled without the wider instructions.
//!
//! To add a kernel, write a function of `<S: Simd, T: Lanes>` with the vectors of `lanes.rs`, give
//! it a line in the table, and call it as `T::name(Isa::best(), …)`. Test it on `every_isa()`.

mod band;
mod blocks;
mod chase;
mod columns;
mod decay;
mod interleaved;
mod isa;
mod lanes;
mod mirrored;
mod narrow;
mod pack;
mod prefetch;
mod rank_two;
mod short_rows;
mod sparse;
mod strip;
mod sturm;
#[cfg(test)]
pub(crate) mod tests;
mod thin;
mod tile;
mod transpose;
mod vector;

pub use band::BANDWIDTH;
pub(crate) use band::{BAND_ROW, GROUP, Group, Short, run_width};
pub(crate) use blocks::SIDE;
pub(crate) use columns::RUN;
pub(crate) use interleaved::{Entry, MATRICES};
pub(crate) use isa::Isa;
pub use isa::simd_level;
pub(crate) use narrow::Narrow;
pub(crate) use prefetch::{CACHE_LINE_BYTES, Upcoming};
pub(crate) use rank_two::{Band, diagonal_block, row_start};
pub use short_rows::{ROW_LENGTH, ShortRow};
pub(crate) use sparse::{Lines, PANEL, Slot};
pub(crate) use strip::{QueuedRotation, strip_width};
pub use sturm::POINTS;
pub(crate) use thin::{MOST_THIN, STRIP_LINES};
pub(crate) use tile::{BURST, Sum, Target, Tile};

use core::ops::Range;

use crate::view_mut::BlockMut;
use crate::{Centering, MatrixView, Operand};

macro_rules! kernels {
    ($($module:ident::$name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {
        /// The kernels of one number type. This is the private supertrait that seals `Real`.
        pub trait Kernels: Sized {
            $(#[doc(hidden)] fn $name(isa: Isa, $($argument: $type),*) $(-> $result)?;)*
        }
        kernels!(@for f32: $($module::$name($($argument: $type),*) $(-> $result)?;)*);
        kernels!(@for f64: $($module::$name($($argument: $type),*) $(-> $result)?;)*);
    };
    (@for $real:ty: $($module:ident::$name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {
        impl Kernels for $real {$(
            #[inline(never)]
            fn $name(isa: Isa, $($argument: $type),*) $(-> $result)? {
                isa::dispatch!(isa, simd => $module::$name::<_, $real>(simd, $($argument),*))
            }
        )*}
    };
}

kernels! {
    vector::dot(x: &[Self], y: &[Self]) -> Self;
    vector::add_multiple(y: &mut [Self], factor: Self, x: &[Self]);
    vector::rotate(x: &mut [Self], y: &mut [Self], cos: Self, sin: Self);
    vector::largest_magnitude(x: &[Self]) -> Self;
    vector::is_all_finite(x: &[Self]) -> bool;
    vector::pole_sums(poles: &[Self], weights: &[Self], origin: Self, offset: Self) -> (Self, Self);
    vector::reflect_rows(rows: BlockMut<'_, Self>, v: &[Self], tau: Self);
    columns::column_offsets(
        table: MatrixView<'_, Self>, origin: &[Self], weights: Option<&[Self]>,
        sums: &mut [f64], peaks: &mut [Self]
    );
    columns::column_squares(table: MatrixView<'_, Self>, centering: &Centering<'_, Self>, sums: &mut [f64]);
    pack::read_lines(block: &Operand<'_, Self>, lines: &mut [Self], stride: usize);
    pack::pack_rows(block: &Operand<'_, Self>, panels: &mut [Self], panel_step: usize, row_step: usize);
    transpose::transpose(lines: (&[Self], usize), count: usize, rows: (&mut [Self], usize));
    pack::add_column_sums(panels: &[Self], depth: usize, sums: &mut [Self]);
    tile::tile() -> Tile;
    tile::multiply_rows(sliver: MatrixView<'_, Self>, target: Target<'_, '_, Self>, next: &mut Upcoming<'_, Self>);
    tile::multiply_packed(packed: &[Self], first_row: usize, target: Target<'_, '_, Self>, next: &mut Upcoming<'_, Self>);
    narrow::add_narrow(table: &Operand<'_, Self>, band: Range<usize>, narrow: &mut Narrow<'_, Self>);
    thin::patch_width() -> (usize, usize);
    thin::dot_lines(strip: &Operand<'_, Self>, thin: (&[Self], usize), sums: &mut [Self]);
    thin::add_lines(strip: &Operand<'_, Self>, thin: (&mut [Self], usize), weights: &[Self]);
    blocks::multiply_blocks(blocks: &mut [Self], first: usize, update: &[Self], x: &[Self], y: &mut [Self]);
    rank_two::multiply_band(band: &mut Band<'_, Self>, update: [&[Self]; 2], x: &[Self], y: &mut [Self]);
    sparse::gather(lines: Lines<'_, Self>, x: &[Slot], results: &mut [Slot]);
    sparse::scatter(lines: Lines<'_, Self>, t: &[Slot], sums: &mut [Slot]);
    chase::chase(blocks: &mut [Self], is_first: bool, reflector: &mut (Short<Self>, Self), place: (&mut Group<Self>, usize));
    band::apply_step(window: &mut [Self], groups: &[Group<Self>]);
    mirrored::add_mirrored_product(block: &[Self], x: [&[Slot]; 2], y: [&mut [Slot]; 2]);
    sturm::count_negative_pivots(diagonal: &[Self], squares: &[Self], points: &mut [Self; POINTS]);
    decay::decay_less_one(values: &mut [Self]);
    interleaved::jacobi_sweep(a: &mut [Entry<Self>], vectors: &mut [Entry<Self>], order: usize) -> bool;
    interleaved::sort_and_orient(a: &mut [Entry<Self>], vectors: &mut [Entry<Self>], order: usize, tie: Self);
    short_rows::reflect_short_rows(a_and_basis: [&mut [ShortRow<Self>]; 2], columns: usize, v: &ShortRow<Self>, tau: Self);
    short_rows::rotate_short_rows(rows: &mut [ShortRow<Self>], columns: usize, rotations: &[[Self; 2]]);
    strip::apply_reflectors(strip: &mut [Self], reflectors: &[(&[Self], Self)]);
    strip::apply_rotations(strip: &mut [Self], queue: &[QueuedRotation<Self>]);
}
