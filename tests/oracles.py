"""Slow, plain counts to compare the package with. Nothing here imports it."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import factorial, perm, prod

USUAL = {"golds": 4, "faces": (0, 1, 5, 10, 20), "all_face_down": 8, "void_throw": True, "board": 9}
SHOGI_SET = {"K": 2, "R": 2, "B": 2, "G": 4, "S": 4, "N": 4, "L": 4, "P": 18}
# Computed by two programs apart from this project. plain_sweep confirms it modulo 2**64.
SHOGI_CHECK_FREE = 1907668899673111254227669414987524807144205004979015068361662758630138
MINI_SET = dict.fromkeys("KRBGSP", 2)


def outcomes(golds, faces, all_face_down, **_):
    for landed in product(range(len(faces)), repeat=golds):
        special = all_face_down is not None and set(landed) == {0}
        yield landed, all_face_down if special else sum(faces[face] for face in landed)


def distances(**rules):
    return sorted({distance for _, distance in outcomes(**rules)} | ({0} if rules["void_throw"] else set()))


def walk(weights, board, n):
    """The weight of the walks that end on a corner, following the piece from square to square."""
    lap = 4 * (board - 1)
    steps = Counter()
    for distance, weight in weights.items():
        steps[distance % lap] += weight
    on = {0: 1}
    for _ in range(n):
        before, on = on, Counter()
        for square, ways in before.items():
            for step, weight in steps.items():
                on[(square + step) % lap] += ways * weight
    return sum(on.get(corner * (board - 1), 0) for corner in range(4))


def corner_count(n, **rules):
    return walk(dict.fromkeys(distances(**rules), 1), rules["board"], n)


def chances(face_chances, void_chance, **rules):
    void = Fraction(str(void_chance)) if rules["void_throw"] else 0
    found = Counter({0: void})
    for landed, distance in outcomes(**rules):
        found[distance] += (1 - void) * prod(Fraction(str(face_chances[face])) for face in landed)
    return +found


def expected_throws(weights, board):
    """Six times the mean wait for a landing, as the sum over time of the chance of still waiting."""
    waiting, total = {0: 1.0}, 0.0
    while (left := sum(waiting.values())) > 1e-13:
        total += left
        before, waiting = waiting, Counter()
        for (residue, chance), (distance, weight) in product(before.items(), weights.items()):
            if distance == 0 or (residue + distance) % (board - 1):
                waiting[(residue + distance) % (board - 1)] += chance * float(weight)
    return 6 * total


def over_splits(files, ranks, pieces, labelled=False):
    """The position count, or the post's, as a sum over how many of each kind are on the board."""
    kinds = {kind: count for kind, count in pieces.items() if kind != "K"}
    total = 0
    for split in product(*(range(count + 1) for count in kinds.values())):
        ways = perm(files * ranks, sum(split) + pieces.get("K", 0))
        for (kind, count), i in zip(kinds.items(), split):
            ways *= (count - i + 1) * (1 if kind in ("G", "giraffe", "elephant") else 2) ** i
            ways = ways if labelled else ways * 2**i // factorial(i)
        total += ways
    return total


def positions(files, ranks, pieces, promoting="RBSNLP"):
    """Every arrangement, as a board and a sorted string of the pieces in hand."""

    def fill(board, hands, kinds):
        if not kinds:
            yield tuple(board), "".join(sorted(hands))
            return
        (kind, count), free = kinds[0], [square for square, piece in enumerate(board) if not piece]
        looks = [kind, kind.lower()] + [f"+{kind}", f"+{kind.lower()}"] * (kind in promoting)
        for placed in [1] if kind in "Kk" else range(count + 1):
            for squares in combinations(free, placed):
                for faces in [[kind]] if kind in "Kk" else product(looks, repeat=placed):
                    new = list(board)
                    for square, face in zip(squares, faces):
                        new[square] = face
                    for black in range(count - placed + 1):
                        held = kind * black + kind.lower() * (count - placed - black)
                        yield from fill(new, hands + held, kinds[1:])

    kings = [(king, 1) for king in "kK"[: pieces.get("K", 0)]]
    return fill([""] * (files * ranks), "", kings + [item for item in pieces.items() if item[0] != "K"])


def has_dead(board, files):
    last, second = board[:files], board[files : 2 * files]
    first, next_to_first = board[-files:], board[-2 * files : -files]
    return bool({*last} & {*"PLN"} or "N" in second or {*first} & {*"pln"} or "n" in next_to_first)


def has_nifu(board, files):
    return any(board[file::files].count(pawn) > 1 for file in range(files) for pawn in "Pp")


def mirrored(board, files):
    return tuple(piece for start in range(0, len(board), files) for piece in board[start : start + files][::-1])


def reaches(piece, up, across):
    """Whether Black's piece attacks a square so far up and across, if nothing stands between."""
    near, straight, diagonal = max(abs(up), abs(across)) == 1, up * across == 0, abs(up) == abs(across)
    gold = near and (up >= 0 or across == 0)
    return {
        "K": near,
        "R": straight,
        "B": diagonal,
        "+R": straight or near,
        "+B": diagonal or near,
        "S": near and (up == 1 or diagonal),
        "N": up == 2 and abs(across) == 1,
        "L": across == 0 and up > 0,
        "P": across == 0 and up == 1,
    }.get(piece, gold)


def white_in_check(board, files):
    row, column = divmod(board.index("k"), files)
    for square, piece in enumerate(board):
        up, across = square // files - row, square % files - column
        if piece.isupper() and reaches(piece, up, across):
            far = 1 if piece == "N" else max(abs(up), abs(across))
            if not any(
                board[(row + i * up // far) * files + column + i * across // far] for i in range(1, far)
            ):
                return True
    return False


def lawful(files, ranks, pieces, **rules):
    for board, hands in positions(files, ranks, pieces, **rules):
        if not has_dead(board, files) and not has_nifu(board, files):
            yield board, hands


TORI_SET = {"K": 2, "falcon": 2, "crane": 4, "pheasant": 4, "left quail": 2, "right quail": 2, "swallow": 16}
TORI_POSITIONS = 16_112_019_419_177_511_000_577_914_604_887_835_928_169_814_416
