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
        page.locator(".jp-InputPlaceholder", has_text="# A slider for the number of throws.")
    ).to_be_visible()
    assert_clean(page)

    page = run_all(browser, lab.format("03_generating_functions.ipynb"))
    page.get_by_label("void throw").click()
    expect(page.locator(".widget-output")).to_contain_text("is 5, 5, 5, 5, 5, 5, 5, 5.")
    expect(page.locator(".widget-output mjx-container").first).to_be_visible()
    assert_clean(page)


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
