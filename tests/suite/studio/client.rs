//! Starts the program's studio in a folder of its own, and sends it requests.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::Value;

use crate::support::{Desk, PROGRAM};

/// It serves `desk`'s folder `inside`, so that there is an outside to protect.
pub struct Served {
    pub desk: Desk,
    pub host: String,
    pub token: String,
    program: Child,
}

pub struct Reply {
    pub status: u16,
    /// In lower case.
    pub headers: String,
    pub body: String,
}

impl Served {
    pub fn new() -> Self {
        let desk = Desk::new();
        desk.write("inside/pig.toml", include_str!("../../../examples/games/pig.toml"));
        Self::on(desk)
    }

    pub fn on(desk: Desk) -> Self {
        let words = ["studio", "inside", "--port", "0", "--no-open"];
        let mut program = desk.command(PROGRAM).args(words).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(program.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let (host, token) =
            line.trim().strip_prefix("http://").unwrap().split_once("/?token=").unwrap();
        Self { desk, host: host.into(), token: token.into(), program }
    }

    /// The headers that make a request the studio's own.
    pub fn own_headers(&self) -> String {
        format!("Host: {}\r\nAuthorization: Bearer {}\r\n", self.host, self.token)
    }

    /// HTTP 1.0 gets an answer that is not in chunks.
    pub fn begin(&self, asked: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = match headers.contains("Content-Length") {
            true => String::new(),
            false => format!("Content-Length: {}\r\n", body.len()),
        };
        stream
            .write_all(format!("{asked} HTTP/1.0\r\n{headers}{length}\r\n{body}").as_bytes())
            .unwrap();
        stream
    }

    pub fn send(&self, asked: &str, headers: &str, body: &str) -> Reply {
        let mut text = String::new();
        self.begin(asked, headers, body).read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Reply {
            status: head[9..12].parse().unwrap(),
            headers: head.to_lowercase(),
            body: body.into(),
        }
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path}"), &self.own_headers(), "")
    }

    fn last_line(&self, call: &str, body: &Value) -> Value {
        let reply = self.send(&format!("POST /api/{call}"), &self.own_headers(), &body.to_string());
        serde_json::from_str(reply.body.lines().last().unwrap()).unwrap()
    }

    #[track_caller]
    pub fn ok(&self, call: &str, body: Value) -> Value {
        let line = self.last_line(call, &body);
        line.get("result").unwrap_or_else(|| panic!("{call} {body}\n{line}")).clone()
    }

    #[track_caller]
    pub fn refuses(&self, call: &str, body: Value, phrase: &str) {
        let line = self.last_line(call, &body);
        let message = line["error"]["message"].as_str().unwrap_or_default();
        assert!(message.contains(phrase), "{call} {body}\n{line}");
    }

    /// Runs a command that the studio has shown, in its folder.
    #[track_caller]
    pub fn run(&self, answer: &Value) {
        self.desk.shell(&format!("set -e; cd inside; {}", answer["command"].as_str().unwrap()));
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = self.program.kill().and_then(|()| self.program.wait());
    }
}
