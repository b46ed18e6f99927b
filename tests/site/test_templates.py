from pathlib import Path

TEMPLATES = sorted((Path(__file__).parents[2] / "templates").rglob("*.html"))
LONGEST_LINE = 160


def test_no_line_of_a_template_is_too_long_to_read():
    """djade formats tags, but does not wrap lines."""
    assert TEMPLATES
    too_long = [
        f"{path}:{number}"
        for path in TEMPLATES
        for number, line in enumerate(path.read_text().splitlines(), 1)
        if len(line) > LONGEST_LINE
    ]
    assert too_long == []
