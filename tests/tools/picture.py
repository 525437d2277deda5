"""Pictures of the real screen. Needs the DejaVu Sans Mono font.

python -m tests.tools.picture            writes the README's picture
python -m tests.tools.picture FOLDER     writes every screen, on dark and on light
"""

import sys
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from protocol.wire import messages
from tests.client.ui.viewer import Viewer

THEMES = {"dark": ("#e4e4e4", "#16181d"), "light": ("#1f2328", "#ffffff")}
CELL_WIDTH, CELL_HEIGHT, FONT_SIZE, MARGIN = 12, 23, 20, 14


def colours(cell, theme):
    ink, paper = THEMES[theme]
    front = ink if cell.fg == "default" else f"#{cell.fg}"
    back = paper if cell.bg == "default" else f"#{cell.bg}"
    return (back, front) if cell.reverse else (front, back)


def picture(screen, theme):
    _, paper = THEMES[theme]
    fonts = [ImageFont.truetype(f"DejaVuSansMono{kind}.ttf", FONT_SIZE) for kind in ("", "-Bold")]
    size = screen.columns * CELL_WIDTH + 2 * MARGIN, screen.lines * CELL_HEIGHT + 2 * MARGIN
    image = Image.new("RGB", size, paper)
    canvas = ImageDraw.Draw(image)
    letters = []
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            front, back = colours(cell, theme)
            x, y = MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
            canvas.rectangle((x, y, x + CELL_WIDTH - 1, y + CELL_HEIGHT - 1), back)
            letters.append(((x, y), cell.data, front, fonts[cell.bold]))
    for letter in letters:
        canvas.text(*letter)
    return image


def readme_picture():
    """Ann's last turn, in the fourth hand or later of a seeded game of four."""
    viewer = Viewer.hosting(seats=4, seed=3)

    def last_turn():
        ledger = viewer.session.ledger
        return viewer.my_turn() and ledger.story.number > 3 and ledger.hand.knocker is not None

    viewer.play_until(last_turn)
    knocker = viewer.world.clients[viewer.session.ledger.hand.knocker]
    knocker.ask(messages.Say("good luck with that"))
    return picture(viewer.pyte(), "dark")


def every_screen(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for seats in (2, 6, 30):
        viewer = Viewer.hosting(seats)
        for stage in ("lobby", "turn", "discard", "showdown", "end"):
            viewer.go_to(stage)
            for width, height in ((40, 12), (80, 24), (160, 50)):
                for theme in THEMES:
                    image = picture(viewer.pyte(width, height), theme)
                    image.save(folder / f"{seats}-{stage}-{width}-{theme}.png")


if __name__ == "__main__":
    if sys.argv[1:]:
        every_screen(Path(sys.argv[1]))
    else:
        readme_picture().save(Path(__file__).parents[2] / "docs" / "table.png", optimize=True)
