//! The calls that a page can make, as `POST /api/NAME` with a JSON body.

mod design;
mod files;
mod games;
mod policies;
mod results;
mod subject;

use super::jobs::Route;
use crate::input::Error;

macro_rules! routes {
    ($name:expr, $($module:ident: $($route:ident),+;)+) => {
        match $name {
            $($(stringify!($route) => Some(|job, body| {
                let asked = serde_json::from_slice(body).map_err(|error| Error::refusal(format!("the request is malformed: {error}")))?;
                $module::$route(job, asked)
            }),)+)+
            _ => None,
        }
    };
}

pub(super) fn route(name: &str) -> Option<Route> {
    routes! { name,
        files: list, open, save;
        design: edit, rates, import, export, balance, brief;
        policies: describe, check_policy, compare;
        results: simulate, run, scenes;
        games: start, play, judge, hints, review;
    }
}
