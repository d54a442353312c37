//! Each call runs on a thread of its own, and answers with lines of JSON: any number of `progress`
//! and `update`, and then a `result` or an `error`. It is cancelled when nobody listens any more.

use std::convert::Infallible;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::stream::{self, StreamExt};
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};

use super::folder::StudioFolder;
use crate::engine::Cancel;
use crate::experiment::{Progress, Stage, Workspace};
use crate::input::{Error, ErrorKind, Result, confined_to};

pub(super) const JSON_LINES: &str = "application/x-ndjson";
const LONGEST_JOB: Duration = Duration::from_secs(600);
const TIME_BETWEEN_REPORTS: Duration = Duration::from_millis(200);
const LINES_WAITING: usize = 8;

/// Takes the request's body, and gives the result.
pub(super) type Route = fn(&Job, &[u8]) -> Result<Value>;

pub(super) struct Jobs {
    pub workspace: Workspace,
    pub folder: Arc<StudioFolder>,
    permits: Arc<Semaphore>,
}

/// What a route works with.
pub(super) struct Job {
    pub workspace: Workspace,
    pub folder: Arc<StudioFolder>,
    lines: mpsc::Sender<Line>,
}

type Line = (StatusCode, String);

struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

fn line(kind: &str, content: impl Serialize) -> Line {
    (StatusCode::OK, format!("{}\n", json!({ kind: content })))
}

fn error_line(error: &Error) -> Line {
    let (status, message) = match error.kind() {
        ErrorKind::Refused => (StatusCode::BAD_REQUEST, error.cause().into()),
        ErrorKind::Interrupted => (
            StatusCode::SERVICE_UNAVAILABLE,
            format!(
                "a job may take {} minutes; use the command line for this one",
                LONGEST_JOB.as_secs() / 60
            ),
        ),
        ErrorKind::Failed => (StatusCode::INTERNAL_SERVER_ERROR, error.cause().to_owned()),
    };
    (status, line("error", json!({ "message": message, "mistakes": error.mistakes() })).1)
}

impl Job {
    /// Sends an early form of the result.
    pub fn update(&self, content: impl Serialize) {
        _ = self.lines.try_send(line("update", content));
    }
}

impl Jobs {
    pub const MAX: usize = 12;

    pub fn new(workspace: Workspace, folder: StudioFolder) -> Self {
        Self {
            workspace: workspace.in_folder(folder.path()),
            folder: folder.into(),
            permits: Semaphore::new(Self::MAX).into(),
        }
    }

    pub fn permit(&self) -> Option<OwnedSemaphorePermit> {
        self.permits.clone().try_acquire_owned().ok()
    }

    /// The status is that of the first line.
    pub async fn start(&self, permit: OwnedSemaphorePermit, run: Route, body: Bytes) -> Response {
        let (cancel, (lines, mut receiver)) =
            (CancelOnDrop(Cancel::default()), mpsc::channel(LINES_WAITING));
        let workspace = self
            .workspace
            .clone()
            .cancelled_by(cancel.0.until(Instant::now() + LONGEST_JOB))
            .on_progress(reporter(lines.downgrade()));
        let job = Job { workspace, folder: self.folder.clone(), lines };
        _ = std::thread::Builder::new().spawn(move || {
            let result = confined_to(job.folder.path(), || run(&job, &body));
            drop(permit);
            _ = job.lines.blocking_send(
                result.map_or_else(|error| error_line(&error), |value| line("result", value)),
            );
        });
        let (status, first) = receiver
            .recv()
            .await
            .unwrap_or_else(|| error_line(&Error::failure("the job ended without an answer")));
        let rest = stream::unfold((receiver, cancel), |(mut receiver, cancel)| async move {
            receiver.recv().await.map(|(_, line)| (line, (receiver, cancel)))
        });
        let body = Body::from_stream(stream::iter([first]).chain(rest).map(Ok::<_, Infallible>));
        (status, [(header::CONTENT_TYPE, JSON_LINES)], body).into_response()
    }
}

/// Reports the games so far, and the share that is done where that is known.
fn reporter(lines: mpsc::WeakSender<Line>) -> impl Fn(Progress) + Send + Sync {
    let (games, total, last) = (AtomicU64::new(0), AtomicU64::new(0), Mutex::new(Instant::now()));
    move |progress| {
        let share = match progress {
            Progress::Began(stage) => {
                games.store(0, Relaxed);
                return total.store(
                    if let Stage::Playing { total, .. } = stage { total } else { 0 },
                    Relaxed,
                );
            }
            Progress::Played(more) => {
                Some((games.fetch_add(more, Relaxed) + more) as f64 / total.load(Relaxed) as f64)
            }
            Progress::Solved(share) => Some(share),
            _ => return,
        };
        let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(lines) = lines.upgrade().filter(|_| last.elapsed() > TIME_BETWEEN_REPORTS) {
            *last = Instant::now();
            _ = lines.try_send(line("progress", json!({ "games": games.load(Relaxed), "share": share.filter(|share| share.is_finite()) })));
        }
    }
}
