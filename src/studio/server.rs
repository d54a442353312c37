//! Listening, and sorting requests into pages, files and jobs.

use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::Request;
use axum::handler::HandlerWithoutStateExt;
use axum::http::header::{self, HeaderValue};
use axum::http::request::Parts;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use percent_encoding::percent_decode_str;
use serde_json::json;

use super::folder::StudioFolder;
use super::guard::Guard;
use super::jobs::{JSON_LINES, Jobs, Route};
use super::routes::route;
use crate::experiment::Workspace;
use crate::input::{Error, Result};

/// Two texts of rules at their limit of 4 MB fit, as does a sheet in base 64.
const MAX_BODY_MEGABYTES: usize = 10;
const TIME_FOR_BODY: Duration = Duration::from_secs(30);
const TIME_BETWEEN_LOOKS: Duration = Duration::from_millis(100);

/// The drawings that the library makes have colours in `style` attributes.
const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; img-src 'self'; connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// A file in the folder may be anybody's, so it runs no script and has no share in the studio's origin.
const FILE_POLICY: &str =
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'";
const HTML: &str = "text/html; charset=utf-8";

macro_rules! asset {
    ($path:literal, $kind:expr, $file:literal) => {
        ($path, $kind, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/web/", $file)))
    };
}

const ASSETS: [(&str, &str, &str); 4] = [
    asset!("/", HTML, "index.html"),
    asset!("/icon.svg", "image/svg+xml", "icon.svg"),
    asset!("/studio.js", "text/javascript; charset=utf-8", "dist/studio.js"),
    asset!("/studio.css", "text/css; charset=utf-8", "dist/studio.css"),
];

/// The studio's server, which is listening but answers nothing until [`Studio::serve`].
pub struct Studio {
    listener: TcpListener,
    shared: Arc<Shared>,
}

struct Shared {
    guard: Guard,
    jobs: Jobs,
}

impl Studio {
    /// For the files in `folder`. Port 0 takes a free one.
    pub fn open(workspace: Workspace, folder: &Path, address: SocketAddr) -> Result<Self> {
        let folder = StudioFolder::open(folder)?;
        let cannot_listen = |error: std::io::Error| match error.kind() {
            std::io::ErrorKind::AddrInUse => Error::refusal(format!(
                "port {} is in use, perhaps by another studio",
                address.port()
            ))
            .hint("choose another with --port, or give --port 0 for any free one"),
            _ => Error::refusal(format!("cannot listen on {address}: {error}")),
        };
        let listener = TcpListener::bind(address).map_err(cannot_listen)?;
        let guard = Guard::new(listener.local_addr().map_err(cannot_listen)?);
        Ok(Self {
            listener,
            shared: Arc::new(Shared { guard, jobs: Jobs::new(workspace, folder) }),
        })
    }

    /// What to open in a browser. Whoever has it can read and change the folder's files.
    pub fn address(&self) -> String {
        self.shared.guard.url()
    }

    /// Answers requests until the workspace's [`Cancel`](crate::Cancel) says to stop.
    pub fn serve(self) -> Result<()> {
        let (stop, shared) = (self.shared.jobs.workspace.cancel().clone(), self.shared);
        let serve = async {
            self.listener.set_nonblocking(true)?;
            let listener = tokio::net::TcpListener::from_std(self.listener)?
                .tap_io(|stream| _ = stream.set_nodelay(true));
            let handler = move |request: Request| async move { shared.respond(request).await };
            tokio::spawn(axum::serve(listener, handler.into_make_service()).into_future());
            while !stop.is_cancelled() {
                tokio::time::sleep(TIME_BETWEEN_LOOKS).await;
            }
            Ok(())
        };
        let served = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .and_then(|runtime| runtime.block_on(serve));
        served.map_err(|error| Error::failure(format!("the studio cannot serve: {error}")))
    }
}

fn refusal(status: StatusCode, cause: &str) -> Response {
    let body = json!({ "error": { "message": cause, "mistakes": [] } });
    (status, [(header::CONTENT_TYPE, "application/json")], format!("{body}\n")).into_response()
}

impl Shared {
    async fn respond(&self, request: Request) -> Response {
        let (request, body) = request.into_parts();
        let mut response = match self.guard.check(&request) {
            Ok(()) => self.answer(&request, body).await,
            Err(cause) if request.method == Method::GET => {
                (StatusCode::FORBIDDEN, format!("Refused: {cause}.\n")).into_response()
            }
            Err(cause) => refusal(StatusCode::FORBIDDEN, cause),
        };
        for (name, value) in [
            (header::CONTENT_SECURITY_POLICY, PAGE_POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::REFERRER_POLICY, "same-origin"),
            (header::CACHE_CONTROL, "no-store"),
        ] {
            response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
        }
        response
    }

    async fn answer(&self, request: &Parts, body: Body) -> Response {
        let path = request.uri.path();
        if let Some(run) = path.strip_prefix("/api/").and_then(route) {
            return match request.method {
                Method::POST => self.start_job(request, body, run).await,
                _ => refusal(StatusCode::METHOD_NOT_ALLOWED, "this takes a POST"),
            };
        }
        match (ASSETS.iter().find(|(known, ..)| *known == path), path.strip_prefix("/files/")) {
            _ if request.method != Method::GET => {
                refusal(StatusCode::NOT_FOUND, "there is no such call")
            }
            (Some(&(_, kind, text)), _) => (
                [(header::CONTENT_TYPE, kind.into()), (header::SET_COOKIE, self.guard.cookie())],
                text,
            )
                .into_response(),
            (None, Some(file)) => match self
                .jobs
                .folder
                .page(&percent_decode_str(file).decode_utf8_lossy())
            {
                Ok(page) => (
                    [(header::CONTENT_TYPE, HTML), (header::CONTENT_SECURITY_POLICY, FILE_POLICY)],
                    page,
                )
                    .into_response(),
                Err(error) => refusal(StatusCode::NOT_FOUND, error.cause()),
            },
            (None, None) => refusal(StatusCode::NOT_FOUND, "there is no such page"),
        }
    }

    async fn start_job(&self, request: &Parts, body: Body, run: Route) -> Response {
        let (limit, too_large) =
            (MAX_BODY_MEGABYTES << 20, format!("a request may have {MAX_BODY_MEGABYTES} MB"));
        let length = request
            .headers
            .get(header::CONTENT_LENGTH)
            .and_then(|value| value.to_str().ok()?.parse::<u64>().ok());
        if length.is_some_and(|length| length > limit as u64) {
            return refusal(StatusCode::PAYLOAD_TOO_LARGE, &too_large);
        }
        let Some(permit) = self.jobs.permit() else {
            return refusal(
                StatusCode::TOO_MANY_REQUESTS,
                &format!("the studio is at its limit of {} jobs; try again in a moment", Jobs::MAX),
            );
        };
        match tokio::time::timeout(TIME_FOR_BODY, to_bytes(body, limit)).await {
            Ok(Ok(bytes)) => {
                let mut response = self.jobs.start(permit, run, bytes).await;
                // A browser logs every bad status, and a slip in typing is no fault of the page's.
                if request.headers.get(header::ACCEPT).is_some_and(|kind| kind == JSON_LINES) {
                    *response.status_mut() = StatusCode::OK;
                }
                response
            }
            Ok(Err(_)) => refusal(StatusCode::PAYLOAD_TOO_LARGE, &too_large),
            Err(_) => refusal(StatusCode::REQUEST_TIMEOUT, "the request did not arrive in time"),
        }
    }
}
