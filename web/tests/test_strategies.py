"""Policies and results."""

from playwright.sync_api import expect


def test_a_policy_is_edited_compared_and_saved(studio):
    page, text = studio.page, studio.field("The policy as text")
    studio.go("Strategies")
    original = text.input_value()
    text.fill(original.replace("stealth_dice", "stelth_dice", 1))
    expect(page.get_by_role("alert")).to_contain_text("stelth_dice")
    expect(studio.button("Compare")).to_be_disabled()

    text.fill(original.replace("hurry_below = { value = 3", "hurry_below = { value = 15"))
    studio.field("Games").select_option("1000")
    studio.button("Compare").click()
    expect(page.get_by_role("table", name="Ranking").get_by_role("row").last).to_contain_text(
        "edited"
    )

    studio.button("Save as…").first.click()
    page.keyboard.press("Enter")
    expect(studio.field("Policy")).to_have_value("my-balanced.toml")
    studio.button("Compare").click()
    page.get_by_role("link", name="Open the full report").click()
    expect(page.frame_locator("iframe").get_by_role("heading", level=1)).to_contain_text(
        "my-balanced"
    )


def test_a_run_is_stepped_through(studio):
    page = studio.page
    studio.go("Results")
    expect(page.get_by_text("No results yet")).to_be_visible()
    for game, drawing in [
        ("choppa", "Squad on space"),
        ("battlefield", "The map"),
        ("strike", "The board"),
    ]:
        studio.field("Game").select_option(game)
        studio.field("Policy").select_option("casual")
        studio.field("Games").select_option("1000")
        studio.button("Simulate").click()
        studio.button("Games").click()
        studio.field("Game number").fill("7")
        studio.field("Step").fill("8")
        studio.button("Next").click()
        expect(page.get_by_role("heading", name="Step 10 of")).to_be_visible()
        expect(page.get_by_role("img", name=drawing).first).to_be_visible()
        page.get_by_text("Command line").click()
        expect(page.locator(".command")).to_contain_text("--game-index 7")
        studio.check_screen()
    studio.go("Results")
    expect(page.locator(".listing li")).to_have_count(3)
