//! The engine over HTTP, for a browser on this computer alone.

use super::page::{Engine, page};
use super::state::State;
use super::{LARGEST_REQUEST, respond_in_json};
use crate::app::job::Job;
use crate::error::{Result, error};
use crate::lesson::words::Language;
use oxhttp::model::{Body, Method, Request, Response, StatusCode, header};
use oxhttp::{ListeningServer, Server};
use std::io::Read;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Mutex, PoisonError};

const MOST_CONNECTIONS: usize = 64;

/// Starts the server, and returns it with its address. Port 0 is any that is free.
pub fn start(job: Option<&Job>, language: Language, port: u16) -> Result<(ListeningServer, String)> {
    let state = job.map(State::of).transpose()?;
    if let Some(state) = &state {
        state.job(language)?.settings.params()?;
    }
    let html = page(&Engine::Server { state: state.map_or(String::new(), |state| state.encode()), language });
    let taken = |cause| error!("cannot listen on port {port}: {cause}. Choose another with --port, or leave that out.");
    let port =
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).and_then(|probe| probe.local_addr()).map_err(taken)?.port();
    let site = Site { html, port, turn: Mutex::new(()) };
    let server = Server::new(move |request| site.answer(request)).with_max_concurrent_connections(MOST_CONNECTIONS);
    Ok((server.bind((Ipv4Addr::LOCALHOST, port)).spawn().map_err(taken)?, format!("http://127.0.0.1:{port}/")))
}

struct Site {
    html: String,
    port: u16,
    /// One request is worked on at a time.
    turn: Mutex<()>,
}

impl Site {
    /// Another site's page can make a browser call here, but cannot choose these two headers.
    fn is_from_our_page(&self, request: &Request<Body>) -> bool {
        let text = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        let Some(host) = text(header::HOST) else { return false };
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].contains(&name)
            && port == self.port.to_string()
            && text(header::ORIGIN).is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
    }

    fn answer(&self, request: &mut Request<Body>) -> Response<Body> {
        let (status, kind, body) = match (request.method().clone(), request.uri().path()) {
            _ if !self.is_from_our_page(request) => {
                (StatusCode::FORBIDDEN, "text/plain", "Open the printed address.".into())
            }
            (Method::GET, "/") => (StatusCode::OK, "text/html", self.html.clone()),
            (Method::POST, "/respond") => {
                // One byte past the limit is enough to be refused.
                let mut bytes = Vec::new();
                let _ = request.body_mut().take(LARGEST_REQUEST as u64 + 1).read_to_end(&mut bytes);
                let _turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
                (StatusCode::OK, "application/json", respond_in_json(&String::from_utf8_lossy(&bytes)))
            }
            _ => (StatusCode::NOT_FOUND, "text/plain", "There is only the page at /.".into()),
        };
        Response::builder()
            .status(status)
            .header(header::CONTENT_TYPE, format!("{kind}; charset=utf-8"))
            .header(header::CACHE_CONTROL, "no-store")
            .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
            .header(header::X_FRAME_OPTIONS, "DENY")
            .body(body.into())
            .expect("the headers are fixed")
    }
}
