//! What a game can offer its designers, through [`Plugin::DESIGN`](crate::Plugin::DESIGN).

pub use crate::plugin::design_hooks::DesignHooks;
