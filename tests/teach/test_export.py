"""The pages show what JupyterLab shows, and never pass off something else as that."""

import base64
import re
from urllib.parse import unquote

import nbformat
import pytest
import sympy
from bs4 import BeautifulSoup
from lesson_tools import PATHS, PNG, new_cell, new_text, read, save, solutions
from nbformat.v4 import new_output

from shogicount import show
from shogicount.cli import main
from shogicount.show.controls import WAKE
from shogicount.teach import lessons, runner
from shogicount.teach.export.mathml import mathml

PICTURE = base64.b64encode(PNG).decode()


def parsed(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def warned_of(warnings):
    """The numbers of the cells that the warnings name."""
    return [int(number) for number in re.findall(r"lesson\.ipynb, cell (\d+)", warnings)]


def showing(data, **fields):
    return new_cell("x", outputs=[new_output("display_data", data)], **fields)


@pytest.fixture
def export(tmp_path, capsys):
    """Export a lesson of these cells with the outputs that they hold, and give its page and the warnings."""

    def exported(*cells):
        save(tmp_path, *cells)
        assert main(["export", str(tmp_path / "pages"), "--from", str(tmp_path), "--no-run"]) == 0
        return parsed(tmp_path / "pages" / "lesson.html"), capsys.readouterr().err

    return exported


@pytest.mark.slow
def test_the_course_is_whole_on_its_pages(tmp_path, capsys):
    assert main(["export", str(tmp_path)]) == 0
    said = capsys.readouterr()
    assert "Running" not in said.out and not said.err and len(list(tmp_path.iterdir())) == len(PATHS) + 1
    index = parsed(tmp_path / "index.html")
    assert len(index.select("h3:has(+ p)")) == len(PATHS)
    for path in lessons.find():
        page = parsed(tmp_path / f"{path.stem}.html")
        assert not page.select("script, link, [src]:not([src^='data:']), img[alt=''], section h2:not([id])")
        for link in page.select("a:not([href^='https:'])"):
            name, _, heading = unquote(link["href"]).partition("#")
            target = parsed(tmp_path / name) if name else page
            assert not heading or target.find(id=heading)
        assert WAKE not in page.text
        for cell, section in zip(lessons.read(path).cells, page.select("section"), strict=True):
            assert bool(section.select(".collapsed")) == lessons.collapsed(cell)
            outputs = [each for each in cell.get("outputs", []) if each.get("data") != {"text/plain": WAKE}]
            for output, box in zip(outputs, section.select("div.output"), strict=True):
                data = output.get("data") or {"text/plain": output.text}
                if "image/png" in data:
                    assert box.img["src"].endswith(data["image/png"])
                    assert not box.img["alt"].startswith("<Figure size")
                elif "text/markdown" in data or "text/latex" in data:
                    assert box.math
                else:
                    assert set(data["text/plain"].split()) <= set(box.text.split())
        for code in page.select("pre, code, style"):
            code.decompose()
        assert not re.search(r"\$|\\[a-z]+", page.text), path.name


def test_alt_text_comes_from_the_output_or_else_the_cell(export):
    plain, own = (showing({"image/png": PICTURE, "text/plain": "<Figure>"}) for _ in range(2))
    plain.metadata.alt = own.metadata.alt = 'A "line" <b>'
    own.outputs[0].metadata = {"image/png": {"alt": "Its own"}}
    page, _ = export(plain, own)
    assert [image["alt"] for image in page.select("img")] == ['A "line" <b>', "Its own"]


def test_a_result_beside_a_widget_stays_on_the_page(export):
    widget = new_output("display_data", {runner.WIDGET: {}, "text/plain": "  0%|"})
    notice = new_output("display_data", {"text/plain": WAKE}, metadata={"control": {}})
    result = new_output("execute_result", {"text/plain": "332833500"})
    page, _ = export(new_cell("x", outputs=[widget, result]), new_cell("x", outputs=[result, notice]))
    assert [box.text.strip() for box in page.select("div.output")] == ["332833500"] * 2


def test_a_notebook_that_colab_saved_with_widgets(tmp_path):
    widgets = {"application/vnd.jupyter.widget-state+json": {"a1": {"model_name": "HBoxModel", "state": {}}}}
    save(tmp_path, showing({"text/plain": "42"}), metadata={"widgets": widgets})
    assert main(["export", str(tmp_path / "pages"), "--from", str(tmp_path), "--no-run"]) == 0
    assert "42" in parsed(tmp_path / "pages" / "lesson.html").text


def test_pictures_pasted_beside_and_computed(export, tmp_path):
    (tmp_path / "my pic.png").write_bytes(PNG)
    pasted = new_text("![a](attachment:a%20b.png)", attachments={"a b.png": {"image/png": PICTURE}})
    beside = new_text('![b](my%20pic.png) and <img src="./my pic.png">')
    svg = '<svg xmlns="http://www.w3.org/2000/svg"><text>歩</text></svg>'
    outputs = [showing({kind: PICTURE, "text/plain": "<repr>"}) for kind in ("image/jpeg", "image/gif")]
    page, warnings = export(pasted, beside, *outputs, showing({"image/svg+xml": svg, "text/plain": "<repr>"}))
    assert [image["src"] for image in page.select("img")] == [
        *[f"data:image/{kind};base64,{PICTURE}" for kind in ("png", "png", "png", "jpeg", "gif")],
        f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}",
    ]
    assert "repr" not in page.text and not warnings


@pytest.mark.parametrize("source", ["lost.png", "attachment:lost.png", "https://example.org/lost.png"])
def test_a_picture_that_is_not_here_is_named(export, source):
    page, warnings = export(new_text(f"![]({source})"))
    assert not page.img and source in page.text and source in warnings and warned_of(warnings) == [1]


@pytest.mark.parametrize(
    "source",
    [
        "$$\\begin{aligned} a &= b + c \\\\ &= d \\end{aligned}$$",
        "\\begin{align}\na &= b + c \\\\\n&= d\n\\end{align}",
        "So\n\\begin{align*} a &= b + c \\\\ &= d \\end{align*}",
        "<div>$$\\begin{aligned} a &= b + c \\\\ &= d \\end{aligned}$$</div>",
    ],
)
def test_aligned_rows(export, source):
    page, warnings = export(new_text(source))
    assert [[cell.text for cell in row.select("mtd")] for row in page.select("mtr")] == [
        ["a", "=b+c"],
        ["", "=d"],
    ]
    assert not warnings


@pytest.mark.parametrize("tex", ["x^", "a_1_2", r"\left( x", r"\frac{1}", r"2^\binom{n}{2}", r"\unknown<b>"])
def test_a_slip_in_tex_is_shown_as_text_with_a_warning(export, tex):
    page, warnings = export("1", new_text(f"First ${tex}$, then $y^2$."))
    assert page.select_one(".bad-tex").text == tex and page.msup and not page.b
    assert warned_of(warnings) == [2] and repr(tex) in warnings


def test_text_stays_text(export):
    symbol = sympy.Symbol("<b>")
    cells = [
        new_text(r"# $\text{a<b}$ \<b\>"),
        showing(show.formula("a", symbol + 1)._repr_mimebundle_()),
        showing({"text/latex": r"$\text{<b>}$"}),
        showing(show.table([{"<b>": "$5 or $6"}])._repr_mimebundle_()),
        showing({"text/plain": "<b>"}, metadata={"jupyter": {"source_hidden": True}}),
        new_cell(
            "# <b>", outputs=[new_output("stream", text="<b>")], metadata={"jupyter": {"source_hidden": True}}
        ),
        nbformat.v4.new_raw_cell("<b>"),
    ]
    page, warnings = export(*cells)
    assert not page.b and not warnings and page.title.text == "a<b <b>"
    assert all("<b>" in section.text for section in page.select("section")) and "$5 or $6" in page.text


def test_other_outputs(export):
    terminal = new_cell("x", outputs=[new_output("stream", text="10%\r\x1b[31m100%\x1b[0m\r\nend")])
    widget = {"application/vnd.jupyter.widget-view+json": {}, "text/plain": "VBox()"}
    rich = [{"text/html": "<td>$x$</td><script>go()</script>"}, {"application/json": {"a": 1}}, widget, {}]
    page, warnings = export(terminal, *map(showing, rich))
    *said, for_the_widget = [" ".join(box.text.split()) for box in page.select(".output")]
    assert said == ["100% end", "x", '{"a": 1}'] and "JupyterLab" in for_the_widget
    assert page.math and not page.script and warned_of(warnings) == [2]


@pytest.mark.parametrize("tags", [[], ["control"]])
@pytest.mark.parametrize(("name", "value"), [("KeyError", "'P'"), ("AssertionError", "")])
@pytest.mark.parametrize("traceback", [True, False])
def test_a_stored_error_is_shown_as_one(export, name, value, traceback, tags):
    lines = [f"\x1b[31m{name}\x1b[0m: {value}"] if traceback else []
    error = new_output("error", ename=name, evalue=value, traceback=lines)
    page, warnings = export(new_cell("x", outputs=[error], metadata={"tags": tags}))
    assert page.select_one(".error").text == f"{name}: {value}" and warned_of(warnings) == [1]


def test_links_work_or_are_plain_text(export, tmp_path):
    names = ["week #1", "将棋", "03_x", "a:b 100%"]
    for name in names:
        save(tmp_path, new_text("## A part\n\n## A part"), name=name)
    (tmp_path / "data.csv").write_text("1")
    links = [
        "week%20%231.ipynb",
        "将棋.ipynb",
        "./03_x.ipynb#A-part",
        "data.csv",
        "gone.ipynb",
        "../03_x.ipynb",
    ]
    page, _ = export(new_text(" ".join(f"[link{i}]({link})" for i, link in enumerate(links))))
    index = parsed(tmp_path / "pages" / "index.html")
    assert [link.text for link in page.select("section a")] == ["link0", "link1", "link2", "link3"]
    assert "link4 link5" in page.text and {link.text for link in index.select("a")} == {*names, "lesson"}
    for link in page.select("a") + index.select("a"):
        name, _, heading = link["href"].partition("#")
        assert ":" not in name and (target := tmp_path / "pages" / unquote(name)).exists()
        assert not heading or len(parsed(target).select(f"h2#{heading}")) == 1


def test_a_lesson_called_index_is_refused(tmp_path, capsys):
    save(tmp_path, "1", name="Index")
    assert main(["export", str(tmp_path / "pages"), "--from", str(tmp_path)]) == 1
    assert "Index.ipynb" in capsys.readouterr().err and not (tmp_path / "pages").exists()


@pytest.mark.slow
def test_a_cell_that_is_skipped_keeps_no_old_output(tmp_path):
    save(tmp_path, showing({"text/plain": "long ago"}, metadata={"tags": ["skip-execution"]}), "6 * 7")
    assert main(["export", str(tmp_path / "pages"), "--from", str(tmp_path), "--run"]) == 0
    assert [box.text.strip() for box in parsed(tmp_path / "pages" / "lesson.html").select(".output")] == ["42"]


def test_old_pages_are_kept_until_they_are_replaced(tmp_path, capsys):
    command, page = ["export", str(tmp_path), "--lessons", "00a"], tmp_path / "00a_before_you_begin.html"
    assert main([*command, "--no-solutions"]) == main(command) == 0
    assert re.search(r"Kept.*00a_before.*--replace", capsys.readouterr().out)
    assert solutions(read("00a"))[0] not in parsed(page).text
    assert main([*command, "--replace"]) == 0
    assert solutions(read("00a"))[0] in parsed(page).text
    assert main([*command, "--no-solutions"]) == 1 and "--replace" in capsys.readouterr().err
    assert main([*command, "--no-solutions", "--replace"]) == 0
    assert solutions(read("00a"))[0] not in parsed(page).text


def test_a_comma_in_a_number_has_no_space_after_it():
    commas = BeautifulSoup(mathml("106{,}875, 3"), "html.parser").select("mo")
    assert [comma.get("rspace") for comma in commas] == ["0", None]


@pytest.mark.parametrize(
    ("tex", "same_as"),
    [
        (r"\binom52 = 10", r"\binom{5}{2} = 10"),
        (r"\sqrt23 \mathbb R", r"\sqrt{2}3 \mathbb{R}"),
        (r"a \not= b", r"a \neq b"),
        (r"x=1 \\ 2y=4", r"\begin{matrix}x=1 \\[2mm] 2y=4\end{matrix}"),
        (r"\frac{1}23", r"\frac{{1}}{2}3"),
        (r"x \label{a}", "x"),
        (
            r"\begin{pmatrix}1\end{pmatrix} \\ b",
            r"\begin{matrix}\begin{pmatrix}1\end{pmatrix} \\ b\end{matrix}",
        ),
        (r"\log_{10} y", r"\log_{10}\,y"),
    ],
)
def test_tex_that_the_converter_would_misread(tex, same_as):
    assert mathml(tex) == mathml(same_as) and mathml(tex).startswith("<math")


def test_formulas_in_html_and_in_tables(export):
    boxed = new_text("<div>\nFor $0<x<1$ and \\begin{align}a&=b\\end{align} it ends.\n</div>")
    page, warnings = export(boxed, new_text("| a | b |\n|---|---|\n| $P(A|B)$ | 456 |\n| \\$5 | \\$6 |"))
    assert page.section.text.split() == ["For", "0<x<1", "and", "a=b", "it", "ends."] and not warnings
    assert [cell.text for cell in page.select("td")] == ["P(A|B)", "456", "$5", "$6"]


@pytest.mark.parametrize(
    "source",
    [
        "Run it (e.g. with Shift+Enter) and note that the answer is 41. Next.",
        "金は4枚。Shift+Enterで実行。答えは。",
        "Choose Run ▸ Run All Cells.",
    ],
)
def test_a_page_keeps_its_authors_words(export, source):
    page, warnings = export(new_text(source), new_text(f"```\n{source}\n```"))
    assert [section.text.strip() for section in page.select("section")] == [source] * 2 and not warnings


@pytest.mark.parametrize(
    ("tex", "base"),
    [(r"\binom{n}{k}^2", "(nk)"), (r"\begin{pmatrix}1&2\end{pmatrix}^n", "(12)"), (r"\binom nk_1^2", "(nk)")],
)
def test_a_power_has_all_of_its_base(tex, base):
    power = BeautifulSoup(mathml(tex), "html.parser").select_one("msup, msubsup")
    assert power.contents[0].text == base and len(power.contents) == 2 + (power.name == "msubsup")


def test_exporting_one_lesson_again_keeps_the_others_in_the_index_and_the_links(tmp_path):
    save(tmp_path, new_text("# One\n\nIs $x$ *this*?"), name="1")
    save(tmp_path, new_text("# Two\n\n[Back](1.ipynb)"), name="2")
    save(tmp_path, new_text("# Three"), name="3 #")
    command = ["export", str(out := tmp_path / "pages"), "--from", str(tmp_path)]
    assert main(command) == 0
    before = {path: path.read_bytes() for path in out.iterdir()}
    assert main([*command, "--lessons", "2", "--replace"]) == 0
    assert {path: path.read_bytes() for path in out.iterdir()} == before
    (out / "1.html").unlink()
    assert main([*command, "--lessons", "2", "--replace"]) == 0
    assert [link.text for link in parsed(out / "index.html").select("a")] == ["Two", "Three"]


def test_what_else_a_page_cannot_show_is_warned_of(export):
    script = showing({"application/javascript": "go()", "text/plain": "<Javascript object>"})
    page, warnings = export(
        script, new_text("| a | b |\n|---|---|\n| 1 |"), new_text('<video src="v.mp4"></video>')
    )
    assert "object" not in page.text and warned_of(warnings) == [1, 2, 3]


def test_asymptotic_equality_is_a_sign_between_its_sides():
    assert "<mi>a</mi><mo>∼</mo><mi>b</mi>" in mathml(r"a \sim b")
