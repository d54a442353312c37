"""Playing, coaching and reviewing."""

import re

from playwright.sync_api import expect


def asked(studio):
    return studio.page.get_by_role("region", name="Your move")


def move(studio, act):
    """Does something that makes a move, and waits until the next is asked for."""
    before = asked(studio).element_handle()
    act()
    before.wait_for_element_state("hidden")


def start(studio, screen, seed=None):
    studio.go(screen)
    if seed:
        studio.field("Seed").fill(seed)
    studio.button("Start a game").click()
    expect(asked(studio)).to_be_visible()


def test_choppa_with_a_tutor_and_then_its_review(studio):
    page = studio.page
    start(studio, "Play", seed="3")
    expect(page.get_by_role("article", name="The card Cartel Fields")).to_be_visible()
    page.keyboard.press("h")
    best = page.get_by_role("list", name="Hints").get_by_role("button").first
    expect(best).to_contain_text(re.compile(r"contact.*\d%best"))
    studio.check_screen()

    page.keyboard.press("1")
    studio.button("Keep 3 March").first.click()
    expect(page.locator(".confirm")).to_have_text(re.compile("Keeps 1 Salvage, 1 March and"))
    page.keyboard.press("Enter")
    expect(asked(studio)).to_contain_text("That costs about")
    studio.button("Take it back").click()
    expect(studio.button("Undo")).to_be_disabled()
    page.locator(".confirm").click()
    move(studio, studio.button("Play it anyway").click)

    studio.field("Tutor").uncheck()
    over = page.get_by_role("link", name="Review this game")
    while not over.count():
        move(studio, page.locator(".confirm, .choices button").first.click)
    over.click()
    expect(page.get_by_role("region", name="The costliest choices")).to_contain_text("Better:")
    expect(page.locator(".chart circle").first).to_be_visible()
    figures = page.locator(".split dd").all_inner_texts()
    *parts, result = (float(text.replace("−", "-").rstrip("%")) for text in figures)
    assert abs(sum(parts) - result) <= 0.15 and parts[2] < 0


def test_the_coach_takes_a_tap_a_die_and_outlives_a_restart(studio):
    def roll(*faces):
        for face in faces[:-1]:
            studio.button(face).click()
        move(studio, studio.button(faces[-1]).click)

    start(studio, "Coach")
    roll("6", "6", "6")
    expect(studio.field("Squad")).to_contain_text("active9")
    move(studio, studio.button("Correct").click)
    studio.button("6").click()
    studio.button("Erase").click()
    roll("1", "1", "6")
    move(studio, studio.button("Dead Village").click)
    roll("1 Contact", *["3 March"] * 4, *["4 Stealth"] * 4)
    expect(studio.page.get_by_role("list", name="Hints")).to_be_visible()
    studio.check_screen()

    studio.stop()
    studio.start()
    studio.go("Coach")
    studio.page.get_by_role("link", name="choppa-1.toml").click()
    expect(studio.field("Squad")).to_contain_text("active11")
    expect(studio.button("Keep 1 Contact")).to_be_disabled()
    expect(studio.button("Keep 4 Stealth")).to_have_count(4)


def test_a_game_file_against_a_policy(studio):
    page = studio.page
    studio.new_game_file("pig")
    studio.field("values goal").fill("20")
    expect(page.get_by_text("unsaved edits")).to_be_visible()
    start(studio, "Play", seed="1")
    studio.button("Hint").click()
    expect(asked(studio)).to_contain_text(re.compile("61.6%best.*The exact chance"))
    studio.field("Tutor").uncheck()
    studio.button("Hint").focus()
    over = page.get_by_role("link", name="Review this game")
    while not over.count():
        move(studio, lambda: page.keyboard.press("1"))
    expect(asked(studio)).to_contain_text(re.compile(r"Player \d won"))
    over.click()
    expect(page.locator(".split")).to_contain_text("61.6%")
    studio.field("Seat").select_option("2")
    expect(page.locator(".split")).to_contain_text("start38.")
