//! The library's own calls.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use oddsmith::games::battlefield::Battlefield;
use oddsmith::games::charlie::Charlie;
use oddsmith::games::choppa::Choppa;
use oddsmith::games::strike::Strike;
use oddsmith::{
    Ask, BalanceRequest, Cancel, CompareRequest, ErrorKind, Game, Outcome, Output, Play, Plugin,
    Policy, Progress, Result, RunResult, SimulateRequest, Simulation, SweepRequest, Variation,
    Workspace,
};

use crate::pig_example::Pig;
use crate::support::Desk;

fn workspace(desk: &Desk) -> Workspace {
    Workspace::default().in_folder(desk.path(""))
}

#[track_caller]
fn assert_has_files(result: &RunResult, desk: &Desk, folder: &str) {
    let csv = |table: &oddsmith::DataTable| {
        let mut bytes = Vec::new();
        table.write_csv(&mut bytes).unwrap();
        (format!("{}.csv", table.name()), String::from_utf8(bytes).unwrap())
    };
    assert!(
        result.tables().iter().map(csv).collect::<std::collections::BTreeMap<_, _>>()
            == desk.tables(folder)
    );
    assert!(result.to_html() == desk.read(&format!("{folder}/report.html")));
}

#[test]
fn a_call_finds_its_files_writes_nothing_and_gives_the_commands_tables() {
    let desk = Desk::new();
    desk.ok("init choppa mine");
    let before = desk.files("");
    let play =
        Play::new("choppa").rules("mine/rules.toml").policy("mine/policies/textbook").games(60);
    let result = workspace(&desk).compare(&CompareRequest::new(play.policy("random"))).unwrap();
    assert_eq!(desk.files(""), before);

    desk.shell(&format!("{} --out r", result.command_line()));
    assert_has_files(&result, &desk, "r");
    assert_has_files(&workspace(&desk).open("r").unwrap(), &desk, "r");
}

#[test]
fn a_game_of_your_own_is_asked_by_name() {
    let request =
        SweepRequest::new(Play::new("pig").games(400), Variation::Grid(vec!["at=1".into()]));
    let result = Workspace::empty().with_game::<Pig>().sweep(&request).unwrap();
    assert_eq!(result.table("sweep").unwrap().rows().nth(2).unwrap().text("verdict"), "lower");
}

#[test]
fn an_error_tells_a_program_its_kind_and_place() {
    let desk = Desk::new();
    desk.write("part.toml", "format = 1\ngame = 'choppa'\n[[ammo]]\nspend = 'amo'");
    let refusal = |play| workspace(&desk).simulate(&SimulateRequest::new(play)).err().unwrap();
    let error = refusal(Play::new("choppa").policy("textbook+part"));
    let place = error.place().unwrap();
    assert_eq!(
        (error.kind(), &*place.file, place.line, place.column),
        (ErrorKind::Refused, "part.toml", 4, 10)
    );

    let choppa = || Play::new("choppa");
    for play in [choppa().games(0), choppa().threads(0), choppa().set("x"), Play::new("chess")] {
        assert_eq!(refusal(play).kind(), ErrorKind::Refused);
    }
}

/// Cancels once it has been told of this many games.
fn cancelling(desk: &Desk, games: u64) -> (Workspace, Arc<AtomicU64>) {
    let (cancel, played) = (Cancel::default(), Arc::new(AtomicU64::new(0)));
    let count = played.clone();
    let workspace = workspace(desk).cancelled_by(cancel.clone()).on_progress(move |progress| {
        if matches!(progress, Progress::Played(more) if count.fetch_add(more, Relaxed) + more >= games) {
            cancel.cancel();
        }
    });
    (workspace, played)
}

#[test]
fn a_balance_that_is_cancelled_resumes_to_the_same_bytes() {
    let desk = Desk::new();
    let mut request = BalanceRequest::new(Play::new("choppa").games(2000), "normal=0.6");
    (request.vary, request.output) = (vec!["start.*=2..12".into()], Output::to("whole"));
    let (unbroken, all) = cancelling(&desk, u64::MAX);
    unbroken.balance(&request).unwrap();
    let all = all.load(Relaxed);

    request.output = Output::to("r");
    let error = cancelling(&desk, all / 3).0.balance(&request).err().unwrap();
    assert!(error.kind() == ErrorKind::Interrupted && error.is_work_saved());
    request.output.resume = true;
    let (resumed, rest) = cancelling(&desk, u64::MAX);
    resumed.balance(&request).unwrap();
    assert!(rest.load(Relaxed) < all);
    desk.assert_same_tables("whole", "r");
    assert_eq!(desk.list("whole"), desk.list("r"));
}

#[test]
fn a_finished_run_is_extended_to_the_bytes_of_an_unbroken_one() {
    for (run, fresh) in [
        ("simulate choppa --difficulty easy", "2,000 games in"),
        ("compare battlefield -p textbook -p rusher", "4,000 games in"),
        ("sweep choppa -p textbook --vary start.ammo=1,2 --per-game", "6,300 games in"),
    ] {
        let desk = Desk::new();
        desk.ok(&format!("{run} -n 2100 --out whole"));
        desk.ok(&format!("{run} -n 100 --out r"));
        for flags in ["-n 2100", "-n 50 --resume", "-n 2100 --seed 2 --resume"] {
            desk.refuses(&format!("{run} {flags} --out r"), &["a different run"]);
        }
        let (_, _, remark) = desk.run(&format!("{run} -n 2100 --resume --out r"));
        assert!(remark.contains(fresh), "{remark}");
        desk.assert_same_tables("whole", "r");
    }
}

/// Picks at random, and notes each seat, turn, list of choices and choice.
struct Noting<G: Game>(Arc<Mutex<Vec<Noted<G>>>>);
type Noted<G> = (usize, u32, Vec<<G as Game>::Choice>, <G as Game>::Choice);

impl<G: Game> Clone for Noting<G> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<G: Game> Policy<G> for Noting<G> {
    fn choose(&mut self, ask: Ask<'_, G>) -> Result<G::Choice> {
        let choice = ask.choices[ask.stream.pick(ask.choices.len() as u32) as usize];
        self.0.lock().unwrap().push((ask.seat, ask.turns, ask.choices.into(), choice));
        Ok(choice)
    }
}

fn assert_steps_as_it_is_run<G: Plugin>(games: u64) {
    let notes = Arc::new(Mutex::new(Vec::new()));
    let builder = Simulation::<G>::builder().with_policy("noting", Noting(notes.clone()));
    let simulation = builder.policy("noting").threads(1).build().unwrap();
    let summary = simulation.run(7, games).unwrap();

    let (notes, mut wins) = (notes.lock().unwrap(), 0.0);
    let mut notes = notes.iter();
    for index in 0..games {
        let mut episode = simulation.episode(7, index);
        while let Some(seat) = episode.seat() {
            let (noted_seat, turns, choices, choice) = notes.next().unwrap();
            assert_eq!(
                (seat, episode.turns(), episode.choices()),
                (*noted_seat, *turns, &choices[..])
            );
            let mut twin = episode.clone();
            episode.choose(*choice).unwrap();
            twin.choose(*choice).unwrap();
            assert_eq!(twin.choices(), episode.choices());
        }
        if let Some(Outcome::Won(winners)) = episode.outcome() {
            wins += f64::from(winners.contains(0)) / f64::from(winners.count());
        }
    }
    assert!(notes.next().is_none());
    assert!((wins / games as f64 - summary.win_rate(0)).abs() < 1e-9);
}

#[test]
fn an_episode_is_the_game_that_a_run_plays() {
    assert_steps_as_it_is_run::<Choppa>(300);
    assert_steps_as_it_is_run::<Strike>(10);
    assert_steps_as_it_is_run::<Charlie>(50);
    assert_steps_as_it_is_run::<Battlefield>(50);
    assert_steps_as_it_is_run::<Pig>(50);
}

#[test]
fn an_episode_refuses_an_illegal_choice() {
    use oddsmith::games::choppa::Choice;
    let mut episode = Simulation::<Choppa>::builder().build().unwrap().episode(1, 0);
    let legal = episode.choices().to_vec();
    assert!(episode.choose(Choice::Keep([6; 20].into_iter().collect())).is_err());
    assert_eq!(episode.choices(), legal);
}
