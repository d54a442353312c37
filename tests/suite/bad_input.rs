//! Mistakes get exit status 2, with the file, the line, the cause and the nearest name.

use oddsmith::Plugin;
use oddsmith::games::choppa::Choppa;

use crate::support::Desk;

#[test]
fn a_mistake_in_the_rules_is_pointed_at() {
    let desk = Desk::new();
    for (old, new, cause) in [
        ("supplies = 6", "suplies = 6", "did you mean `supplies`?"),
        ("[scoring]", "[scorring]", "did you mean `scoring`?"),
        ("active = 12", "active = -1", "`start.active` must be from 1 to 200, not -1"),
        ("active = 12", "active = 16", "above `limits.squad` of 15"),
        ("dice = 9", "dice = 'nine'", "must be a whole number, not text"),
        ("dice = 9", "dice = 9.5", "must be whole"),
        ("dice = 9", "dice = ", "not valid TOML"),
        ("1-3 = 0, 4-5", "1-2 = 0, 4-5", "no row covers roll 3"),
        ("1-3 = 0, 4-5", "1-4 = 0, 4-5", "both cover roll 4"),
        ("1 = \"die\"", "1 = \"dies\"", "did you mean `die`?"),
        ("crash_dice = 5, zones = 6", "crash_dice = 5, zones = 9", "the deck has only 8 zones"),
        ("marginal = 4", "marginal = 1", "as many survivors as `pyrrhic`"),
        ("open open open open", "open opne open open", "did you mean `open`?"),
        ("id = \"saucer\"", "id = \"cartel\"", "the id `cartel` is used twice"),
        ("firepower = 7", "firepower = -7", "`zones.valley.contacts.6.firepower` must be from 0"),
        ("\"Probe\", firepower = 2,", "\"Probe\",", "has no `firepower`"),
        ("\"Probe\"", "\"\\u001b[2J\"", "must be a name"),
        ("format = 1", "format = 2", "install a newer oddsmith"),
    ] {
        let line = Choppa::RULES[..Choppa::RULES.find(old).unwrap()].matches('\n').count() + 1;
        desk.write("mine.toml", Choppa::RULES.replacen(old, new, 1));
        for command in ["simulate choppa --rules mine.toml", "check mine.toml"] {
            desk.refuses(command, &[&format!("mine.toml:{line}:"), cause]);
        }
    }
    assert_eq!(desk.list(""), ["mine.toml"]);
}

#[test]
fn several_mistakes_are_told_at_once() {
    let desk = Desk::new();
    desk.write(
        "mine.toml",
        Choppa::RULES.replace("firepower = 7", "firepowr = 7").replace("5 = { ammo = 2 }\n", ""),
    );
    insta::assert_snapshot!(desk.run("check mine.toml").2);
}

#[test]
fn a_mistake_in_a_policy_is_pointed_at() {
    let desk = Desk::new();
    for (line, rules, cause) in [
        (4, "[[heal]]\nmembers = 'suplies'", "did you mean `supplies`?"),
        (4, "[[heal]]\nmember = 1", "did you mean `members`?"),
        (3, "[[heel]]\nmembers = 1", "did you mean `heal`?"),
        (3, "[heal]\nmembers = 1", "double brackets"),
        (4, "[[heal]]\nmembers = 'firepower'", "not known in [[heal]]"),
        (4, "[[march]]\nwhen = 'lands_open'\nchoose = 'first'", "differs from option to option"),
        (4, "[[heal]]\nmembers = 'wounded / 0'", "division by zero"),
        (4, "[[heal]]\nmembers = 'wounded / ammo'", "ammo = 0"),
        (4, "[[avoid]]\nchoose = 'aviod'", "did you mean `avoid`?"),
        (3, "[[avoid]]\nwhen = 'boss'\nchoose = 'avoid'", "may leave it undecided"),
        (3, "[[reroll_injury]]\nprefer = 'face'", "choose = \"stop\""),
        (3, "[[avoid]]\nwhen = 'boss'", "does not say what to do"),
        (5, "[[heal]]\nchoose = 'first'\nmembers = 1", "cannot have both"),
        (4, "[parameters]\nammo = 1\n[[heal]]\nmembers = 1", "has a meaning already"),
        (4, "[parameters]\nx = { value = 9, range = [0, 5] }", "must be from 0 to 5"),
        (4, "[definitions]\nx = 'x + 1'\n[[heal]]\nmembers = 1", "unknown variable `x`"),
    ] {
        desk.write("mine.toml", format!("format = 1\ngame = 'choppa'\n{rules}\n"));
        for command in ["simulate choppa -p textbook+mine.toml", "check mine.toml"] {
            desk.refuses(command, &[&format!("mine.toml:{line}:"), cause]);
        }
    }
}

#[test]
fn a_fault_in_play_names_the_same_game_at_any_thread_count() {
    let desk = Desk::new();
    desk.write(
        "rare.toml",
        "format = 1\ngame = 'choppa'\n[[ammo]]\nspend = '1 / (firepower - 12)'",
    );
    let fault =
        |threads| desk.run(&format!("simulate choppa -p textbook+rare --threads {threads}")).2;
    assert!(fault(1).contains("firepower = 12") && fault(1).contains("in game "));
    assert_eq!(fault(1), fault(5));
}

#[test]
fn a_mistake_in_the_flags_is_named() {
    let desk = Desk::new();
    for (line, cause) in [
        ("simulate chopa", "did you mean `choppa`?"),
        ("simulate choppa -n 0", "at least one game"),
        ("simulate choppa -n -5", "cannot be negative"),
        ("simulate choppa -n 1,000", "expected a whole number"),
        ("simulate choppa -n 2e12", "the limit is"),
        ("simulate choppa --threads 0", "--threads"),
        ("simulate choppa --difficulty nromal", "did you mean `normal`?"),
        ("simulate choppa --route cartel,swmp", "did you mean `swamp`?"),
        ("simulate choppa --route cartel,cartel", "comes twice"),
        ("simulate choppa --rules nowhere.toml", "cannot read nowhere.toml"),
        ("simulate choppa --set turn.dice", "KEY=VALUE"),
        ("simulate choppa --set turn.dise=5", "did you mean `dice`?"),
        ("simulate choppa --set victory.majr=9", "did you mean `major`?"),
        ("simulate choppa --set zones.cartl.checkpoint.ammo=1", "did you mean `cartel`?"),
        ("simulate choppa --set turn.dice=-1 --set start.ammo=2", "after --set turn.dice=-1"),
        ("simulate choppa -p balancd", "did you mean `balanced`?"),
        ("simulate choppa -p balanced+rush", "did you mean `keep/rush`?"),
        ("simulate choppa -p keep/rush", "`balanced+keep/rush`"),
        ("simulate choppa -p balanced:hurry_belw=4", "did you mean `hurry_below`?"),
        ("simulate choppa -p balanced:hurry_below=99", "must be a number from 0 to"),
        ("simulate choppa -p balanced+nothing/*", "matches no policy"),
        ("simulate choppa -p balanced,random", "2 policies for 1 seat"),
        ("compare choppa -p balanced", "compare takes 2 to"),
    ] {
        desk.refuses(line, &[cause]);
    }
    assert!(desk.list("").is_empty());
}
