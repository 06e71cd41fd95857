//! Nasty tables and options, and the count of what was accepted.

use std::cell::RefCell;

use hotelling::{Matrix, Real};
use hotelling_matrix::Random;
use hotelling_testkit::seeded;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;

/// A table that is described without its number type, so that both can be tried.
#[derive(Debug, Clone)]
pub struct Nasty {
    shape: (usize, usize),
    seed: u64,
    pattern: u8,
    /// Indices into `magnitudes`: for the whole table, for its first column, and for single cells.
    units: [usize; 2],
    strays: Vec<(Index, usize)>,
}

fn magnitudes<T: Real>() -> [T; 12] {
    let (least, most, of) = (T::MIN_POSITIVE, T::MAX, T::from_f64);
    let [tiny, huge] = [least.sqrt(), most.sqrt()];
    [
        T::ONE,
        least * T::EPSILON,
        least,
        tiny,
        tiny * of(1e6),
        huge / of(1e6),
        huge,
        most / of(100.0),
        -most,
        T::ZERO,
        of(f64::NAN),
        of(f64::INFINITY),
    ]
}

impl Nasty {
    pub fn build<T: Real>(&self) -> Matrix<T> {
        let ((m, d), magnitudes) = (self.shape, magnitudes::<T>());
        let mut random = Random::new(self.seed);
        let cells =
            Matrix::from_fn(m.max(2), d.max(2), |_, _| (19.0 * random.uniform()).floor() - 9.0);
        let cell = |i: usize, j: usize| cells[(i, j)];
        let mut x = Matrix::from_fn(m, d, |i, j| {
            let value = match self.pattern {
                0 => cell(i % 2, j),
                1 => cell(i, j % 2),
                2 => cell(i, 0) * cell(0, j),
                _ => cell(i, j),
            };
            T::from_f64(value) * magnitudes[self.units[usize::from(j == 0)]]
        });
        for (place, magnitude) in self.strays.iter().filter(|_| m * d > 0) {
            x.as_mut_slice()[place.index(m * d)] = magnitudes[*magnitude];
        }
        x
    }
}

fn nasty(shape: impl Strategy<Value = (usize, usize)>) -> impl Strategy<Value = Nasty> {
    let unit = || prop_oneof![Just(0), 0..10usize];
    let strays =
        prop_oneof![Just(vec![]), prop::collection::vec((any::<Index>(), 0..12usize), 0..3)];
    (shape, any::<u64>(), 0..6u8, [unit(), unit()], any::<bool>(), strays).prop_map(
        |(shape, seed, pattern, [all, first], same, strays)| Nasty {
            shape,
            seed,
            pattern,
            units: [all, if same { all } else { first }],
            strays,
        },
    )
}

/// Options, now and then absurd.
#[derive(Debug, Clone)]
pub struct Settings {
    pub count: usize,
    pub number: f64,
    pub flags: [bool; 5],
    pub choice: usize,
}

fn settings() -> impl Strategy<Value = Settings> {
    let count = prop_oneof![6 => 1..4usize, 1 => select(vec![0, 6, usize::MAX])];
    let number = prop_oneof![3 => 0.01..1.0, 1 => select(vec![0.0, -1.0, 1e-300, 1e300, f64::NAN, f64::INFINITY])];
    (count, number, any::<[bool; 5]>(), 0..42usize)
        .prop_map(|(count, number, flags, choice)| Settings { count, number, flags, choice })
}

/// The names of the results that came, once for each.
#[derive(Debug, Default)]
pub struct Accepted(RefCell<Vec<String>>);

impl Accepted {
    pub fn note(&self, name: impl ToString) {
        self.0.borrow_mut().push(name.to_string());
    }

    /// Notes `name` if the outcome is no refusal.
    pub fn of<R, E>(&self, name: &str, outcome: Result<R, E>) -> Option<R> {
        outcome.ok().inspect(|_| self.note(name))
    }

    pub fn count(&self, name: &str) -> usize {
        self.0.borrow().iter().filter(|noted| *noted == name).count()
    }

    #[track_caller]
    pub fn assert_at_least(&self, least: usize, names: &[&str]) {
        let counts = Vec::from_iter(names.iter().map(|name| self.count(name)));
        assert!(counts.iter().all(|&count| count >= least), "{names:?} came {counts:?} times");
    }
}

/// A check of a table, with another table and some options.
type Check = fn(&Nasty, &Nasty, &Settings, &Accepted);

/// Shapes with no row or no column, and others below every tuned path.
pub fn small() -> impl Strategy<Value = (usize, usize)> {
    (0..9usize, 0..7usize)
}

/// Runs the `checks` on so many tables of these shapes. The other table often has the same shape.
pub fn try_on(
    shapes: impl Strategy<Value = (usize, usize)>,
    cases: u32,
    checks: [Check; 2],
) -> Accepted {
    let (accepted, inputs) =
        (Accepted::default(), (nasty(shapes), nasty(small()), any::<bool>(), settings()));
    let outcome =
        TestRunner::new(seeded(cases)).run(&inputs, |(table, other, is_alike, settings)| {
            let other = Nasty { shape: if is_alike { table.shape } else { other.shape }, ..other };
            checks.iter().for_each(|check| check(&table, &other, &settings, &accepted));
            Ok(())
        });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    accepted
}
