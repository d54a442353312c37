//! The section of a report on zones and their contacts.

use crate::data::Column::{self, Count, Measured, Number, Ratio, Share, Text};
use crate::data::Order::{Ascending, Descending};
use crate::data::columns::EFFECT;
use crate::data::{Chart, Listing, Scale, Section};

const GAIN: [&str; 3] = ["gain", "gain_low", "gain_high"];

pub(in crate::games::choppa) const ZONES: Section = Section::new(
    "Zones",
    Listing::new("zone_stats", VISITS).sorted_by(&[Ascending("effect"), Descending("wipe_rate")]),
)
.about("A zone's effect is the win rate of the games that were dealt it, less that of the others. Turns, and members lost, are means for one visit.")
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
    Number("members lost", "mean_lost", Scale::Plain),
    Ratio("to combat", ["lost_to_combat", "entered"], Scale::Plain),
    Ratio("to salvage", ["lost_to_salvage", "entered"], Scale::Plain),
    Ratio("to recovery", ["lost_to_recovery", "entered"], Scale::Plain),
    Ratio("to shortage", ["lost_to_shortage", "entered"], Scale::Plain),
    Ratio("to event", ["lost_to_event", "entered"], Scale::Plain),
    Ratio("to triggers", ["lost_to_triggers", "entered"], Scale::Plain),
    Ratio("turns held back", ["held_back", "entered"], Scale::Plain),
];

const CONTACTS: &[Column] = &[
    Text("zone", "zone_name"),
    Text("contact", "contact"),
    Share("share of meetings", "met"),
    Share("share of losses", "members_lost"),
    Number("avoided", "avoid_rate", Scale::Percent),
    Number("killed", "kill_rate", Scale::Percent),
    Ratio("wipes the squad out", ["wiped_out", "met"], Scale::Percent),
    Number("lost a meeting", "mean_lost", Scale::Plain),
];

const HABITS: &[Column] = &[
    Text("zone", "zone_name"),
    Text("path", "path"),
    Ratio("taken by the policy", ["taken", "games"], Scale::Percent),
    Measured("gain in points", GAIN, Scale::Points),
];

pub(in crate::games::choppa) const TRIGGERS: Section = Section::new(
    "Triggers",
    Listing::new(
        "triggers",
        &[
            Text("zone", "zone_name"),
            Text("trigger", "trigger"),
            Text("on", "on"),
            Number("firings a visit", "mean_fired", Scale::Plain),
            Number("supplies", "mean_supplies", Scale::Plain),
            Number("ammo", "mean_ammo", Scale::Plain),
            Number("active", "mean_active", Scale::Plain),
            Number("wounded", "mean_wounded", Scale::Plain),
            Number("members lost", "mean_lost", Scale::Plain),
            Number("spaces", "mean_spaces", Scale::Plain),
        ],
    ),
)
.about("How often each fires, and the mean change that one firing makes.");
