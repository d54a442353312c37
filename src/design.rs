//! What a game can offer its designers, through [`Plugin::DESIGN`](crate::Plugin::DESIGN).

pub use crate::data::{Chart, Column, Diagram, Listing, Order, Scale, Section};
pub use crate::plugin::design_hooks::{DesignHooks, PartCount};
