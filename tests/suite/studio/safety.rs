//! Who may ask, what may be touched, and what is too much.

use std::io::Read;
use std::time::Duration;

use serde_json::json;

use super::client::Served;

const RULES: &str = include_str!("../../../rules/choppa.toml");

#[test]
fn every_request_needs_the_token_or_its_cookie() {
    let studio = Served::new();
    assert!(studio.host.starts_with("127.0.0.1:") && studio.token != Served::new().token);
    let host = format!("Host: {}\r\n", studio.host);
    for asked in [
        "GET /",
        "GET /studio.js",
        "GET /?token=",
        "GET /?token=00",
        "GET /files/a.html",
        "POST /api/list",
    ] {
        assert_eq!(studio.send(asked, &host, "{}").status, 403, "{asked}");
    }
    let page = studio.send(&format!("GET /?token={}", studio.token), &host, "");
    let cookie = page.headers.split("set-cookie: ").nth(1).unwrap().lines().next().unwrap();
    assert!(
        page.status == 200 && cookie.contains("httponly") && cookie.contains("samesite=strict")
    );
    let with_cookie = format!("{host}Cookie: a=b; {}\r\n", cookie.split(';').next().unwrap());
    assert_eq!(studio.send("POST /api/list", &with_cookie, "{}").status, 200);
}

#[test]
fn a_foreign_host_or_origin_is_refused_despite_the_token() {
    let studio = Served::new();
    let (own, port) = (studio.own_headers(), studio.host.split(':').nth(1).unwrap());
    let status = |headers: String| studio.send("POST /api/list", &headers, "{}").status;
    for host in
        [format!("other.test:{port}"), "127.0.0.1:1".into(), format!("localhost.test:{port}")]
    {
        assert_eq!(status(own.replace(&studio.host, &host)), 403, "{host}");
    }
    for origin in ["http://other.test", "null", "http://127.0.0.1:1"] {
        assert_eq!(status(format!("{own}Origin: {origin}\r\n")), 403, "{origin}");
    }
    assert_eq!(status(format!("{own}Origin: http://{}\r\n", studio.host)), 200);
    assert_eq!(status(own.replace("127.0.0.1", "localhost")), 200);
}

#[test]
fn pages_load_nothing_from_outside_and_stored_ones_run_no_script() {
    let studio = Served::new();
    let page = studio.get("/");
    assert!(
        page.headers.contains("content-security-policy: default-src 'none'; script-src 'self';")
    );
    assert!(!page.body.contains("//"));
    studio.desk.write("inside/a page.html", "<script>1</script>");
    let stored = studio.get("/files/a%20page.html");
    assert!(stored.status == 200 && stored.headers.contains("policy: sandbox; default-src 'none'"));
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_folder_is_read_or_written() {
    let studio = Served::new();
    let desk = &studio.desk;
    desk.write("outside/rules.toml", RULES);
    desk.write("outside/page.html", "private");
    desk.write("outside/zones.csv", include_str!("../../../rules/choppa-special.csv"));
    let link =
        |to: &str, name: &str| std::os::unix::fs::symlink(desk.path(to), desk.path(name)).unwrap();
    link("outside", "inside/door");
    link("outside", "inside/results");
    link("outside", "inside/saved-games");
    link("outside/rules.toml", "inside/link.toml");
    link("outside/new.toml", "inside/loose.toml");
    let (before, whole) = (desk.files("outside"), desk.path("outside/rules.toml"));

    let choppa = json!({ "game": "choppa" });
    for file in [
        "../outside/rules.toml",
        "door/rules.toml",
        "link.toml",
        "none/../../outside/rules.toml",
        whole.to_str().unwrap(),
    ] {
        studio.refuses("open", json!({ "file": file }), "outside");
        studio.refuses("edit", json!({ "rules": { "game": "choppa", "file": file } }), "outside");
        studio.refuses("edit", json!({ "rules": { "game": file } }), "outside");
        studio.refuses("play", json!({ "file": file, "move": "look" }), "outside");
        studio.refuses("compare", json!({ "rules": choppa, "policies": ["casual", file] }), "");
        studio.refuses("save", json!({ "file": file, "text": "" }), "");
    }
    for file in ["door/new.toml", "loose.toml"] {
        studio.refuses("save", json!({ "file": file, "text": "" }), "outside");
    }
    studio.refuses(
        "simulate",
        json!({ "rules": choppa, "policy": "casual", "games": 10 }),
        "outside",
    );
    studio.refuses(
        "start",
        json!({ "rules": choppa, "seats": [], "enters_dice": true }),
        "outside",
    );
    for path in ["../outside/page.html", "%2e%2e/outside/page.html", "door/page.html"] {
        assert_eq!(studio.get(&format!("/files/{path}")).status, 404, "{path}");
    }
    let (numbers, _) = RULES.split_once("[[zones]]").unwrap();
    let text = numbers.replace("[start]", "zones = \"../outside/zones.csv\"\n[start]");
    assert_eq!(studio.ok("list", json!({}))["files"].as_array().unwrap().len(), 1);
    desk.write("inside/own.toml", text);
    studio.refuses("open", json!({ "rules": { "game": "choppa", "file": "own.toml" } }), "outside");
    assert!(before == desk.files("outside"));
}

#[test]
fn a_file_that_has_changed_is_not_replaced_without_asking() {
    let studio = Served::new();
    let save = |text: &str, version: &serde_json::Value| {
        studio.ok("save", json!({ "file": "pig.toml", "text": text, "version": version }))
    };
    let opened = studio.ok("open", json!({ "file": "pig.toml" }));
    studio.desk.write("inside/pig.toml", "# theirs\r\n");
    assert_eq!(save("# mine\n", &json!(null))["conflict"], true);
    let refused = save("# mine\n", &opened["version"]);
    assert_eq!(
        (&refused["conflict"], &*studio.desk.read("inside/pig.toml")),
        (&json!(true), "# theirs\r\n")
    );
    assert_eq!(save("# mine\n", &refused["version"])["conflict"], false);
    assert_eq!(studio.desk.read("inside/pig.toml"), "# mine\r\n");
    assert_eq!(studio.desk.list("inside"), ["pig.toml"]);
    studio.refuses("save", json!({ "file": "run.sh", "text": "" }), "must end in .toml");
}

#[test]
fn bad_requests_are_refused_and_the_server_goes_on() {
    let studio = Served::new();
    let own = studio.own_headers();
    let calls = "open save edit rates import export balance brief describe check_policy compare simulate run scenes start play judge hints review";
    for call in calls.split(' ') {
        for body in ["", "[", "7", r#"{"rules":{"game":"none"},"file":"\u0000","folder":7}"#] {
            assert_eq!(
                studio.send(&format!("POST /api/{call}"), &own, body).status,
                400,
                "{call} {body}"
            );
        }
    }
    assert_eq!(studio.get("/api/list").status, 405);
    assert_eq!(studio.send("POST /api/none", &own, "{}").status, 404);
    assert_eq!(
        studio.send("POST /api/edit", &format!("{own}Content-Length: 99000000\r\n"), "").status,
        413
    );
    let endless =
        json!({ "rules": { "game": "choppa" }, "policy": "casual", "games": 1_u64 << 40 });
    studio.refuses("simulate", endless, "up to 10,000,000 games");
    assert_eq!(studio.get("/").status, 200);
}

#[test]
fn jobs_are_limited_and_stop_with_their_tabs() {
    let studio = Served::new();
    let own = studio.own_headers();
    let begin = |number: u64| {
        let long = json!({ "rules": { "game": "strike" }, "policy": "careful", "games": 1_000_000 + number });
        studio.begin("POST /api/simulate", &own, &long.to_string())
    };
    let mut tabs: Vec<_> = (0..12).map(begin).collect();
    tabs.iter_mut().for_each(|tab| tab.read_exact(&mut [0; 8]).unwrap());
    let status = || studio.send("POST /api/list", &own, "{}").status;
    assert_eq!(status(), 429);
    drop(tabs);
    // Left to run, they would take hours.
    assert!((0..600).any(|_| {
        std::thread::sleep(Duration::from_millis(100));
        status() == 200
    }));
}

#[test]
fn a_port_in_use_is_named() {
    let studio = Served::new();
    let port = studio.host.split(':').nth(1).unwrap();
    studio.desk.refuses(
        &format!("studio --no-open --port {port}"),
        &[&format!("port {port} is in use"), "--port 0"],
    );
    studio.desk.refuses("studio nowhere --no-open --port 0", &["nowhere"]);
}
