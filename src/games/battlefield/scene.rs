//! The map as the studio draws it.

use super::rules::TEAMS;
use super::{Battlefield, Position};
use crate::data::scene::{Counters, MapPoint, Scene, SceneMap};
use crate::engine::members;
use crate::plugin::SceneHooks;

pub(super) const SCENES: SceneHooks<Battlefield> =
    SceneHooks { draw: Some(Battlefield::scene), ..SceneHooks::NONE };

impl Battlefield {
    fn scene(&self, p: &Position) -> Scene {
        let counters = |(team, name): (usize, &str)| Counters {
            owner: name.into(),
            seat: Some(team),
            values: vec![
                ("tickets".into(), p.tickets[team].into()),
                ("flags".into(), p.flags[team].count_ones() as i32),
            ],
        };
        let point = |(point, place): (u8, [usize; 2])| {
            let letters = |(pieces, tanks): (u8, u8)| {
                "T".repeat(tanks.into()) + &"S".repeat((pieces - tanks).into())
            };
            MapPoint {
                name: self.point_name(point).into(),
                place,
                is_flag: self.map.flags >> point & 1 == 1,
                owner: p.owner(point).or(self.map.bases.iter().position(|&base| base == point)),
                pieces: (0..TEAMS.len()).map(|team| letters(p.force(team, point))).collect(),
            }
        };
        let roads = (0..self.map.names.len() as u8).flat_map(|from| {
            members(self.map.neighbours(from))
                .filter(move |&to| to > from)
                .map(move |to| [from, to])
        });
        Scene {
            counters: TEAMS.into_iter().enumerate().map(counters).collect(),
            map: Some(SceneMap {
                points: (0..).zip(self.drawing_places()).map(point).collect(),
                roads: roads.collect(),
            }),
            ..Scene::default()
        }
    }
}
