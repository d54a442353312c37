//! The section of a report on zones and their contacts.

use crate::data::Column::{self, Count, Measured, Number, Text};
use crate::data::Order::{Ascending, Descending};
use crate::data::{Chart, Listing, Scale, Section};

pub(super) const EFFECT: [&str; 3] = ["effect", "effect_low", "effect_high"];
const GAIN: [&str; 3] = ["gain", "gain_low", "gain_high"];

pub(in crate::games::choppa) const ZONES: Section = Section::new(
    "Zones",
    Listing::new("zone_stats", VISITS).sorted_by(&[Ascending("effect"), Descending("wipe_rate")]),
)
.about("A zone's effect is the win rate of the games that were dealt it, less that of the others. Losses are members of the squad.")
.charts(&[
    Chart::new("Effect on the win rate", "zone_name", "effect", Scale::Points)
        .interval("effect_low", "effect_high")
        .axis("points of win rate"),
    Chart::new("Squads wiped out", "zone_name", "wipe_rate", Scale::Percent)
        .interval("wipe_low", "wipe_high")
        .axis("share of the squads that enter"),
])
.folded(&[
    (
        "Contacts, costliest first",
        Listing::new("contacts", CONTACTS).sorted_by(&[Descending("members_lost")]),
    ),
    ("By place in the deal", Listing::new("zone_places", VISITS)),
    ("Always taking one path", Listing::new("paths", HABITS)),
    ("Standing still to salvage", Listing::new("farming", HABITS)),
]);

const VISITS: &[Column] = &[
    Text("zone", "zone_name"),
    Count("place", "place"),
    Measured("effect", EFFECT, Scale::Points),
    Number("wiped out", "wipe_rate", Scale::Percent),
    Number("turns", "mean_turns", Scale::Plain),
    Number("lost a visit", "mean_lost", Scale::Plain),
    Count("to combat", "lost_to_combat"),
    Count("to salvage", "lost_to_salvage"),
    Count("to recovery", "lost_to_recovery"),
    Count("to shortage", "lost_to_shortage"),
    Count("to event", "lost_to_event"),
];

const CONTACTS: &[Column] = &[
    Text("zone", "zone_name"),
    Text("contact", "contact"),
    Count("firepower", "firepower"),
    Count("met", "met"),
    Number("avoided", "avoid_rate", Scale::Percent),
    Number("killed", "kill_rate", Scale::Percent),
    Number("lost a meeting", "mean_lost", Scale::Plain),
    Count("lost in all", "members_lost"),
    Count("squads wiped out", "wiped_out"),
];

const HABITS: &[Column] = &[
    Text("zone", "zone_name"),
    Text("path", "path"),
    Count("games tried", "games"),
    Count("taken by the policy", "taken"),
    Measured("gain in points", GAIN, Scale::Points),
];
