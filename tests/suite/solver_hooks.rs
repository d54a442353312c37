//! A game of the user's own fills in the hooks for positions and solvers.
