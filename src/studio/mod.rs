//! The studio's server: it turns a page's requests into calls of the library, and their results into JSON.

mod folder;
mod guard;
mod jobs;
mod routes;
mod server;

pub use server::Studio;
