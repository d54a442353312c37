//! The studio's server, as a browser meets it. Its pages are tested in `web/tests`.

mod client;
mod routes;
mod safety;
