//! Solvers keep to their time and memory, and earn the values that they state.
