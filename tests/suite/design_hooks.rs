//! A game of the user's own fills in the hooks for design, and a stored run reads back whole.

use oddsmith::design::{Chart, Column, DesignHooks, Listing, Order, PartCount, Scale, Section};
use oddsmith::{
    BalanceRequest, CompareRequest, DataTable, Field, Flags, Game, Measured, Measures, Narrated,
    Outcome, Output, Play, Plugin, Render, ReportRequest, Result, ReviewRequest, RunResult,
    Scorecard, Scripted, Sheet, SimulateRequest, Step, Stream, SweepRequest, Table, Variation,
    Visit, Vocabulary, Workspace,
};

use crate::support::{Desk, PROJECT};

const DOORS: [&str; 2] = ["oak", "iron"];
const LIGHTS: [&str; 3] = ["dark", "dim", "bright"];

/// One die picks a door, and another must reach the number of its lock.
struct Doors {
    locks: [u8; 2],
}

impl Game for Doors {
    /// The door, once it is known.
    type State = Option<usize>;
    type View<'a> = &'a Option<usize>;
    type Decision = usize;
    type Choice = ();
    /// The door, and whether it opened.
    type Event = (usize, bool);

    fn seats(&self) -> usize {
        1
    }

    fn turn_limit(&self) -> u32 {
        1
    }

    fn start(&self) -> Option<usize> {
        None
    }

    fn play(&self, state: &mut Option<usize>, table: &mut impl Table<Self>) -> Step<Outcome> {
        let door = match *state {
            Some(door) => door,
            None => *state.insert(usize::from(table.die()? > 3)),
        };
        let opens = table.die()? >= self.locks[door];
        table.record(state, (door, opens));
        Ok(if opens { Outcome::win_for(0) } else { Outcome::Lost })
    }

    fn view<'a>(&self, state: &'a Option<usize>, _: usize) -> &'a Option<usize> {
        state
    }

    fn choices(&self, _: &Option<usize>, _: usize, mut visit: impl FnMut(()) -> Visit) -> Visit {
        visit(())
    }

    fn imagine(&self, state: &Option<usize>, _: &mut Stream) -> Option<usize> {
        *state
    }
}

impl Scripted for Doors {
    fn vocabulary(&self) -> Vocabulary<Self> {
        let mut words = Vocabulary::<Self>::default();
        words.decision(0, "door", "There is nothing to choose").action("try", ());
        words
    }
}

impl Measured for Doors {
    fn measures(&self) -> Measures {
        Measures::new(["loss", "win"]).counters(4)
    }

    fn count_event(&self, _: &Option<usize>, (door, opens): (usize, bool), card: &mut Scorecard) {
        card.count(2 * door, true);
        card.count(2 * door + 1, opens);
    }
}

impl Narrated for Doors {
    const PART: &str = "door";
    const PARTS: &str = "doors";
}

const SECTION: Section = Section::new(
    "Doors",
    Listing::new("doors", &[Column::Text("which door", "door"), Column::Count("tried", "tried")])
        .sorted_by(&[Order::Ascending("open_rate")]),
)
.charts(&[Chart::new("Doors opened", "door", "open_rate", Scale::Percent)]);

fn summary(row: &str, tables: &[DataTable]) -> String {
    let doors = tables.iter().find(|table| table.name() == "doors").unwrap();
    let tried: f64 = doors.rows().filter_map(|door| door.number("tried")).sum();
    format!("{row} tried {tried} doors.\n")
}

impl Plugin for Doors {
    const NAME: &str = "doors";
    const RULES: &str = "format = 1\ngame = \"doors\"\nlight = \"dim\"\nprize = 10\n\
                         [locks]\noak = 2\niron = 5\n";

    const DESIGN: DesignHooks<Self> = DesignHooks::<Self>::NONE
        .levers(&["locks.iron=1..6"])
        .ladders(&[("light", &LIGHTS)])
        .bears_on_winning(|_, key| key != "prize")
        .part_counts(|_, sums| {
            let count =
                |door: usize| PartCount::new(DOORS[door], sums[2 * door], sums[2 * door + 1]);
            vec![count(0), count(1)]
        })
        .sections(&[SECTION])
        .summary(summary);

    fn read(rules: &Field, _: &Flags) -> Result<Vec<Self>> {
        let lock = |door| rules.get("locks")?.get(door)?.whole(1..=6);
        Ok(vec![Self { locks: [lock(DOORS[0])?, lock(DOORS[1])?] }])
    }

    fn sheets(&self, sums: &[u64]) -> Vec<Sheet> {
        let mut sheet = Sheet::new("doors");
        for (door, sums) in DOORS.into_iter().zip(sums.chunks(2)) {
            let rate = sums[1] as f64 / sums[0] as f64;
            sheet.row().cell("door", door).cell("tried", sums[0]).cell("open_rate", rate);
        }
        vec![sheet]
    }
}

fn workspace(desk: &Desk) -> Workspace {
    Workspace::default().with_game::<Doors>().in_folder(desk.path("."))
}

fn text_of(result: &RunResult) -> String {
    let mut text = Vec::new();
    result.write_text(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn simulate(workspace: &Workspace, play: Play, folder: &str) -> Result<RunResult> {
    let mut request = SimulateRequest::new(play);
    request.output = Output::to(folder);
    workspace.simulate(&request)
}

#[test]
fn its_section_and_summary_are_shown() {
    let desk = Desk::new();
    let play = Play::new("doors").policy("random").policy("random").games(600);
    let result = simulate(&workspace(&desk), play, "r").unwrap();
    assert!(text_of(&result).contains("\nrandom tried 600 doors.\n"));

    let page = desk.read("r/report.html");
    let section = page.split_once("<h2>Doors</h2>").unwrap().1;
    assert!(section.contains("Doors opened: random") && section.contains(">which door</th>"));
    // Iron opens on 2 faces and oak on 5, so sorting reverses the table's own order.
    assert!(section.find(">iron</td>").unwrap() < section.find(">oak</td>").unwrap());

    let report = |workspace: Workspace| workspace.report(&ReportRequest::new([desk.path("r")]));
    assert_eq!(report(workspace(&desk)).unwrap().html, page);
    let without_game = report(Workspace::default()).unwrap().html;
    assert!(without_game.contains("<h2>Win rates</h2>") && !without_game.contains("<h2>Doors"));
}

#[test]
fn balance_evens_its_parts_with_its_levers() {
    let workspace = Workspace::empty().with_game::<Doors>();
    let mut request = BalanceRequest::new(Play::new("doors").games(12_000), "doors=even");
    // A step of a lock moves an effect by 1/6, and an effect has a standard error below 0.01.
    request.tolerance = 0.03;
    let result = workspace.balance(&request).unwrap();
    let edits: Vec<_> = result.table("edits").unwrap().rows().collect();
    assert_eq!(edits.len(), 1);
    assert_eq!((&*edits[0].text("key"), edits[0].number("after")), ("locks.iron", Some(2.0)));
    let targets =
        result.table("balance").unwrap().rows().map(|row| row.text("target").into_owned());
    assert_eq!(targets.collect::<Vec<_>>(), ["oak effect", "iron effect"]);

    request.targets = vec!["zones=even".into()];
    let refusal = workspace.balance(&request).err().unwrap().to_string();
    assert!(refusal.contains("zones") && refusal.contains("doors"), "{refusal}");
}

#[test]
fn sensitivity_climbs_its_ladders_and_skips_what_cannot_matter() {
    let request = SweepRequest::new(Play::new("doors").games(50), Variation::Sensitivity(vec![]));
    let result = Workspace::empty().with_game::<Doors>().sweep(&request).unwrap();
    let step = |row: oddsmith::SheetRow| format!("{}={}", row.text("key"), row.text("after"));
    let mut steps: Vec<_> = result.table("sensitivity").unwrap().rows().map(step).collect();
    steps.sort();
    let locks = ["locks.iron=4", "locks.iron=6", "locks.oak=1", "locks.oak=3"];
    assert_eq!(steps, [&["light=bright", "light=dark"][..], &locks].concat());
}

#[test]
fn a_stored_run_reads_back_to_the_same_text_and_page() {
    let desk = Desk::new();
    let (workspace, choppa) = (workspace(&desk), || Play::new("choppa").games(40));
    let compare = |play: Play, folder: &str| {
        let mut request = CompareRequest::new(play.policy("random"));
        request.output = Output::to(folder);
        workspace.compare(&request)
    };
    let sweep = |variation: Variation, folder: &str| {
        let mut request = SweepRequest::new(choppa().policy("textbook"), variation);
        request.output = Output::to(folder);
        workspace.sweep(&request)
    };
    let mut balance = BalanceRequest::new(Play::new("doors").games(3000), "win=0.99");
    balance.output = Output::to("balance");
    let mut review = ReviewRequest::new(choppa().policy("textbook").games(5));
    review.output = Output::to("review");
    let runs = [
        (simulate(&workspace, choppa().policy("textbook"), "simulate"), "Zones, deadliest first"),
        (compare(choppa().policy("textbook"), "solo"), "Ranking on normal"),
        (compare(Play::new("battlefield").games(4).policy("random"), "seats"), "Seats, in 4 games"),
        (sweep(Variation::Grid(vec!["start.ammo=2,5".into()]), "grid"), "start.ammo"),
        (sweep(Variation::Sensitivity(vec!["start.ammo".into()]), "steps"), "largest of 2 steps"),
        (workspace.balance(&balance), "1 edit is at a bound"),
        (workspace.review(&review), "\nBy zone\n"),
    ];
    for (run, phrase) in runs {
        let run = run.unwrap();
        let stored = workspace.open(run.folder().unwrap()).unwrap();
        assert!(text_of(&run).contains(phrase), "{}", text_of(&run));
        assert_eq!(text_of(&stored), text_of(&run));
        assert_eq!(stored.to_html(), run.to_html());
        assert_eq!(stored.file("rules.toml"), run.file("rules.toml"));
    }
}

#[test]
fn a_released_result_keeps_its_zones() {
    let stored = Workspace::default().in_folder(PROJECT).open("tests/fixtures/format-1/result");
    let stored = stored.unwrap();
    assert!(stored.to_html().contains("<h2>Zones</h2>"));
    assert!(text_of(&stored).contains("Zones, deadliest first"));
}

#[test]
fn a_file_in_the_way_of_a_diagnosis_table_is_noticed_before_any_game() {
    let desk = Desk::new();
    desk.write("r/farming.csv", "mine");
    // A run this short makes no such table, so only the check before it can refuse.
    let refusal = simulate(&workspace(&desk), Play::new("choppa").games(1), "r").err().unwrap();
    assert!(refusal.to_string().contains("farming.csv"), "{refusal}");
    assert_eq!(desk.read("r/farming.csv"), "mine");
}
