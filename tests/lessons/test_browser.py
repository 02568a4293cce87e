"""A lesson in the real JupyterLab, in a real browser."""

import re

import nbformat
import pytest
from jupyter_lab import opened
from lesson_tools import KERNEL
from playwright.sync_api import expect

from shogicount.show.controls import WAKE

pytestmark = pytest.mark.slow


def run_all(browser, address):
    page = opened(browser, address)
    page.evaluate("() => window.jupyterapp.commands.execute('notebook:run-all-cells')")
    return page


def assert_clean(page):
    assert page.locator("[data-mime-type$='.stderr'], [data-mime-type$='.error'], mjx-merror").count() == 0
    expect(page.locator(".jp-Notebook mjx-container").first).to_be_attached()
    expect(page.locator(".jp-RenderedMarkdown:visible", has_text="$")).to_have_count(0)


def test_a_reader_runs_all_cells_and_moves_controls(lab, browser):
    page = run_all(browser, lab.format("02_counting_corners.ipynb"))
    figure = page.locator(".widget-output img")
    expect(figure).to_have_attribute("alt", re.compile("for n = 7"))
    before = figure.get_attribute("src")
    page.locator(".noUi-handle").press("ArrowLeft")
    expect(figure).to_have_attribute("alt", re.compile("for n = 6"))
    assert figure.get_attribute("src") != before
    expect(
        page.locator(".jp-InputPlaceholder", has_text="# A slider for the number of throws,")
    ).to_be_visible()
    assert_clean(page)

    page = run_all(browser, lab.format("03_generating_functions.ipynb"))
    page.get_by_label("void throw").click()
    expect(page.locator(".widget-output")).to_contain_text("is (5, 5, 5, 5, 5, 5, 5, 5).")
    expect(page.locator(".widget-output mjx-container").first).to_be_visible()
    assert_clean(page)


def set_parameters(page, old, new):
    """Edit the parameters cell as a reader would, but do not run it."""
    page.locator(".cm-line", has_text=old).first.click()
    page.keyboard.press("Home")
    page.keyboard.insert_text(f"{new}  # ")


def test_a_reader_changes_a_parameter_and_runs_single_cells(lab, browser):
    page = run_all(browser, lab.format("00_start_here.ipynb"))
    set_parameters(page, "golds=4,", "golds=3,")
    page.keyboard.press("Shift+Enter")
    for words, wanted in [
        ("def pattern_set_of", "26"),
        ("# Tabulate the counts", "1,003,976,292"),
        ("# Confirm the last row", "is 1,003,976,292, and the helper agrees"),
    ]:
        cell = page.locator(".jp-CodeCell", has_text=words)
        cell.locator(".jp-OutputPrompt, .jp-OutputArea-prompt").first.click(force=True)
        page.keyboard.press("Shift+Enter")
        expect(cell.locator(".jp-OutputArea")).to_contain_text(wanted)

    page.get_by_role("link", name="the plots").click()
    expect(page.locator("h2", has_text="How do the counts grow?")).to_be_in_viewport()


def test_run_all_with_a_bad_value_leaves_the_reader_beside_the_error_or_a_link_to_it(lab, browser):
    page = opened(browser, lab.format("00_start_here.ipynb"))
    set_parameters(page, 'GAME = choose_variant("shogi")', 'GAME = choose_variant("chess")')
    page.evaluate("() => { window.jupyterapp.commands.execute('notebook:run-all-cells') }")
    error, link = page.get_by_text("not 'chess'"), page.get_by_role("link", name="under the parameters")
    expect(error).to_be_attached()
    try:  # JupyterLab usually scrolls to the end, but now and then it stays where the reader typed.
        expect(link).to_be_in_viewport(timeout=15_000)
    except AssertionError:
        expect(error).to_be_in_viewport()
    link.click()
    expect(error).to_be_in_viewport()


def test_a_dead_control_says_how_to_wake_it(lab, browser):
    page = run_all(browser, address := lab.format("03b_roots_of_unity.ipynb"))
    menu, cell = page.get_by_label("all face down", exact=True), ".jp-Cell:has-text('# Controls for the rules')"
    menu.select_option("no such rule")
    expect(page.locator(".widget-output")).to_contain_text("no rule for all face down")
    expect(menu).to_have_value("no such rule")

    page.evaluate("() => window.jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(page.locator(cell).get_by_text(WAKE)).to_be_visible()
    page.evaluate("() => window.jupyterapp.shell.currentWidget.context.save()")
    page.close()
    page = opened(browser, address)
    expect(page.locator(cell)).to_contain_text("model not found")
    expect(page.locator(cell).get_by_text(WAKE)).to_be_visible()


def test_sliders_with_long_descriptions_have_room_to_slide(lab, browser):
    tracks = run_all(browser, lab.format("07_corner_odds.ipynb")).locator(".noUi-base")
    expect(tracks).to_have_count(6)
    assert min(track.bounding_box()["width"] for track in tracks.all()) > 120


def test_a_sliders_value_is_nearer_its_own_track_than_the_next_label(lab, browser):
    page = run_all(browser, lab.format("05_counting_positions.ipynb"))
    page.set_viewport_size({"width": 1600, "height": 900})  # so that they stand side by side
    sliders = page.locator(".widget-hslider")
    expect(sliders).to_have_count(10)
    track, value = (sliders.first.locator(part).bounding_box() for part in (".noUi-base", ".widget-readout"))
    label = sliders.nth(1).locator(".widget-label").bounding_box()
    middle = value["x"] + value["width"] / 2
    assert label["x"] - middle > 1.5 * (middle - track["x"] - track["width"]) > 0


def test_87_digits_fit_before_the_lesson_is_run_or_trusted(lab, browser):
    page = opened(browser, lab.format("04_position_formula.ipynb"))
    output = page.locator(".jp-OutputArea-output", has_text="With the bug we get")
    expect(output).to_contain_text("007,494,000")
    assert output.evaluate("box => box.scrollWidth <= box.clientWidth")


def test_a_finished_progress_bar_leaves_nothing_in_a_saved_lesson(lab, browser, tmp_path):
    source = """import time
from shogicount.progress import progress
for _ in progress(range(12), 12, "Waiting"):
    time.sleep(0.25)
print("Finished", 12)"""
    path = tmp_path / "course" / "slow.ipynb"
    cells = [nbformat.v4.new_code_cell(source)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL}), path)
    page = opened(browser, lab.format(path.name))
    page.evaluate("() => { window.jupyterapp.commands.execute('notebook:run-all-cells') }")
    expect(page.locator(".jp-OutputArea")).to_contain_text("Waiting:")
    expect(page.locator(".jp-OutputArea")).to_have_text("Finished 12")
    page.evaluate("() => window.jupyterapp.shell.currentWidget.context.save()")
    saved = path.read_text(encoding="utf-8")
    assert "Finished 12" in saved and "widget" not in saved and "Waiting:" not in saved
    page.close()
    expect(opened(browser, lab.format(path.name)).locator(".jp-OutputArea")).to_have_text("Finished 12")
