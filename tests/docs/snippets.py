"""Finding and running the snippets in the docs."""

import re
from pathlib import Path

import pygame

import pygame_outline

ROOT = Path(__file__).parents[2]


PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def snippet_with(text):
    (snippet,) = (each for page in PAGES for each in blocks(page, "python") if text in each)
    return snippet


def follow(text, **names):
    """Run the snippet that has `text` in it. The result is its globals."""
    names = vars(pygame_outline) | {"pygame": pygame} | names
    exec(snippet_with(text), names)
    return names


def filled(size, color):
    surface = pygame.Surface(size)
    surface.fill(color)
    return surface
