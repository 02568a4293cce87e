"""Brute-force counting functions, for tiny inputs."""

from itertools import combinations, count, pairwise, permutations, product

import sympy


def weighable(weights):
    """How many different parcels can be balanced."""
    parcels = set()
    for signs in product((-1, 0, 1), repeat=len(weights)):
        parcel = sum(sign * weight for sign, weight in zip(signs, weights))
        if parcel > 0:
            parcels.add(parcel)
    return len(parcels)


def lucky_tickets(half):
    """How many tickets of 2 * half digits are lucky."""
    ways = 0
    for ticket in product(range(10), repeat=2 * half):
        if sum(ticket[:half]) == sum(ticket[half:]):
            ways += 1
    return ways


def varied_walks(distances, period, throws):
    """How many walks end on a corner, with no distance twice running."""
    ways = 0
    for walk in product(distances, repeat=throws):
        if sum(walk) % period == 0 and all(a != b for a, b in pairwise(walk)):
            ways += 1
    return ways


def all_climbs(strides, stairs):
    """Every sequence of strides that climbs exactly so many stairs."""
    if stairs == 0:
        return [()]
    found = []
    for stride in strides:
        if stride <= stairs:
            for rest in all_climbs(strides, stairs - stride):
                found.append((stride,) + rest)
    return found


def climbs(strides, stairs, modulus):
    """The number of ways to climb the stairs, cut down by the modulus."""
    return len(all_climbs(strides, stairs)) % modulus


def solved(p, q, a0, a1):
    """A formula for the term with index n."""
    n, a, b = sympy.symbols("n a b")
    roots = [sympy.Integer(r) for r in range(-100, 101) if r * r == p * r + q]
    if len(roots) == 2:
        formula = a * roots[0] ** n + b * roots[1] ** n
    else:
        formula = (a + b * n) * roots[0] ** n
    equations = [formula.subs(n, 0) - a0, formula.subs(n, 1) - a1]
    return formula.subs(sympy.solve(equations, [a, b]))


def counterexample(claim):
    """An input on which the claim is wrong, or None."""
    for squares, red, blue in product(range(7), repeat=3):
        ways = 0
        for row in product("RB.", repeat=squares):
            if row.count("R") == red and row.count("B") == blue:
                ways += 1
        if claim(squares, red, blue) != ways:
            return (squares, red, blue)
    return None


def roomings(guests, beds):
    """The ways to share the guests among the rooms."""
    rooms = range(len(beds))
    ways = 0
    for choice in product(rooms, repeat=guests):
        if all(2 <= choice.count(room) <= beds[room] for room in rooms):
            ways += 1
    return ways


def small_hands(squares, kinds, limit):
    """The positions in which no hand has more than `limit` of one kind."""
    contents = [None]
    for kind, (pieces, looks) in enumerate(kinds):
        for look in range(looks):
            contents.append((kind, look))

    ways = 0
    for kings in permutations(range(squares), 2):
        for board in product(contents, repeat=squares - len(kings)):
            on_board = [piece[0] for piece in board if piece is not None]
            hands = []
            for kind, (pieces, looks) in enumerate(kinds):
                left = pieces - on_board.count(kind)
                hands.append([pair for pair in product(range(limit + 1), repeat=2) if sum(pair) == left])
            ways += len(list(product(*hands)))
    return ways


def even_vowels(vowels, consonants, length):
    """How many words have each vowel an even number of times."""
    ways = 0
    for word in product(range(vowels + consonants), repeat=length):
        if all(word.count(vowel) % 2 == 0 for vowel in range(vowels)):
            ways += 1
    return ways


def hidden_factor(values):
    """The number b whose powers are hidden in the values."""
    for _ in range(21):
        values = [after - before for before, after in pairwise(values)]
    for b in count(2):
        if all(after == b * before for before, after in pairwise(values)):
            return b


def wait_for(pattern, heads):
    """The expected number of tosses until the pattern appears."""
    chance = sympy.Rational(heads.numerator, heads.denominator)
    wait = {}
    for length in range(len(pattern)):
        for tosses in product("HT", repeat=length):
            recent = "".join(tosses)
            wait[recent] = sympy.Symbol("wait_" + recent)

    equations = []
    for recent in wait:
        expected = 1
        for toss, weight in (("H", chance), ("T", 1 - chance)):
            after = recent + toss
            if after != pattern:
                if len(after) == len(pattern):
                    after = after[1:]
                expected += weight * wait[after]
        equations.append(wait[recent] - expected)
    return sympy.solve(equations, list(wait.values()))[wait[""]]


def no_empty_line(rows, columns, counters):
    """The placings that leave no row and no column empty."""
    board = list(product(range(rows), range(columns)))
    ways = 0
    for placing in combinations(board, counters):
        used_rows = {row for row, column in placing}
        used_columns = {column for row, column in placing}
        if len(used_rows) == rows and len(used_columns) == columns:
            ways += 1
    return ways


def cards(side, holes):
    """The cards with so many holes, up to turning and flipping."""
    places = list(product(range(side), repeat=2))
    different = set()
    for card in combinations(places, holes):
        views = []
        for _ in range(4):
            card = [(column, side - 1 - row) for row, column in card]
            flipped = [(column, row) for row, column in card]
            views.append(tuple(sorted(card)))
            views.append(tuple(sorted(flipped)))
        different.add(min(views))
    return len(different)


def coverings(bare):
    """The ways to cover a set of squares with planks."""
    if not bare:
        return 1
    row, column = min(bare)
    across = {(row, column + step) for step in range(3)}
    down = {(row + step, column) for step in range(3)}
    ways = 0
    for plank in (across, down):
        if plank <= bare:
            ways += coverings(bare - plank)
    return ways


def floors(rows, columns):
    """The ways to cover the floor with planks."""
    return coverings(set(product(range(rows), range(columns))))


def anagram(word, number):
    """The order of the word's letters that has this number, as a string."""
    orders = sorted(set(permutations(word)))
    return "".join(orders[number])


def solutions(bounds, total):
    """The ways for numbers within these bounds to add up to the total."""
    choices = [range(low, high + 1) for low, high in bounds]
    ways = 0
    for numbers in product(*choices):
        if sum(numbers) == total:
            ways += 1
    return ways


def edits(first, second):
    """The fewest edits that turn the first word into the second."""
    if not first:
        return len(second)
    if not second:
        return len(first)
    cost = 0 if first[-1] == second[-1] else 1
    return min(
        edits(first, second[:-1]) + 1,
        edits(first[:-1], second) + 1,
        edits(first[:-1], second[:-1]) + cost,
    )


def exactly_once(word, length):
    """How many strings of A, B and C contain the word exactly once."""
    ways = 0
    for letters in product("ABC", repeat=length):
        string = "".join(letters)
        starts = [i for i in range(length) if string.startswith(word, i)]
        if len(starts) == 1:
            ways += 1
    return ways
