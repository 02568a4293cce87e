import subprocess
import sys

import oracles
import pytest

from shogicount import count_check_free, count_positions, estimate_reachable
from shogicount.cli import main


def command(*words, given=b""):
    done = subprocess.run([sys.executable, "-m", "shogicount", *words], input=given, capture_output=True)
    return done.returncode, done.stdout.decode().split(), done.stderr.decode().splitlines()


@pytest.mark.parametrize(
    "given",
    [
        b"1\n2\n10\n",
        b"\xef\xbb\xbf1\r\n\r\n  2\t\r\n+010",
        b"1\r2\r10\r",
        "１\n\u3000２\n１０\n".encode(),
        "＋１\n+2\n010\n".encode(),
        "1\r\n2\r\n10\r\n".encode("utf-16"),
        "\ufeff1\n2\n10".encode("utf-16-be"),
    ],
)
def test_ordinary_input(given):
    assert command("corners", given=given) == (0, ["6", "211", str((41**10 + 7) // 8)], [])


@pytest.mark.parametrize("bad", [b"seven", b"-1", b"2.5", b"1 2", "10²".encode(), b"\xff", b"1" + b"0" * 5000])
def test_a_bad_line_is_named_and_earlier_answers_stand(bad):
    status, answers, errors = command("corners", given=b"1\n\n" + bad + b"\n2\n")
    assert (status, answers, len(errors)) == (1, ["6"], 1)
    assert errors[0].startswith("shogicount: line 3: ")


def test_every_digit_is_printed():
    _, (answer,), _ = command("corners", "5000")
    assert (len(answer), int(answer[-30:])) == (8064, (41**5000 + 7) // 8 % 10**30)


def test_flags_for_the_rules(capsys):
    flags = ["--golds", "3", "--faces", "1, 2,7", "--all-face-down", "none", "--no-void-throw", "--board", "6"]
    assert main(["corners", "4", "9", *flags, "--mod", "1000"]) == 0
    rules = {"golds": 3, "faces": (1, 2, 7), "all_face_down": None, "void_throw": False, "board": 6}
    assert capsys.readouterr().out.split() == [str(oracles.corner_count(n, **rules) % 1000) for n in (4, 9)]


def test_positions(capsys):
    assert main(["positions", "--variant", "Dobutsu"]) == 0
    assert main(["positions", "--forbid-dead", "--forbid-nifu"]) == 0
    lawful = "6056820947506738444045784971572143468392160009444966301221693367028800"
    assert capsys.readouterr().out.split() == ["1567925964", lawful]


@pytest.mark.parametrize("rule", ["forbid_dead", "forbid_nifu", "up_to_mirror"])
def test_each_flag_of_positions(rule, capsys):
    assert main(["positions", "--variant", "judkins", "--" + rule.replace("_", "-")]) == 0
    assert int(capsys.readouterr().out) == count_positions("judkins", **{rule: True})


def test_each_flag_of_reachable(capsys):
    assert main(["reachable", "--variant=judkins", "--samples=90", "--seed=5", "--confidence=0.5"]) == 0
    report = {name: float(value) for name, value in map(str.split, capsys.readouterr().out.splitlines())}
    wanted = estimate_reachable("judkins", 90, seed=5, confidence=0.5)
    assert len(report) == 8 and report == pytest.approx({name: getattr(wanted, name) for name in report}, 1e-4)


def test_check_free_and_reachable(capsys):
    assert main(["positions", "--variant", "minishogi", "--check-free"]) == 0
    assert int(capsys.readouterr().out) == count_check_free("minishogi")
    assert main(["reachable", "--variant", "minishogi", "--samples", "300", "--up-to-mirror"]) == 0
    report = dict(line.split() for line in capsys.readouterr().out.splitlines())
    assert report["samples"] == "300" and float(report["low"]) < 2.38e18 < float(report["high"])


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("corners 1000000000000", "--mod"),
        ("corners --board 1", "board must be"),
        ("positions --check-free --up-to-mirror", "leave out --up-to-mirror"),
        ("positions --variant chess", "minishogi"),
        ("positions --variant dobutsu --forbid-nifu", "no rule on nifu"),
    ],
)
def test_refusals(capsys, words, reason):
    assert main(words.split()) == 1
    out, err = capsys.readouterr()
    assert not out and reason in err and err.count("\n") == 1
