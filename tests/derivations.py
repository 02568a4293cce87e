"""Each exercise's answer, by another route than its worked solution. A function's arguments are its inputs."""

import cmath
import math
import re
import statistics
from collections import Counter
from fractions import Fraction
from functools import cache, reduce
from itertools import combinations, combinations_with_replacement, count, pairwise, permutations, product
from operator import or_

import oracles
import sympy

from shogicount import (
    MINISHOGI,
    SHOGI,
    Mawari,
    Odds,
    Position,
    Variant,
    count_check_free,
    count_labelled,
    count_positions,
    find_history,
    take_back,
)
from shogicount.further.reachable.sampling import Numbering
from shogicount.positions.files import FileRules
from shogicount.positions.formula import KING, place, share


def start_clutter():
    rows = ["rbsgk", "....p", ".....", "P....", "KGSBR"]
    where = {piece: (y, x) for y, row in enumerate(rows) for x, piece in enumerate(row)}
    pairs = [(where[piece], where["k" if piece.isupper() else "K"]) for piece in "rbsgpPGSBR"]
    return sum(10 + max(abs(y - v), abs(x - u)) for (y, x), (v, u) in pairs)


def irrational_eigenvalues(golds):
    """The different values of the throw polynomial at the eighth roots of unity that are not whole numbers."""
    outcomes = combinations_with_replacement((0, 1, 5, 10, 20), golds)
    distances = {sum(outcome) or 8 for outcome in outcomes} | {0}
    values = [sum(cmath.rect(1, math.tau * j * d / 8) for d in distances) for j in range(8)]
    rounded = {complex(round(value.real, 6), round(value.imag, 6)) for value in values}
    return sum(value != round(value.real) for value in rounded)


def growth_constant():
    """Convolve the series. Divided by 3**n, the terms near a quadratic whose second differences are 2C."""
    cubed = [math.comb(n + 2, 2) * 3**n for n in range(60)]
    a, b, c = (Fraction(3 * sum(cubed[: n + 1]) - cubed[n], 3**n) for n in (57, 58, 59))
    return ((a - 2 * b + c) / 2).limit_denominator(100)


def pourings(small, large):
    """A shortest way always fills the same jug and empties the other, so try each jug as the first."""

    def always_from(source, sink):
        a = b = moves = 0
        while 1 not in (a, b):
            poured = min(a, sink - b)
            a, b = (source, b) if a == 0 else (a, 0) if b == sink else (a - poured, b + poured)
            moves += 1
        return moves

    return min(always_from(small, large), always_from(large, small))


def widest_walk():
    """Grow the set that each position reaches, a move at a time, until every set is the whole."""
    game = Variant(4, 4, pieces={"K": 2})
    states = [Position(game, b, "", turn) for b, _ in oracles.positions(4, 4, {"K": 2}) for turn in "bw"]
    later = {p: [p.play(move) for move in p.legal_moves()] for p in states if not p.faults()}
    reach = {p: 1 << i for i, p in enumerate(later)}
    for moves in range(len(later)):
        if set(reach.values()) == {2 ** len(later) - 1}:
            return moves
        reach = {p: reduce(or_, (reach[q] for q in later[p]), reach[p]) for p in later}


def first(holds):
    return next(filter(holds, count(1)))


def how_many(things):
    return sum(1 for _ in things)


def recur(start, rule, index):
    """A term of the sequence that begins with `start`, and goes on by `rule(n, the terms from n on)`."""
    terms = list(start)
    for n in range(index):
        terms.append(rule(n, *terms[n:]))
    return terms[index]


def first_arrivals(n):
    """Every walk to a corner is a first arrival, followed by any walk from corner to corner."""
    arrivals, corners = [0], [Mawari().corner_count(k) for k in range(n + 1)]
    for k in range(1, n + 1):
        arrivals.append(corners[k] - sum(arrivals[i] * corners[k - i] for i in range(1, k)))
    return arrivals[n]


def without_hands(variant):
    looks = math.prod(variant.looks(kind) ** m for kind, m in variant.capturable.items())
    orders = math.prod(map(math.factorial, variant.capturable.values()))
    return math.perm(variant.squares, sum(variant.pieces.values())) * looks // orders


def with_one_hand(variant):
    tables = [[variant.looks(kind) ** i for i in range(m + 1)] for kind, m in variant.capturable.items()]
    return place(share([KING] * variant.kings + tables, variant.squares), variant.squares)


def reachable(variant):
    numbering = Numbering(variant)
    return sum(
        bool(find_history(Position(variant, *numbering.state(i))).reachable) for i in range(numbering.total)
    )


def postages(stamps, most):
    return len({sum(c) for size in range(1, most + 1) for c in combinations_with_replacement(stamps, size)})


def totals_in(values, throws, period):
    """The package's count of the walks whose total is a multiple of the period."""
    return Mawari(1, values, None, False, period + 1).corner_count(throws)


def journeys():
    roads = [(0, 0), (0, 1), (0, 1), (1, 0), (1, 0), (1, 0)]
    joined = (way for way in product(roads, repeat=4) if all(a[1] == b[0] for a, b in pairwise(way)))
    return sum(way[0][0] == 0 and way[-1][1] == 1 for way in joined)


def smooth_codes(length):
    return int(sum(sympy.Matrix(10, 10, lambda i, j: int(bool(abs(i - j) <= 1))) ** (length - 1)))


def subsets_of_twenty():
    sums = [0]
    for number in range(1, 21):
        sums += [total + number for total in sums]
    return sum(total % 5 == 0 for total in sums)


def pavings(length):
    """Choose how many slabs there are of each length, then their order, then their colours."""
    total = 0
    for twos, fives in product(range(length + 1), repeat=2):
        if (ones := length - 2 * twos - 5 * fives) >= 0:
            total += math.comb(ones + twos + fives, fives) * math.comb(ones + twos, twos) * 2**ones * 3**twos
    return total


@cache
def walks_to(end, avoided=(), square=0):
    """The walks with no void throw from the square to the end, which stop on none of the avoided squares."""
    stops = (square + distance for distance in oracles.distances(**oracles.USUAL | {"void_throw": False}))
    return (square == end) + sum(walks_to(end, avoided, s) for s in stops if s <= end and s not in avoided)


def look_and_say_rate():
    """The mean factor of ten late steps. Conway's constant is 1.303577…"""
    terms = ["1"]
    for _ in range(49):
        terms.append(re.sub(r"(.)\1*", lambda run: f"{len(run[0])}{run[1]}", terms[-1]))
    return round(Fraction((len(terms[-1]) / len(terms[-11])) ** 0.1), 3)


def knight_degree():
    """The terms of a power of the knight's polynomial are its squares. Interpolate their numbers."""
    x, y = sympy.symbols("x y")
    steps = [(a, b) for a, b in product(range(-2, 3), repeat=2) if abs(a * b) == 2]
    jump = sympy.Poly(sum(x ** (2 + a) * y ** (2 + b) for a, b in steps))
    return sympy.degree(sympy.interpolate([(k, len((jump**k).terms())) for k in range(3, 9)], x))


def leftover_splits(silvers, golds):
    lengths = [s + g for s in range(silvers + 1) for g in range(golds + 1)]
    return sum(length < max(lengths[: i + 1]) for i, length in enumerate(lengths))


def circle_regions(points):
    """Euler's formula: one region for each edge inside or on the circle, less the vertices, plus one."""
    crossings = how_many(combinations(range(points), 4))
    edges = math.comb(points, 2) + 2 * crossings + points
    return edges - (points + crossings) + 1


@cache
def words(tiles, length):
    """Choose the first tile, and then the rest of the row."""
    if length == 0:
        return 1
    return sum(words((*tiles[:i], m - 1, *tiles[i + 1 :]), length - 1) for i, m in enumerate(tiles) if m)


def next_value(values):
    return int(sympy.interpolate(list(enumerate(values)), len(values)))


def loads(parcels):
    return len({sum(load) for load in combinations_with_replacement((4, 10, 43), parcels)})


def archer():
    chances = {0: Fraction(1, 2), 1: Fraction(1, 3), 3: Fraction(1, 6)}
    return sum(math.prod(map(chances.get, four)) for four in product(chances, repeat=4) if sum(four) == 6)


def wait_for_two_sixes():
    """The sum, over n, of the chance that n rolls have no two sixes in a row."""
    no_pair = [1.0, 1.0]
    while no_pair[-1] > 1e-12:
        no_pair.append(5 / 6 * no_pair[-1] + 5 / 36 * no_pair[-2])
    return round(sum(no_pair))


def second_eigenvalue():
    matrix = sympy.Matrix(4, 4, lambda i, j: sympy.Rational({0: 1, 1: 4}.get((j - i) % 4, 0), 5))
    return round(Fraction(sorted(float(abs(value)) for value in matrix.eigenvals())[-2]), 8)


@cache
def seatings(benches, people):
    if benches == 0:
        return int(people == 0)
    allowed = [seats for seats in range(32) if not seats & seats >> 1]
    return sum(seatings(benches - 1, people - seats.bit_count()) for seats in allowed)


def checkers():
    """The men first, on their own back row and in the middle, and then the kings on any free squares."""
    men = Counter()
    for black_back, white_back, black, white in product(range(5), range(5), range(13), range(13)):
        back_rows = math.comb(4, black_back) * math.comb(4, white_back)
        middle = math.comb(24, black) * math.comb(24 - black, white)
        men[black_back + black, white_back + white] += back_rows * middle
    total = 0
    for (black, white), ways in men.items():
        free = 32 - black - white
        for black_kings, white_kings in product(range(13 - black), range(13 - white)):
            total += ways * math.comb(free, black_kings) * math.comb(free - black_kings, white_kings)
    return total - 1


def lamps():
    return sum(not "".join(row).startswith("r") for row in product(["", "r", "g", "b"], repeat=8))


def king_in_the_middle():
    boards = oracles.lawful(1, 5, {"K": 2, "G": 1})
    return sum(board[2] == "k" and not oracles.white_in_check(board, 1) for board, _ in boards)


def parkings(places):
    """Choose the number of lorries, and their order among the single places."""
    return sum(math.comb(places - 2 * k, k) * 2 ** (places - 3 * k) for k in range(places // 3 + 1))


def lone_lances():
    """The lawful places for a lance below the king, but for those that attack it from the next square."""
    boards = (board for board, hands in oracles.lawful(1, 3, {"K": 1, "L": 1}) if board[0] == "k" and not hands)
    return sum(not (board[1] and oracles.white_in_check(board, 1)) for board in boards)


def trout_error():
    """The spread of the estimate, summed over every possible catch."""
    chances = [math.comb(400, k) * 0.36**k * 0.64 ** (400 - k) for k in range(401)]
    return round(math.sqrt(sum(chance * (125 * k - 18_000) ** 2 for k, chance in enumerate(chances))))


def doubled_and_tripled():
    reached = {1}
    for number in range(1, 1001):
        if number in reached:
            reached |= {2 * number, 3 * number + 1}
    return sum(number <= 1000 for number in reached)


@cache
def odd_sums(total, largest):
    """Euler: as many sums have different parts as have odd parts."""
    if total == 0:
        return 1
    return sum(odd_sums(total - part, part) for part in range(1, min(total, largest) + 1, 2))


def plans(days):
    """A plan is runs of up to two days, each closed by a day of rest or walking, but for the last."""
    return recur([1, 3, 9], lambda n, a, b, c: 2 * (a + b + c), days)


def bracelets():
    def images(ring):
        return (way[turn:] + way[:turn] for way in (ring, ring[::-1]) for turn in range(8))

    return len({min(images(ring)) for ring in product(range(3), repeat=8)})


def counters_apart(side):
    """Row by row, with a row as the bits of a number."""
    rows = [row for row in range(2**side) if not row & row >> 1]
    ways = dict.fromkeys(rows, 1)
    for _ in range(side - 1):
        ways = {new: sum(ways[old] for old in rows if not new & (old | old << 1 | old >> 1)) for new in rows}
    return sum(ways.values())


@cache
def can_be_emptied(tubes):
    """Whether the discs can be lifted out again, from the last one played to the first."""
    last = "YR"[len("".join(tubes)) % 2]
    lifted = ((*tubes[:i], tube[:-1], *tubes[i + 1 :]) for i, tube in enumerate(tubes) if tube.endswith(last))
    return not any(tubes) or any(map(can_be_emptied, lifted))


def tube_positions():
    fillings = ["".join(discs) for height in range(4) for discs in product("RY", repeat=height)]
    return sum(map(can_be_emptied, product(fillings, repeat=4)))


def chess_positions(squares, army):
    @cache
    def placed(kinds, free):
        if not kinds:
            return 1
        return sum(math.comb(free, i) * placed(kinds[1:], free - i) for i in range(min(kinds[0], free) + 1))

    return squares * (squares - 1) * placed(army * 2, squares - 2)


def painted_cubes():
    """Collect each painting's class, by rolling and spinning. Faces: top, bottom, front, back, left, right."""
    unseen, classes = set(product(range(4), repeat=6)), 0
    while unseen:
        waiting, classes = [unseen.pop()], classes + 1
        for top, bottom, front, back, left, right in waiting:
            moved = {(front, back, bottom, top, left, right), (top, bottom, left, right, back, front)}
            waiting += moved & unseen
            unseen -= moved
    return classes


@cache
def spellings(word, text):
    """Choose the place of the word's first letter."""
    if not word:
        return 1
    return sum(spellings(word[1:], text[i + 1 :]) for i, letter in enumerate(text) if letter == word[0])


@cache
def without_htht(tosses, last="", heads=0):
    """Remember the last three tosses, with no thought of a partial match."""
    if tosses == 0:
        return 1 - heads
    later = (last + side for side in "HT" if last + side != "HTHT")
    return sum(without_htht(tosses - 1, end[-3:], (heads + end.endswith("H")) % 2) for end in later)


def fewest_squares(number):
    sums = {0}
    for used in count(1):
        sums = {total + k * k for total in sums for k in range(1, math.isqrt(number - total) + 1)}
        if number in sums:
            return used


def knapsack(weights, values, limit):
    loads = {(0, 0)}
    for weight, value in zip(weights, values):
        loads |= {(w + weight, v + value) for w, v in loads if w + weight <= limit}
    return max(value for _, value in loads)


def teams_of_two_or_more():
    """Fill four named teams, and then rub out the names."""
    sizes = (four for four in product(range(2, 7), repeat=4) if sum(four) == 12)
    return sum(math.factorial(12) // math.prod(map(math.factorial, four)) for four in sizes) // 24


def spinner_variance():
    totals = [sum(spins) for spins in product((0, 0, 0, 1, 1, 4), repeat=5)]
    return statistics.pvariance(map(Fraction, totals))


def longest_rise(numbers):
    """Keep the smallest number on which a rise of each length can end."""
    ends = []
    for number in numbers:
        place = sum(end < number for end in ends)
        ends[place : place + 1] = [number]
    return len(ends)


def chain_cost(sizes):
    """As the cheapest way to cut a polygon into triangles, each of which costs the product of its corners."""
    cost = dict.fromkeys(pairwise(range(len(sizes))), 0)
    for i, k, j in sorted(combinations(range(len(sizes)), 3), key=lambda corners: corners[2] - corners[0]):
        cost[i, j] = min(cost.get((i, j), math.inf), cost[i, k] + cost[k, j] + sizes[i] * sizes[k] * sizes[j])
    return cost[0, len(sizes) - 1]


DERIVATIONS = {
    "0a": lambda: sum(bool({row, column} & {0, 5}) for row, column in product(range(6), repeat=2)),
    "0b": lambda: how_many(oracles.positions(3, 1, {"S": 1})),
    "0c": lambda: 2 * (math.comb(31, 3) - math.comb(3, 3)),
    "1a": lambda: len(Mawari(2, (2, 3, 7, 12), None, False).distances()),
    "1b": lambda: sum(sum(scoops) == 6 for scoops in product(range(7), repeat=4)),
    "1c": postages,
    "1d": lambda: sum(sum(dice) == 17 for dice in product(range(1, 7), repeat=5)),
    "1.1": lambda: len(Mawari(golds=2).distances()),
    "1.2": lambda: first(lambda golds: set(Mawari(golds).distances()) >= set(range(41))),
    "1.3": lambda: max(range(1, 42), key=lambda t: len(Mawari(4, (0, 1, 5, 10, t), None, False).distances())),
    "2a": lambda: sum(sum(walk) == 7 for walk in product((0, 1, 3), repeat=4)),
    "2b": lambda dice, divisor: totals_in(range(1, 7), dice, divisor),
    "2c": journeys,
    "2d": lambda: (1000).bit_length() + 1,
    "2e": smooth_codes,
    "2.1": lambda: Mawari().residue_counts(2)[3],
    "2.2": lambda: Mawari(board=33).corner_count(5),
    "2.3": lambda: first_arrivals(10),
    "3a": lambda: sum(sum(basket) == 10 for basket in product(range(6), range(0, 11, 2), (1, 2, 3))),
    "3b": lambda: 3 * recur([1], lambda n, a: 2 * a, 5) + recur([0, 1], lambda n, a, b: -3 * b, 5),
    "3c": lambda days: recur([2], lambda n, b: 3 * b + 2**n, days),
    "3d": lambda k: recur([1, 8], lambda n, a, b: b + 6 * a, k),
    "3e": lambda k: recur([2, 9], lambda n, a, b: 6 * b - 9 * a, k),
    "3f": lambda: int(sympy.sympify("(1 + z) / (1 - 2*z - 3*z**3)").diff("z", 5).subs("z", 0) / 120),
    "3p": lambda: min(sympy.Matrix([[1, 20], [1, 0]]).eigenvals()),
    "3.1": lambda: totals_in(range(13), 6, 4),
    "3.2": lambda k: Mawari().residue_counts(k)[1],
    "3.3": lambda: 10 * sum(d * Mawari().residue_counts(9)[-d % 8] for d in Mawari().distances()),
    "3.9": irrational_eigenvalues,
    "3j": pavings,
    "3k": lambda: sum(2 * a + 3 * b + 7 * c == 100 for a, b, c in product(range(51), range(34), range(1, 15))),
    "3m": lambda: sum(sum(marks) == 33 for marks in product(range(3, 11), repeat=5)),
    "3q": lambda: sum(k * 3**k for k in range(13)),
    "3n": lambda k: recur([1], lambda n, u: 2 * u + 3 * n + 1, k),
    "3.7": lambda: walks_to(10),
    "3.8": lambda: walks_to(32, avoided=(8, 16, 24)),
    "3g": lambda: totals_in((1, 2, 3, 4, 5, 7, 9), 6, 2),
    "3h": lambda: totals_in((0, 1, 4, 5, 7), 3, 4),
    "3i": lambda tosses: sum(math.comb(tosses, heads) for heads in range(0, tosses + 1, 3)),
    "3.5": subsets_of_twenty,
    "4a": lambda: how_many(permutations(range(12), 3)),
    "4b": lambda supplies: sum(map(any, product(*(range(supply + 1) for supply in supplies)))),
    "4c": lambda: leftover_splits(2, 3),
    "4d": lambda: first(lambda points: circle_regions(points) != 2 ** (points - 1)),
    "4.1": lambda: count_labelled(Variant(3, 3, pieces={"K": 2, "R": 1})),
    "4.2": lambda: count_labelled(Variant(pieces={"G": 2, "S": 1})) + 3 * 2 * (math.perm(81, 2) - 81),
    "4.3": lambda: first(lambda m: count_labelled(v := Variant(pieces={"G": m})) > count_positions(v)),
    "5a": lambda: how_many(oracles.positions(4, 1, {"G": 3})),
    "5b": lambda: words((1, 2, 2, 3, 1, 1), 10),
    "5c": words,
    "5d": lambda: how_many(oracles.positions(5, 1, {"K": 2, "G": 1, "S": 1})),
    "5e": lambda: sum(row.count("r") % 2 == 0 and "b" in row for row in product("rgb", repeat=10)),
    "5.1": lambda: count_positions(Variant(pieces={"S": 2})),
    "5.2": lambda: without_hands(MINISHOGI),
    "5.3": lambda: with_one_hand(SHOGI),
    "6a": lambda: round(Fraction(*(recur([1, 1], lambda n, a, b: b + 12 * a, k) for k in (200, 199)))),
    "6b": lambda: loads(41) - loads(40),
    "6c": next_value,
    "6d": lambda: max(range(51), key=lambda r: math.comb(50, r) * 3**r),
    "6e": look_and_say_rate,
    "6f": knight_degree,
    "6g": growth_constant,
    "6h": lambda: len({sum(stamps) for stamps in combinations_with_replacement((0, 1, 3, 12), 30)}),
    "6.1": lambda: first(lambda n: Mawari().corner_count(n) > 10**100),
    "6.2": lambda: 2 ** (2 * sum(MINISHOGI.pieces.values())),
    "6.3": lambda: first(lambda n: 100 * without_hands(v := Variant(n, n)) > 99 * count_positions(v)),
    "7a": archer,
    "7e": spinner_variance,
    "7b": lambda days: (1 - Fraction(2, 5) ** days) / 3,
    "7c": wait_for_two_sixes,
    "7d": second_eigenvalue,
    "7.1": lambda: Odds(Mawari(1, all_face_down=None), [0.2] * 5).corner_chance(2),
    "7.2": lambda: Odds(Mawari(faces=(0, 2, 6, 10, 20)), [0.2] * 5, 0.2).expected_throws(),
    "7.3": lambda: Odds(Mawari(all_face_down=None), [1 / 2] + [1 / 8] * 4, 0.1).expected_throws(),
    "8a": lambda: sum(math.gcd(number, 105) == 1 for number in range(1, 1001)),
    "8b": seatings,
    "8c": lambda: how_many(oracles.lawful(3, 3, {"K": 2, "N": 1})),
    "8d": lambda: len({min(scarf, scarf[::-1]) for scarf in product("rwb", repeat=7)}),
    "8.1": lambda: int(FileRules(MINISHOGI, dead=True, nifu=True).polynomial[2,]),
    "8.2": lambda: int(FileRules(Variant(pieces={"P": 18}), dead=True, nifu=True).power(9, (18,))[18,]),
    "8.3": lambda: count_positions(Variant(pieces={"K": 2, "G": 2}), up_to_mirror=True),
    "8.4": checkers,
    "9a": lamps,
    "9b": king_in_the_middle,
    "9c": parkings,
    "9d": lone_lances,
    "9.1": lambda: count_check_free(Variant(pieces={"K": 2})),
    "9.2": lambda: count_check_free(Variant(files=1, ranks=6, pieces={"K": 2, "R": 1})),
    "9.3": lambda: count_check_free(Variant(pieces={"K": 2, "N": 1})),
    "10a": lambda number: int("".join(list(permutations("123456789", 3))[number])),
    "10b": trout_error,
    "10c": doubled_and_tripled,
    "10d": lambda: round(20_000 * statistics.pstdev([1] * 36 + [0] * 108) / math.sqrt(144)),
    "10.1": lambda: math.ceil(Fraction(1, 5) * Fraction(4, 5) * (2 / (Fraction(1, 5) / 100)) ** 2),
    "10.2": lambda: len(take_back(Position.from_sfen("4k/5/5/5/K4 b 2R2BG2SPgp", MINISHOGI))),
    "10.3": lambda: reachable(Variant(files=3, ranks=3, promotion_ranks=1, pieces={"K": 2, "B": 1})),
    "11a": start_clutter,
    "11b": pourings,
    "11c": lambda: (
        2 * count_check_free(Variant(6, 6, pieces={"K": 2})) * len(list(product(range(3), repeat=6)))
    ),
    "11.1": lambda: len(re.sub(r"(.).*\1", r"\1", "MISSISSIPPIRIVER")),
    # Adding 10 reaches all numbers with the same last digit. Squaring turns 2 into 4, and 4 into 6 for good.
    "11.2": lambda: sum(number % 10 in (2, 4) for number in range(1000)),
    "11.3": widest_walk,
    "12a": lambda total: odd_sums(total, total),
    "12b": lambda: plans(14),
    "12c": lambda: sum(len(set(children)) == 4 for children in product(range(4), repeat=7)),
    "12d": bracelets,
    "12e": lambda: counters_apart(6),
    "12f": tube_positions,
    "12.1": lambda pairs: int(sympy.catalan(pairs)),
    "12.2": chess_positions,
    "12.3": painted_cubes,
    "13h": lambda side: sum(math.comb(side - 1, k) ** 2 * 2**k for k in range(side)),
    "13g": longest_rise,
    "13i": chain_cost,
    "13a": spellings,
    "13b": without_htht,
    "13c": lambda: len({tuple(map(verse.index, verse)) for verse in product(range(4), repeat=8)}),
    "13d": fewest_squares,
    "13e": knapsack,
    "13f": lambda moves: sum(math.comb(moves, 2 * k) * int(sympy.catalan(k)) for k in range(moves + 1)),
    "13.1": teams_of_two_or_more,
}
