//! The parts of a run that were played apart, and the checks that they make up one whole.

use std::fmt;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::digest::end_in_newline;
use super::games_file::DECISIONS_FILE;
use super::sealed::{damaged, open};
use super::{GamesFile, Manifest, Shard};
use crate::input::{Error, Result, and_list, every};
use crate::run::{Plan, Tallies, per_game_header};

const MAX_MISSING_NAMED: usize = 50;

/// Every shard of one run, in order.
pub(crate) struct Shards(Vec<Part>);

struct Part {
    folder: PathBuf,
    shard: Shard,
    manifest: Manifest,
}

impl Part {
    fn read(folder: &Path) -> Result<Self> {
        let manifest = Manifest::read(folder)?;
        let shard = manifest.shard.ok_or_else(|| {
            Error::refusal(format!("{} is a whole run, not a shard", folder.display()))
        })?;
        every(
            manifest
                .files
                .keys()
                .filter(|name| !name.ends_with(".html"))
                .map(|name| manifest.check_file(folder, name)),
        )
        .map_err(|error| error.within(format!("shard {shard}")))?;
        Ok(Self { folder: folder.into(), shard, manifest })
    }

    fn has_games(&self) -> bool {
        self.manifest.files.contains_key(GamesFile::NAME)
    }

    fn signatures(&self) -> impl Iterator<Item = &String> {
        self.manifest.rows.iter().map(|row| &row.signature)
    }

    fn check_against(&self, usual: &Self) -> Result<()> {
        let pairs = self
            .manifest
            .run_spec
            .ingredients()
            .into_iter()
            .zip(usual.manifest.run_spec.ingredients());
        let mut differences: Vec<_> =
            pairs.filter(|(ours, theirs)| ours != theirs).map(|(ours, _)| ours.0).collect();
        if differences.is_empty() && self.signatures().ne(usual.signatures()) {
            differences.push("a version of the program that plays differently");
        }
        differences.extend((self.shard.of != usual.shard.of).then_some("another number of shards"));
        differences.extend(
            (self.has_games() != usual.has_games()).then_some("another choice of --per-game"),
        );
        if differences.is_empty() {
            return Ok(());
        }
        Err(Error::refusal(format!(
            "{self} differs from {usual}: it is from a run with {}",
            and_list(differences)
        )))
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "shard {} in {}", self.shard, self.folder.display())
    }
}

impl Shards {
    /// Each folder is a shard, or has shards as its sub-folders.
    pub fn gather(folders: &[PathBuf]) -> Result<Self> {
        let mut parts =
            every(folders.iter().flat_map(|folder| runs_at(folder)).map(|run| Part::read(&run)))?;
        if parts.is_empty() {
            return Err(Error::refusal("there are no shards to merge"));
        }
        parts.sort_by_key(|part| part.shard.number);
        // The odd one out is the one to be named, even if it comes first.
        let mut kinds: Vec<_> = parts
            .iter()
            .map(|part| {
                ((part.manifest.run_spec.identity(), part.shard.of, part.has_games()), part)
            })
            .collect();
        kinds.sort_by(|a, b| a.0.cmp(&b.0));
        let commonest = kinds
            .chunk_by(|a, b| a.0 == b.0)
            .min_by_key(|alike| (parts.len() - alike.len(), alike[0].1.shard.number));
        let usual = commonest.expect("there is a folder")[0].1;
        every(parts.iter().map(|part| part.check_against(usual)))?;

        let doubled = parts
            .chunk_by(|a, b| a.shard == b.shard)
            .filter(|alike| alike.len() > 1)
            .map(|alike| {
                format!(
                    "shard {} is doubled: it is in {}",
                    alike[0].shard,
                    and_list(alike.iter().map(|part| part.folder.display()))
                )
            });
        every(doubled.chain(missing(&parts)).map(|fault| Err::<(), _>(Error::refusal(fault))))?;
        Ok(Self(parts))
    }

    /// The first shard's folder and record.
    pub fn first(&self) -> (&Path, &Manifest) {
        (&self.0[0].folder, &self.0[0].manifest)
    }

    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().map(|part| &*part.folder)
    }

    pub fn have_games(&self) -> bool {
        self.0[0].has_games()
    }

    pub fn have_decisions(&self) -> bool {
        self.0.iter().all(|part| part.manifest.files.contains_key(DECISIONS_FILE))
    }

    pub fn seconds(&self) -> f64 {
        self.0.iter().map(|part| part.manifest.timing.seconds).sum()
    }

    pub fn add_up(&self, plan: &Plan) -> Result<Tallies> {
        let mut all = Tallies::start(plan, 0..0);
        for Part { folder, shard, manifest } in &self.0 {
            let part = manifest.read_tallies(folder)?;
            if part.games != shard.games(plan.games)?
                || !part.fits(plan)
                || part.totals().0 != part.totals().1
            {
                return Err(damaged(&folder.join(Manifest::TALLIES), "it does not fit its run"));
            }
            all.extend(&part);
        }
        Ok(all)
    }

    /// A whole run has each group's rows together, so each shard gives a stretch to each group in turn.
    pub fn join_games(&self, plan: &Plan, out: &mut GamesFile) -> Result<()> {
        let columns = |header: &[u8]| header.iter().filter(|&&byte| byte == b',').count();
        let wanted = columns(&per_game_header(plan.rows().map(|row| &row.names))?);
        let (mut offsets, mut rows) = (vec![0; self.0.len()], Vec::new());
        for group in &plan.groups {
            for (part, offset) in self.0.iter().zip(&mut offsets) {
                let path = part.folder.join(GamesFile::NAME);
                let failed = |error| Error::cannot_read(&path, error);
                let (mut file, mut header) = (BufReader::new(open(&path)?), Vec::new());
                file.read_until(b'\n', &mut header).map_err(failed)?;
                if *offset > 0 {
                    file.seek(SeekFrom::Start(*offset)).map_err(failed)?;
                }
                for _ in 0..part.manifest.games_played.saturating_mul(group.rows.len() as u64) {
                    if !read_row(&mut file, &mut rows, header.ends_with(b"\r\n")).map_err(failed)? {
                        return Err(damaged(&path, "it has too few rows"));
                    }
                    // The last columns stay blank in the games of a version that lacked them.
                    let end = rows.len() - 1;
                    rows.splice(end..end, (columns(&header)..wanted).map(|_| b','));
                    if rows.len() > 1 << 20 {
                        out.write(&std::mem::take(&mut rows))?;
                    }
                }
                *offset = file.stream_position().map_err(failed)?;
            }
        }
        out.write(&rows)
    }
}

/// Adds a row of CSV to `rows`, unless the file has ended. A quoted cell may hold line breaks.
fn read_row(file: &mut impl BufRead, rows: &mut Vec<u8>, is_crlf: bool) -> io::Result<bool> {
    let start = rows.len();
    while file.read_until(b'\n', rows)? > 0 {
        if is_crlf {
            end_in_newline(rows);
        }
        if rows[start..].iter().filter(|&&byte| byte == b'"').count().is_multiple_of(2) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The folder itself, or if it is no run, the runs that are directly in it.
fn runs_at(folder: &Path) -> Vec<PathBuf> {
    let is_run = |folder: &Path| folder.join(Manifest::FILE).exists();
    let entries = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut inside: Vec<_> = entries.filter(|path| is_run(path)).collect();
    inside.sort();
    if is_run(folder) || inside.is_empty() { vec![folder.into()] } else { inside }
}

fn missing(parts: &[Part]) -> Option<String> {
    let of = parts[0].shard.of;
    let absent = (1..=of)
        .filter(|number| parts.binary_search_by_key(number, |part| part.shard.number).is_err());
    let mut names: Vec<String> = absent.map(|number| Shard { number, of }.to_string()).collect();
    if names.len() > MAX_MISSING_NAMED {
        let rest = names.split_off(MAX_MISSING_NAMED);
        names.push(format!("{} more", rest.len()));
    }
    match &names[..] {
        [] => None,
        [one] => Some(format!("shard {one} is missing")),
        _ => Some(format!("shards {} are missing", and_list(names))),
    }
}
