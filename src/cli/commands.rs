//! Each command: its flags become a request, and its result is shown.

use super::args::{
    BenchArgs, CheckArgs, Command, GameFlags, ListArgs, LongRunArgs, StudioArgs, check_game_index,
};
use super::console::{self, show};
use super::progress::Display;
use crate::experiment::{CheckRequest, LongRun, PlanRequest, RunResult, Workspace};
use crate::input::{Error, Result, grouped, plural};
use crate::store::path_word;
use crate::studio::Studio;

pub(super) struct Commands<'a> {
    pub workspace: &'a Workspace,
    pub display: &'a Display,
    pub flags: &'a GameFlags,
}

impl Commands<'_> {
    /// `completions` writes the script for a shell.
    pub fn carry_out(
        &self,
        command: Command,
        completions: impl FnOnce(clap_complete::Shell) -> Vec<u8>,
    ) -> Result<()> {
        let Self { workspace, flags, .. } = *self;
        let json = self.display.is_json;
        match command {
            Command::Simulate(args) => {
                self.long_run(LongRun::Simulate(&args.request(flags)), &args)
            }
            Command::Compare(args) => {
                self.long_run(LongRun::Compare(&args.request(flags)), &args.long)
            }
            Command::Sweep(args) => self.long_run(LongRun::Sweep(&args.request(flags)), &args.long),
            Command::Diff(args) => self.long_run(LongRun::Diff(&args.request(flags)), &args.long),
            Command::Balance(args) => self.show_run(&workspace.balance(&args.request(flags))?),
            Command::Review(args) => {
                check_game_index(&args.replay, args.game_index)?;
                match args.of_one_game() {
                    Some(request) => show(&workspace.review_game(&request)?, json),
                    None => self.show_run(&workspace.review(&args.request(flags))?),
                }
            }
            Command::Studio(args) => self.studio(&args),
            Command::Play(args) => self.show_run(&workspace.play(&args.request())?),
            Command::Merge(args) => self.show_run(&workspace.merge(&args.request())?),
            Command::Solve(args) => show(&workspace.solve(&args.request(flags))?, json),
            Command::Advise(args) => {
                check_game_index(&args.replay, args.game_index)?;
                show(&workspace.advise(&args.request(flags))?, json)
            }
            Command::Odds(args) => show(&workspace.odds(&args.request(flags))?, json),
            Command::Replay(args) => {
                let replay = workspace.replay(&args.request())?;
                if replay.is_one_of_several {
                    console::remark(
                        "note: the run has several rows; --help shows how to pick another",
                    );
                }
                show(&replay, json)
            }
            Command::Report(args) => {
                let file = workspace.report(&args.request())?.file.unwrap_or_default();
                console::print(&format!("Written to {}\n", file.display()))
            }
            Command::Init(args) => {
                console::print(&workspace.init(&args.game, &args.folder, args.force)?.message)
            }
            Command::Bench(args) => self.bench(&args),
            Command::Check(args) => self.check(args),
            Command::List(args) => self.list(&args),
            Command::Completions { shell } => console::print_script(&completions(shell)),
        }
    }

    fn long_run(&self, run: LongRun, args: &LongRunArgs) -> Result<()> {
        let Some(folder) = &args.plan else {
            return self.show_run(&match run {
                LongRun::Simulate(request) => self.workspace.simulate(request),
                LongRun::Compare(request) => self.workspace.compare(request),
                LongRun::Sweep(request) => self.workspace.sweep(request),
                LongRun::Diff(request) => self.workspace.diff(request),
            }?);
        };
        self.workspace.plan(&PlanRequest {
            run,
            folder: folder.clone(),
            merges_to_json: self.display.is_json,
        })?;
        console::print(&format!(
            "Planned in {}. Play each part with `oddsmith play {} --shard I/N --out DIR`, then `merge` them.\n",
            folder.display(),
            path_word(folder)
        ))
    }

    fn show_run(&self, result: &RunResult) -> Result<()> {
        show(result, self.display.is_json)?;
        result.warnings().iter().for_each(|warning| self.display.warn(warning));
        if let Some(speed) = result.speed().filter(|_| !self.display.is_json) {
            console::remark(&format!(
                "{} in {:.2} s on {}: {} a second.",
                plural(speed.games, "game"),
                speed.seconds,
                plural(speed.threads as u64, "thread"),
                grouped((speed.games as f64 / speed.seconds) as u64),
            ));
        }
        Ok(())
    }

    fn studio(&self, args: &StudioArgs) -> Result<()> {
        let studio =
            Studio::open(self.workspace.clone(), &args.folder, (args.host, args.port).into())?;
        console::print(&format!("{}\n", studio.address()))?;
        console::remark(&format!(
            "The studio has the files in {}. Ctrl-C stops it.",
            args.folder.display()
        ));
        if args.host.is_unspecified() {
            console::remark(
                "On a phone, open that address with this computer's own in place of its first part.",
            );
        }
        if !args.host.is_loopback() {
            console::remark(
                "warning: nothing is encrypted, so use this only on a network that you trust",
            );
        }
        if !args.no_open && open::that_detached(studio.address()).is_err() {
            console::remark("No browser could be started, so open that address yourself.");
        }
        studio.serve()
    }

    fn bench(&self, args: &BenchArgs) -> Result<()> {
        let all = || self.workspace.games().iter().map(|game| game.name).collect();
        let games: Vec<&str> = args.game.as_deref().map_or_else(all, |game| vec![game]);
        let plays: Vec<_> = games.iter().map(|game| args.play.play(game, self.flags)).collect();
        if let [play, _, ..] = &plays[..]
            && (play.changes_rules()
                || play.difficulty.is_some()
                || !play.policies.is_empty()
                || !play.flags.is_empty())
        {
            return Err(
                Error::refusal("these flags belong to one game").hint("name it: `bench GAME`")
            );
        }
        if cfg!(debug_assertions) {
            console::remark("warning: this is a debug build; time a release build");
        }
        show(&self.workspace.bench(&plays, &args.out.output())?, self.display.is_json)
    }

    fn check(&self, CheckArgs { files, rules, json }: CheckArgs) -> Result<()> {
        let result = self.workspace.check(&CheckRequest { files, rules })?;
        result.warnings.iter().for_each(|warning| self.display.warn(warning));
        show(&result, json)?;
        result.error.map_or(Ok(()), Err)
    }

    fn list(&self, args: &ListArgs) -> Result<()> {
        let play = args.rules.play(args.game.as_deref().unwrap_or_default());
        match args.game {
            Some(_) => show(&self.workspace.describe(&play)?, args.json),
            None if play.changes_rules() => {
                Err(Error::refusal("these flags belong to one game").hint("name it: `list GAME`"))
            }
            None => show(&self.workspace.games(), args.json),
        }
    }
}
