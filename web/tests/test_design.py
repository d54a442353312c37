"""Editing rules, and what follows from it."""

import re
from pathlib import Path

from playwright.sync_api import expect

FIREPOWER = "Cartel Fields contacts 1-2 firepower"


def save_as(studio, name):
    studio.button("Save as…").first.click()
    studio.field("File name").fill(name)
    studio.page.get_by_role("dialog").get_by_role("button", name="Save").click()
    expect(studio.field("Game")).to_have_value(f"{name}.toml")


def test_an_edit_moves_the_odds_and_a_mistake_shows_at_its_field(studio):
    page, odds = studio.page, studio.page.get_by_role("region", name="Win rates")
    expect(odds.get_by_role("row", name="fubar")).to_contain_text(re.compile(r"6\d\.\d% ±"))
    assert "token" not in page.url
    studio.field(FIREPOWER).fill("9")
    expect(odds.locator(".change.down").first).to_be_visible()

    card = page.get_by_role("article", name="Cartel Fields")
    for typed, cause in [("999", "not 999"), ("x", "not a number")]:
        studio.field(FIREPOWER).fill(typed)
        expect(card.get_by_role("alert")).to_contain_text(cause)
        studio.check_screen()
    studio.field(FIREPOWER).fill("8")
    expect(odds.get_by_role("table")).to_be_visible()
    page.reload()
    expect(studio.field(FIREPOWER)).to_have_value("8")
    studio.button("Undo").click()
    expect(studio.field(FIREPOWER)).to_have_value("2")


def test_cards_are_added_copied_deleted_and_saved(studio):
    cards = studio.page.get_by_role("article")
    studio.button("+ Add a card").click()
    studio.choose("Change Saucer Crater", "Copy")
    expect(cards).to_have_count(10)
    studio.choose("Change Hunter's Ground", "Delete")
    expect(cards).to_have_count(9)
    studio.button("Undo").click()
    expect(cards).to_have_count(10)
    studio.choose("Change New zone", "+ A trigger with a roll")
    studio.field("New zone triggers 1 on").select_option("kill")
    studio.button("New zone paths 1 spaces 1: plain").click()
    name = "<img src=x onerror=alert(1)>"
    studio.field("Name of card new").fill(name)
    expect(studio.page.get_by_role("article", name=name)).to_be_visible()

    save_as(studio, "mine")
    saved = (studio.folder / "mine.toml").read_text()
    for part in [name, 'on = "kill"', "dense plain dense plain open", "# Points for each."]:
        assert part in saved


def test_saving_asks_before_it_replaces_a_changed_file(studio):
    save_as(studio, "mine")
    file = studio.folder / "mine.toml"
    studio.field(FIREPOWER).fill("7")
    expect(studio.button("Save")).to_be_enabled()
    other = studio.new_tab()
    other.get_by_label("Game", exact=True).select_option("mine.toml")
    expect(other.get_by_text("Another tab left edits")).to_be_visible()
    expect(other.get_by_label(FIREPOWER)).to_have_value("2")
    other.close()

    file.write_text(file.read_text() + "# theirs\n")
    studio.button("Save").click()
    expect(studio.page.get_by_role("dialog")).to_contain_text("has changed on disk")
    assert "# theirs" in file.read_text()
    studio.button("Replace it").click()
    expect(studio.button("Save")).to_be_disabled()
    assert '"Lookouts", firepower = 7' in file.read_text()


def test_balancing_leaves_locked_cards_alone(studio):
    cards = studio.page.get_by_role("article")
    expect(cards).to_have_count(8)
    for card in cards.all()[1:]:
        card.get_by_label("Locked").check()
    studio.field("normal %").fill("86")
    studio.button("Find edits").click()
    expect(cards.first.get_by_role("group", name="Proposed")).to_be_visible()
    expect(studio.page.get_by_role("group", name="Proposed")).to_have_count(1)
    studio.page.get_by_role("button", name="Accept").click()
    row = studio.page.get_by_role("row", name="normal")
    expect(row).to_contain_text(re.compile(r"8[4-7]\.\d% ±"))
    expect(row.locator(".change.down").first).to_be_visible()


def test_the_sheet_goes_out_and_in_and_a_brief_is_written(studio):
    page = studio.page
    with page.expect_download() as download:
        studio.choose("More actions", "Export the sheet")
    sheet = Path(download.value.path()).read_bytes().replace(b"Cartel Fields", b"Poppy Fields")
    with page.expect_file_chooser() as chooser:
        studio.choose("More actions", "Import a sheet…")
    chooser.value.set_files({"name": "zones.csv", "mimeType": "text/csv", "buffer": sheet})
    expect(page.get_by_role("article", name="Poppy Fields")).to_be_visible()

    save_as(studio, "poppy")
    studio.choose("More actions", "Write the brief…")
    studio.button("Write it").click()
    address = page.get_by_role("link", name="Open the brief").get_attribute("href")
    assert "Poppy Fields" in page.evaluate("async (own) => (await fetch(own)).text()", address)


def test_other_games_are_forms_and_a_game_file_is_text(studio):
    page = studio.page
    for game, label in [("strike", "forces jeeps"), ("battlefield", "teams tanks")]:
        studio.field("Game").select_option(game)
        studio.field(label).fill("1")
        expect(page.locator(".change").first).to_be_visible()
        expect(page.locator(".drawings svg").first).to_be_visible()
        studio.check_screen()

    studio.new_game_file("pig")
    text = studio.field("The rules as text")
    studio.field("values goal").fill("50")
    expect(text).to_have_value(re.compile("values.goal = 50"))
    text.fill(text.input_value().replace("banked >= goal", "baked >= goal"))
    expect(page.locator(".lines .wrong")).to_contain_text("baked >= goal")
    expect(page.get_by_role("alert")).to_contain_text("Did you mean banked")
