//! `svm-trace live` answers its own page, and nobody else. `.ci/browsers.test.js` drives the page itself.

mod common;

use common::Desk;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

struct Server(Child, String);

impl Server {
    fn start(desk: &Desk, arguments: &str) -> Self {
        let mut child = desk.command(&format!("live --no-open {arguments}")).stdout(Stdio::piped()).spawn().unwrap();
        let address = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        assert!(address.starts_with("http://127.0.0.1:"));
        Self(child, address.trim_start_matches("http://").trim_end_matches('/').into())
    }

    /// HOST in the headers stands for its own.
    fn ask(&self, line: &str, headers: &str, body: &str) -> String {
        let (mut stream, mut response) = (TcpStream::connect(&self.1).unwrap(), String::new());
        let headers = headers.replace("HOST", &self.1);
        write!(
            stream,
            "{line} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

fn request(state: &str) -> String {
    format!(r#"{{"state":"{state}","want":"stages","view":{{"size":[700,500],"explains":false}}}}"#)
}

#[test]
fn it_opens_on_the_data_that_was_named() {
    let desk = Desk::with_points("0,a 4,b");
    let server = Server::start(&desk, "points.csv --kernel linear");
    let page = server.ask("GET /", "Host: HOST", "");
    let state = page.split("data-state=\"").nth(1).unwrap().split('"').next().unwrap();
    std::fs::remove_file(desk.path("points.csv")).unwrap();
    // By hand: w = 1/2 and b = −1.
    assert!(
        server.ask("POST /respond", "Host: HOST\r\nOrigin: http://HOST", &request(state)).contains("intercept: -1<")
    );
    desk.refuses(
        &format!("live --no-open --port {}", server.1.split(':').nth(1).unwrap()),
        &["cannot listen", "--port"],
    );
}

#[test]
fn it_answers_only_its_own_host_and_origin() {
    let desk = Desk::with_points("0,a 4,b");
    let server = Server::start(&desk, "");
    let status = |line: &str, headers: &str| server.ask(line, headers, &request("xor"))[9..12].to_string();
    assert_eq!(status("POST /respond", "Host: HOST"), "200");
    for headers in [
        "Host: example.org",
        "Host: 127.0.0.1:1",
        "Host: HOST\r\nOrigin: http://example.org",
        "Host: HOST\r\nOrigin: null",
    ] {
        assert_eq!([status("POST /respond", headers), status("GET /", headers)], ["403", "403"], "{headers}");
    }
    assert_eq!(status("GET /points.csv", "Host: HOST"), "404");
    assert!(server.ask("POST /respond", "Host: HOST", &" ".repeat(5_000_000)).contains("up to 2 MB"));
}
