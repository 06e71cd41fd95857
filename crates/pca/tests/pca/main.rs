//! PCA and its variants, against the paper's statements and answers from outside our code.

mod advice;
mod beyond_rank;
mod choose;
mod convergence;
mod hard_tables;
mod moments;
mod observers;
mod options;
mod pairwise;
mod paper;
mod prepare;
mod probabilistic;
mod refusals;
mod robust;
mod solvers;
mod sparse;
mod sparse_tables;
