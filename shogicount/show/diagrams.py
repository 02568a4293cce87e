"""Drawings of boards, pieces and the mawari track."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from ..inputs import flag, sequence, shown, whole
from ..positions.pieces import KINDS, ROYAL, Kind, kind_of
from .picture import BLUE, ORANGE, Picture, literal, on_white

if TYPE_CHECKING:
    from ..further.board.position import Position

LARGEST_SIDE = 200  # in squares

INK, WOOD, PALE, RED, MARK = "#555555", "#F0D9A8", "#FFF8E7", "#B3200E", "#7CC3EE"
OUTLINE = ((-0.37, -0.43), (0.37, -0.43), (0.29, 0.29), (0, 0.44), (-0.29, 0.29), (-0.37, -0.43))


@cache
def _glyph(text: str, size: float) -> Any:
    """The text as a centred outline."""
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import TextPath
    from matplotlib.transforms import Affine2D

    from .fonts import japanese

    font = FontProperties(weight="bold") if text.isascii() else japanese()
    path = TextPath((0, 0), literal(text), size=size, prop=font)
    middle = (path.vertices.min(axis=0) + path.vertices.max(axis=0)) / 2
    return Affine2D().translate(*-middle).transform_path(path)


def _letters(name: str) -> str:
    """What stands for a kind on a piece: its first two letters, or two initials.

    >>> _letters("p"), _letters("+FALCON"), _letters("left quail")
    ('P', 'Fa', 'LQ')
    """
    words: list[str] = re.findall(r"[^\W\d_]+", name.title())
    return words[0][0] + words[1][0] if len(words) > 1 else words[0][:2]


class _Canvas:
    """Collects shapes, measured in squares, and draws them all in one go."""

    def __init__(self, latin: bool = False) -> None:
        self.latin = flag("latin", latin)
        self.shapes: list[tuple[Any, Any, str]] = []

    def shape(self, corners: Iterable[tuple[float, float]], fill: Any, edge: str = INK) -> None:
        from matplotlib.path import Path as Outline

        self.shapes.append((Outline(list(corners), closed=True), fill, edge))

    def box(
        self, x: float, y: float, fill: Any, half_width: float = 0.5, half_height: float = 0.5, edge: str = INK
    ) -> None:
        corners = ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))
        self.shape(((x + a * half_width, y + b * half_height) for a, b in corners), fill, edge)

    def write(self, x: float, y: float, text: str, size: float, colour: str = "black", turn: float = 0) -> None:
        from matplotlib.transforms import Affine2D

        self.shapes.append(
            (_glyph(text, size).transformed(Affine2D().rotate_deg(turn).translate(x, y)), colour, colour)
        )

    def piece(self, x: float, y: float, piece: str, turn: float | None = None) -> None:
        """Digits alone, or after the piece as in "G1", are a label. `turn` overrides the owner's direction.

        A piece that has no kanji, such as one of the reader's own, gets letters.
        """
        if not (name := piece.rstrip("0123456789")):
            self.write(x, y, piece, 0.36, INK)
            return
        kind, promoted = KINDS.get(kind_of(name), Kind(name, "")), name.startswith("+")
        if name.upper() == name.lower() or (promoted and kind_of(name) in ROYAL):
            raise ValueError(f'A board may hold pieces such as "P", "+r" or "LION", not {shown(piece)}.')
        turn = (0 if name.isupper() else 180) if turn is None else turn
        cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
        self.shape(((x + a * cos - b * sin, y + a * sin + b * cos) for a, b in OUTLINE), PALE)
        colour = RED if promoted else "black"
        kanji = kind.promoted_kanji if promoted else kind.kanji
        if self.latin or not kanji:
            letters = "+" * promoted + _letters(name)
            self.write(x, y - 0.05 * cos, letters, (0.4, 0.31, 0.25)[min(len(letters), 3) - 1], colour)
        else:
            self.write(x + 0.05 * sin, y - 0.05 * cos, kanji, 0.55, colour, turn)
        if name != piece:
            self.write(x + 0.35, y + 0.33, piece[len(name) :], 0.3, BLUE)

    def draw(self, axes: Any, left: float, right: float, bottom: float, top: float) -> None:
        from matplotlib.collections import PathCollection

        if self.shapes:
            paths, fills, edges = zip(*self.shapes)
            widths = [0.15 if fill == edge else 0.7 for fill, edge in zip(fills, edges)]
            axes.add_collection(
                PathCollection(paths, facecolors=fills, edgecolors=edges, linewidths=widths, snap=False), False
            )
        axes.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
        axes.set_axis_off()


class _Board(NamedTuple):
    rows: list[list[str]]
    hands: str | None
    marks: Collection[str]
    caption: str


def _rows(board: str | Sequence[str], files: int | None) -> list[list[str]]:
    if isinstance(board, str):
        rows = [["" if word == "." else word for word in row.split()] for row in board.split("/")]
    else:
        board = sequence("A board", board, '("k", "", "K")')
        width = whole("files", len(board) if files is None else files, 1)
        rows = [list(board[start : start + width]) for start in range(0, len(board), width)]
    widths = {len(row) for row in rows}
    if len(widths) != 1 or 0 in widths or max(*widths, len(rows)) > LARGEST_SIDE:
        raise ValueError(f"A board must be a rectangle of side 1 to {LARGEST_SIDE}, not {shown(board)}.")
    return rows


def _draw_hands(canvas: _Canvas, hands: str, files: int) -> None:
    from ..further.board.sfen import HAND_ORDER

    held = Counter(hands)
    for side, x, owns in (("Black", files + 0.55, str.isupper), ("White", -1.7, str.islower)):
        letters = [letter for letter in HAND_ORDER if held[letter] and owns(letter)]
        canvas.write(x, 0.75, side, 0.27, "#666666")
        for row, letter in enumerate(letters):
            canvas.piece(x, -row, letter)
            if held[letter] > 1:
                canvas.write(x + 0.65, -row - 0.2, str(held[letter]), 0.3)
        if not letters:
            canvas.write(x, 0, "–", 0.3, "#666666")


def _draw_board(axes: Any, board: _Board, latin: bool, names: bool) -> None:
    from ..further.board.geometry import rank_name, square_name

    canvas, ranks, files = _Canvas(latin), len(board.rows), len(board.rows[0])
    side, top, bottom = 0.55 + 0.45 * names, 0.55 + 0.45 * names, 0.45 - ranks
    if board.hands is not None:
        side, top, bottom = 2.5, 1.1, 0.35 - max(ranks, len(set(board.hands.upper())))
        canvas.box(
            (files - 1) / 2, (top + bottom) / 2, "#F3F3F3", (files - 1) / 2 + side, (top - bottom) / 2, "none"
        )
        _draw_hands(canvas, board.hands, files)
    for row, pieces in enumerate(board.rows):
        for column, piece in enumerate(pieces):
            canvas.box(column, -row, MARK if square_name(row * files + column, files) in board.marks else WOOD)
            if piece:
                canvas.piece(column, -row, piece)
    if names:
        for column in range(files):
            canvas.write(column, 0.75, str(files - column), 0.27, "#666666")
        for row in range(ranks):
            canvas.write(files - 0.25, -row, rank_name(row), 0.27, "#666666")
    canvas.draw(axes, -side, files - 1 + side, bottom, top)
    axes.set_title(literal(board.caption), fontsize=9)


@on_white
def _draw_boards(items: list[_Board], title: str, alt: str, per_row: int, latin: bool, names: bool) -> Picture:
    per_row = min(whole("per_row", per_row, 1), len(items))
    lines = math.ceil(len(items) / per_row)
    wide = max(len(b.rows[0]) + (4 if b.hands is not None else 0.3 + names) for b in items)
    tall = max(max(len(b.rows), len(set((b.hands or "").upper()))) + 0.7 for b in items)
    scale = min(0.48, 9 / per_row / wide, 8 / lines / tall)
    caption = 0.2 * max(len(b.caption.splitlines()) for b in items)
    width = max(per_row * max(wide * scale + 0.15, 1.1), 6.8 if title else 3)
    picture = Picture(title, alt, width, lines * (tall * scale + caption + 0.1))
    for i, board in enumerate(items):
        _draw_board(picture.figure.add_subplot(lines, per_row, i + 1), board, latin, names)
    return picture


def boards(
    layouts: "Sequence[str | Sequence[str] | Position]",
    *,
    title: str,
    captions: Sequence[object] = (),
    marks: Sequence[Collection[str]] = (),
    hands: Sequence[str] = (),
    files: int | None = None,
    per_row: int = 6,
    latin: bool = False,
    names: bool = False,
) -> Picture:
    """Several boards. A layout is a Position, text such as "k . / . +P", or squares in rows of `files`.

    `captions`, `marks` (square names) and `hands` hold one item a board. `names` labels the files and ranks.
    """
    from ..further.board.position import Position

    if isinstance(layouts, str | Position) or not layouts:
        raise ValueError(f'layouts must list one or more boards, such as ["k . / . K"], not {shown(layouts)}.')
    items = []
    for i, layout in enumerate(layouts):
        if isinstance(layout, Position):
            rows, held = _rows(layout.board, layout.variant.files), layout.hands or None
        else:
            rows, held = _rows(layout, files), None
        caption = str(captions[i]) if i < len(captions) else ""
        items.append(
            _Board(rows, hands[i] if i < len(hands) else held, marks[i] if i < len(marks) else (), caption)
        )
    if any(item.hands is not None for item in items):
        items = [item._replace(hands=item.hands or "") for item in items]
    words = (
        " / ".join(" ".join(p or "." for p in row) for row in b.rows) + f" {b.caption}".rstrip() for b in items
    )
    return _draw_boards(items, title, f"Boards, row by row: {'; '.join(words)}.", per_row, latin, names)


def position(
    position: "Position | str", *, title: str = "", marks: Collection[str] | None = None, latin: bool = False
) -> Picture:
    """A position, or shogi's SFEN, with both hands. Unless `marks` names others, faulty squares are marked."""
    from ..further.board.position import SIDES, Position

    if isinstance(position, str):
        position = Position.from_sfen(position)
    if not isinstance(position, Position):
        raise TypeError(f'position must be a Position, or SFEN text such as "startpos", not {shown(position)}.')
    if marks is None:
        marks = {square for fault in position.faults() for square in fault.squares}
    rows, caption = _rows(position.board, position.variant.files), f"{SIDES[position.turn]} to move"
    marked = f", marked on {', '.join(sorted(marks))}" if marks else ""
    alt = f"The position {position.sfen()}{marked}."
    return _draw_boards([_Board(rows, position.hands, marks, caption)], title, alt, 1, latin, True)


@on_white
def golds(faces: Sequence[int], *, title: str, latin: bool = False) -> Picture:
    """The ways a gold can land, with their values. Faces past the usual five get a plain square."""
    poses = ["face down", "face up", "on its side", "upright", "on its tip"]
    names = [poses[i] if i < len(poses) else f"face {i + 1}" for i in range(len(faces))]
    alt = "; ".join(f"{name}: {value}" for name, value in zip(names, faces)) + "."
    picture, canvas = Picture(title, alt, 7, 1.7), _Canvas(latin)
    for i, (name, value) in enumerate(zip(names, faces)):
        x = 1.5 * i
        if i == 0:
            canvas.shape(((x + a, b) for a, b in OUTLINE), PALE)
        elif i < len(poses):
            canvas.piece(x, -0.04 * (i == 2), "G", (0, 96, 0, 180)[i - 1])
        else:
            canvas.box(x, 0, PALE, 0.35, 0.35)
        if 2 <= i < len(poses):
            canvas.box(x, -0.47, WOOD, 0.6, 0.035)  # It stands, so it is seen from the side, on the board.
        canvas.write(x, -0.72, name, 0.17, "#444444")
        canvas.write(x, 0.7, str(value), 0.28, BLUE)
    canvas.draw(picture.figure.subplots(), -0.8, 1.5 * len(faces) - 0.7, -0.9, 0.95)
    return picture


@on_white
def track(side: int, *, title: str, shares: Mapping[int, Any] | None = None) -> Picture:
    """The edge of the board, with its squares numbered from the start, or shaded by their share of 1.

    Where the squares are too small to write in, the corners are numbered outside, and a scale gives the shares.
    """
    from matplotlib import colormaps
    from matplotlib.cm import ScalarMappable
    from matplotlib.colors import Normalize

    period = whole("side", side, 2, LARGEST_SIDE) - 1
    roomy = side <= (20 if shares is None else 13)
    what = "numbered from the start, corners marked" if shares is None else "shaded by their share in percent"
    picture, canvas = Picture(title, f"The {4 * period} edge squares of the board, {what}.", 5.6, 4), _Canvas()
    percent = {step: 100 * float(share) for step, share in (shares or {}).items()}
    top = max(percent.values(), default=0) or 100
    blues, darkest = colormaps["Blues"], 1.25 * top
    letter = 0.33 if roomy else side / 27  # the size of the writing outside the board, in squares
    canvas.box(period / 2, -period / 2, WOOD, side / 2, side / 2)
    for step in range(4 * period):
        edge, along = divmod(step, period)
        x, y = ((period, -along), (period - along, -period), (0, along - period), (along, 0))[edge]
        share = percent.get(step, 0)
        fill: Any = (PALE if along else ORANGE) if shares is None else blues(share / darkest)
        canvas.box(x, y, fill, edge=INK if side <= 40 else fill)  # Outlines would hide smaller squares.
        if roomy:
            decimals = 1 if share % 1 else 0  # A rounded share must not look whole.
            label = str(step) if shares is None else f"{share:.{decimals}f}"
            canvas.write(x, y, label, 0.33, "white" if share > 0.7 * top else "black")
        elif along == 0:
            canvas.write(x, y + (0.5 + letter) * (-1 if y else 1), str(step), letter)
    canvas.write(period + 0.5 + 2.2 * letter, 0, "start", letter)
    axes = picture.figure.subplots()
    beside, above = 0.5 + 4.2 * letter, 0.6 if roomy else 0.5 + 2 * letter
    canvas.draw(axes, -beside, period + beside, -period - above, above)
    if shares is not None and not roomy:
        scale = ScalarMappable(Normalize(0, darkest), blues)
        picture.figure.colorbar(scale, ax=axes, label="share, %", shrink=0.8)
    return picture
