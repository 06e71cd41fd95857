//! Plots and the HTML report of the hotelling program.
