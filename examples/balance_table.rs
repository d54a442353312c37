//! Compares three ways of keeping dice, and then balances Normal for the best of them:
//! `cargo run --release --example balance_table`

use oddsmith::{BalanceRequest, CompareRequest, Play, Result, Workspace};

fn main() -> Result<()> {
    let workspace = Workspace::default();
    let game = Play::new("choppa").difficulty("normal").games(8000);

    let keeps = ["balanced", "balanced+keep/rush", "balanced+keep/sneak"];
    let entrants = keeps.into_iter().fold(game.clone(), Play::policy);
    let comparison = workspace.compare(&CompareRequest::new(entrants))?;
    let ranking: Vec<_> = comparison.table("ranking")?.rows().collect();
    for row in &ranking {
        let rate = 100.0 * row.number("win_rate").unwrap_or_default();
        println!("{}. {} wins {rate:.1}%", row.text("rank"), row.text("policy"));
    }

    let mut request = BalanceRequest::new(game.policy(&ranking[0].text("policy")), "normal=0.8");
    request.vary = vec!["zones.*.contacts.6.firepower=1..9".into()];
    request.tolerance = 0.02;
    let balanced = workspace.balance(&request)?;
    println!("\n{}", balanced.finding());
    for edit in balanced.table("edits")?.rows() {
        println!("  {}: {} to {}", edit.text("entry"), edit.text("before"), edit.text("after"));
    }
    println!("Stand-in data: {}", balanced.stand_in().join(", "));
    Ok(())
}
