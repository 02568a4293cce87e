import dataclasses
import pickle
import random
from fractions import Fraction

import numpy as np
import pytest
import sympy

import shogicount
from shogicount import DOBUTSU, MINISHOGI, SHOGI, Mawari, Odds, Variant, count_positions, make_exact

BAD = {
    "Mawari().corner_count(-1)": (ValueError, "n must be 0 or more, not -1"),
    "Mawari().corner_count(-10**5000)": (ValueError, "n must be 0 or more"),
    "Mawari().corner_count(2.5)": (TypeError, "n must be a whole number .* not 2.5"),
    "Mawari().corner_count(sympy.Rational(5, 2))": (TypeError, "n must be a whole number"),
    "Mawari().corner_count(True)": (TypeError, "n must be .* not True"),
    "Mawari().corner_count(np.True_)": (TypeError, "n must be"),
    "Mawari().corner_count(np.array([1, 2]))": (TypeError, "n must be"),
    "Mawari().corner_count('7')": (TypeError, "n must be .* not '7'"),
    "Mawari().corner_count(3, mod=0)": (ValueError, "mod must be 1 or more"),
    "Mawari().corner_count(10**12)": (ValueError, "n must be at most .* remainder"),
    "Mawari().corner_count(10**5000)": (ValueError, "n must be at most .* remainder"),
    "Mawari(board=100).corner_count(10**7)": (ValueError, "n must be at most"),
    "Mawari().generating_function(sympy.Poly(sympy.Symbol('z')))": (TypeError, "z must be a SymPy symbol"),
    "Mawari().closed_form(3)": (TypeError, "n must be a SymPy symbol"),
    "Mawari(board=999).generating_function(sympy.Symbol('z'))": (ValueError, "use corner_count"),
    "Mawari(faces=())": (ValueError, "faces must hold at least one"),
    "Mawari(faces='015')": (TypeError, "faces must be a list"),
    "Mawari(faces={0, 1})": (TypeError, "faces must be a list"),
    "Mawari(faces=(0, -1))": (ValueError, r"faces\[1\] must be 0 or more"),
    "Mawari(golds=0)": (ValueError, "golds must be from 1"),
    "Mawari(golds=500, faces=[10**i for i in range(9)])": (ValueError, "too many distances"),
    "Mawari(board=1)": (ValueError, "board must be from 2"),
    "Mawari(void_throw='no')": (TypeError, "void_throw must be True or False"),
    "Odds(Mawari(), [0.3] * 5)": (ValueError, "must add up to 1, not to 1.5"),
    "Odds(Mawari(), [0.5, 0.5])": (ValueError, "must hold 5 chances"),
    "Odds(Mawari(), [1.5, -0.5, 0, 0, 0])": (ValueError, "from 0 to 1"),
    "Odds(Mawari(), [0.2] * 5, float('nan'))": (ValueError, "void_chance must be from 0 to 1"),
    "Odds(Mawari(), ['0.2'] * 5)": (TypeError, r"face_chances\[0\] must be a number"),
    "Odds(Mawari(void_throw=False), [0.2] * 5, 0.1)": (ValueError, "no void throw"),
    "Odds(Mawari(), [0.2] * 5).corner_chance(10**9)": (ValueError, "n must be at most"),
    "Variant(files=0)": (ValueError, "files must be from 1"),
    "Variant(pieces={'Q': 1})": (ValueError, "unknown kind 'Q'; use K, R"),
    "Variant(pieces={'P': -1})": (ValueError, r"pieces\['P'\] must be 0 or more"),
    "Variant(pieces={'K': 3})": (ValueError, r"pieces\['K'\] must be from 0 to 2, not 3"),
    "Variant(pieces={'K': 2, 'lion': 1})": (ValueError, "one kind of king"),
    "Variant(pieces='KK')": (TypeError, "pieces must be a dictionary"),
    "Variant(promoting=['K'])": (ValueError, "promoting may hold"),
    "count_positions('chess')": (ValueError, "one of the names shogi, .* not 'chess'"),
    "count_labelled(9)": (TypeError, "variant must be"),
    "count_positions(SHOGI, up_to_mirror=1)": (TypeError, "up_to_mirror must be True or False"),
    "count_positions(DOBUTSU, forbid_dead=True)": (ValueError, "Dobutsu shogi has no rule on dead pieces"),
    "count_positions(DOBUTSU, forbid_nifu=True)": (ValueError, "Dobutsu shogi has no rule on nifu"),
    "count_positions(Variant(999, 999, pieces={'P': 10**6}))": (ValueError, "at most 4,000 pieces"),
    "count_positions(Variant(99, 99, pieces=dict.fromkeys('PLN', 999)), forbid_dead=True)": (
        ValueError,
        "large",
    ),
    "count_positions(Variant(9, 999, pieces=dict.fromkeys('PLN', 50)), forbid_dead=True, up_to_mirror=True)": (
        ValueError,
        "up_to_mirror is too much",
    ),
    "sample_positions(Variant(1, 2500, pieces=dict.fromkeys('PLN', 40)), 1, seed=1)": (ValueError, "too large"),
    "Odds(Mawari(board=1001), [0.2] * 5).residue_chances(2000)": (ValueError, "n must be at most"),
    "sample_positions(SHOGI, 5, seed='1')": (TypeError, "seed must be a whole number"),
    "sample_positions(SHOGI, 10**9, seed=1)": (ValueError, "count must be from 0 to"),
    "sample_positions(Variant(1, 1), 5, seed=1)": (ValueError, "the kings do not fit"),
    "sample_positions(Variant(99, 99), 5, seed=1)": (ValueError, "at most 2,500 squares"),
    "find_history('startpos')": (TypeError, "position must be a Position"),
    "estimate_reachable(SHOGI, 0, seed=1)": (ValueError, "samples must be from 1"),
    "estimate_reachable(SHOGI, 9, seed=1, confidence=95)": (ValueError, "between 0 and 1"),
    "estimate_reachable(SHOGI, 9, seed=1, executor=2)": (TypeError, "executor must be"),
    "estimate_reachable(Variant(pieces={'P': 2}), 9, seed=1)": (ValueError, "two kings"),
    "check_answer('99.1', 1)": (ValueError, "exercise must be one of .* 1.1"),
    "Mawari().corner_count((5, 000))": (TypeError, "n must be one whole number, not .* commas"),
    "check_parameters(samples=(20, 000))": (TypeError, "samples must be one whole number, not .* commas"),
    "check_parameters(board=151)": (ValueError, "board must be from 2 to 150"),
    "check_parameters(colour=1)": (TypeError, "checked are .*board, .* not colour"),
}


@pytest.mark.parametrize("call", BAD)
def test_bad_input_gets_one_sentence(call):
    kind, words = BAD[call]
    with pytest.raises(kind, match=words) as caught:
        eval(
            call, {name: getattr(shogicount, name) for name in shogicount.__all__} | {"np": np, "sympy": sympy}
        )
    assert str(caught.value).endswith(".") and "\n" not in str(caught.value)


@pytest.mark.parametrize("integer", [np.int8, np.uint64, sympy.Integer])
def test_other_integers_are_ordinary_and_never_overflow(integer):
    game = Mawari(integer(4), [*map(integer, (0, 1, 5, 10, 20))], integer(8), np.True_, integer(9))
    assert game == Mawari()
    assert game.corner_count(integer(100)) == (41**100 + 7) // 8
    variant = Variant(integer(100), integer(100), pieces={"K": integer(2), "P": integer(100)})
    assert count_positions(variant) == count_positions(Variant(100, 100, pieces={"K": 2, "P": 100}))


def test_variant_names():
    assert count_positions(" MiniShogi ") == count_positions("minishogi") == count_positions(MINISHOGI)


@pytest.mark.parametrize("value", [Mawari(faces=[0, 3]), SHOGI, DOBUTSU, Odds(Mawari(), [0.2] * 5)])
def test_values_are_immutable_hashable_and_picklable(value):
    assert len({value, pickle.loads(pickle.dumps(value)), dataclasses.replace(value)}) == 1
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(value, dataclasses.fields(value)[0].name, 1)


def test_a_variant_keeps_its_own_copy_of_the_pieces():
    pieces = {"P": 2, "K": 2, "G": 0}
    variant = Variant(pieces=pieces)
    pieces["P"] = 9
    assert variant == Variant(pieces={"K": 2, "P": 2})
    with pytest.raises(TypeError):
        variant.pieces["P"] = 9


def test_a_float_becomes_the_decimal_or_fraction_that_was_typed():
    rng, z = random.Random(1), sympy.Symbol("z")
    typed = [Fraction(rng.randrange(-(10**4), 10**4), rng.randrange(1, 10**4)) for _ in range(200)]
    typed += [Fraction(rng.randrange(10**8), 10 ** rng.randrange(20)) for _ in range(200)]
    typed += [Fraction(2**53 - 1), Fraction("0.999999999"), Fraction("1.146151397"), Fraction(1, 6**10)]
    assert [make_exact(float(number) * z) for number in typed] == [number * z for number in typed]
    assert make_exact(0.1 + 0.2) == Fraction(3, 10) and make_exact(1 - 0.999) == Fraction(1, 1000)


@pytest.mark.parametrize("number", [2**0.5, np.pi, 41.0**12, 1e18 + 9, 1.00000000001])
def test_a_float_that_stands_for_nothing_simple_is_refused(number):
    with pytest.raises(ValueError, match="may have been rounded"):
        make_exact(sympy.Matrix([[1, number]]))
