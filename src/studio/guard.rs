//! Who may ask: only a page of the studio's own, in a browser that has been given its token.

use std::net::{IpAddr, SocketAddr};

use axum::http::header::{AUTHORIZATION, COOKIE, HOST, ORIGIN};
use axum::http::request::Parts;

pub(super) struct Guard {
    address: SocketAddr,
    token: String,
}

impl Guard {
    pub fn new(address: SocketAddr) -> Self {
        Self { address, token: format!("{:032x}", rand::random::<u128>()) }
    }

    pub fn url(&self) -> String {
        let ip = if self.address.ip().is_unspecified() {
            IpAddr::from([127, 0, 0, 1])
        } else {
            self.address.ip()
        };
        format!("http://{}/?token={}", SocketAddr::new(ip, self.address.port()), self.token)
    }

    /// Browsers share cookies between ports, so two studios need two names.
    fn cookie_name(&self) -> String {
        format!("oddsmith-{}", self.address.port())
    }

    pub fn cookie(&self) -> String {
        format!("{}={}; Path=/; HttpOnly; SameSite=Strict", self.cookie_name(), self.token)
    }

    /// A name could be made to lead here by whoever owns it, so only `localhost` and addresses pass.
    fn is_own_host(&self, host: &str) -> bool {
        let (own, port) = (self.address.ip(), self.address.port());
        let Some(name) = host.strip_suffix(&format!(":{port}")).or((port == 80).then_some(host))
        else {
            return false;
        };
        match name.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(ip) => ip == own || own.is_unspecified(),
            Err(_) => name == "localhost" && (own.is_loopback() || own.is_unspecified()),
        }
    }

    /// Or else why the request is refused.
    pub fn check(&self, request: &Parts) -> Result<(), &'static str> {
        let values = |name| {
            request
                .headers
                .get_all(name)
                .into_iter()
                .map(|value| value.to_str().unwrap_or_default())
        };
        let hosts: Vec<_> = values(HOST).collect();
        let [host] = hosts[..] else { return Err("a request must name one host") };
        if !self.is_own_host(host) {
            return Err("this is not the studio's host");
        }
        if values(ORIGIN).any(|origin| origin.strip_prefix("http://") != Some(host)) {
            return Err("another site may not use the studio");
        }
        let cookie = self.cookie_name() + "=";
        let in_cookies = values(COOKIE)
            .flat_map(|all| all.split(';'))
            .filter_map(|pair| pair.trim().strip_prefix(&cookie));
        let in_query = request
            .uri
            .query()
            .unwrap_or_default()
            .split('&')
            .filter_map(|pair| pair.strip_prefix("token="));
        let mut offered = in_cookies
            .chain(in_query)
            .chain(values(AUTHORIZATION).filter_map(|value| value.strip_prefix("Bearer ")));
        // Digests compare in constant time.
        match offered
            .any(|token| blake3::hash(token.as_bytes()) == blake3::hash(self.token.as_bytes()))
        {
            true => Ok(()),
            false => Err("open the address that `oddsmith studio` printed, with its token"),
        }
    }
}
