"""The page stays small enough to open at once over a poor network."""

from client.ui.web.server import STATIC_FOLDER


def test_the_pages_files_are_under_150_kb():
    # Text mode keeps a checkout with Windows' line endings from counting for more.
    texts = [path.read_text(encoding="utf-8") for path in STATIC_FOLDER.iterdir()]
    assert sum(len(text.encode()) for text in texts) < 150_000
