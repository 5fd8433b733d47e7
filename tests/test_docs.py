"""The manual's links lead somewhere, and its examples do what it says."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from tableside.cli.main import main
from tableside.settings.file import load_settings
from tests.support import ROOT

MANUAL = sorted((ROOT / "docs").rglob("*.md"))
READMES = [ROOT / folder / "README.md" for folder in (".", "firmware", "models/tableside/models")]
PAGES = {page: MarkdownIt("js-default").parse(page.read_text()) for page in MANUAL + READMES}


def name_of(page):
    return str(page.relative_to(ROOT))


def links_in(page):
    """The page's links and pictures within the project, as (file, heading)."""
    for block in PAGES[page]:
        for token in block.children or ():
            target = token.attrGet("href") or token.attrGet("src")
            if target and "://" not in target:
                file, _, heading = target.partition("#")
                yield (page.parent / file).resolve() if file else page, heading


def headings_in(page):
    tokens = PAGES[page]
    titles = [tokens[i + 1].content for i, t in enumerate(tokens) if t.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def examples(language):
    return [
        pytest.param(token.content, id=f"{name_of(page)}:{token.map[0] + 1}")
        for page, tokens in PAGES.items()
        for token in tokens
        if token.type == "fence" and token.info == language
    ]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_to_a_file_and_its_heading(page):
    broken = [
        f"{file}#{heading}"
        for file, heading in links_in(page)
        if not file.exists() or (heading and heading not in headings_in(file))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    assert set(MANUAL) - {file for file, _ in links_in(ROOT / "README.md")} == set()


def test_every_picture_is_shown():
    shown = {file for page in PAGES for file, _ in links_in(page)}
    pictures = [path for path in (ROOT / "docs" / "pictures").iterdir() if path.suffix != ".py"]
    assert [path.name for path in pictures if path.is_file() and path not in shown] == []


@pytest.mark.parametrize("example", examples("console"))
def test_commands_print_what_the_manual_shows(example):
    for step in re.split(r"^\$ ", example, flags=re.M)[1:]:
        command, _, printed = step.replace("\\\n", "").partition("\n")
        program, *arguments = shlex.split(command)
        assert program == "tableside"
        assert CliRunner().invoke(main, arguments).output.strip() == printed.strip()


@pytest.mark.parametrize("example", examples("toml"))
def test_settings_in_the_manual_are_accepted(example, tmp_path):
    (file := tmp_path / "table.toml").write_text(example)
    assert load_settings(file).variants


def test_the_architecture_names_code_that_exists():
    """It writes each function or class as `folder/file.py: name`."""
    text = (ROOT / "docs" / "architecture.md").read_text()
    places = re.findall(r"`([\w/]+\.py)(?::\s+([\w.]+))?`", text)
    assert len(places) > 20
    folders = [ROOT / "table" / "tableside", ROOT / "vision" / "tableside", ROOT]
    missing = []
    for file, name in places:
        found = [folder / file for folder in folders if Path(folder / file).exists()]
        source = found[0].read_text() if found else ""
        if not source or not all(re.search(rf"\b{part}\b", source) for part in name.split(".")):
            missing.append((file, name))
    assert missing == []
