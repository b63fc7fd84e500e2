"""Link each page's first use of a term to the glossary, and each entry to its lesson."""

import itertools
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from docutils import nodes
from myst_parser.mdit_to_docutils.base import default_slugify
from sphinx.addnodes import pending_xref

_ENTRY = re.compile(r"^(?P<terms>(?:[^\s`].*\n)+)(?: +.*\n)+", re.M)
_LINK = re.compile(r"\]\((?P<page>\w+)\.md(?:#(?P<slug>[^)]+))?\)")
_OPENING = "```{glossary}\n"


def terms(glossary: Path) -> list[str]:
    """Return the unindented lines of the page's ``glossary`` directive."""
    _, _, entries = glossary.read_text(encoding="utf-8").partition(_OPENING)
    return re.findall(r"^[^\s`].*", entries, re.M)


def _explaining_section(names: list[str], page: Path) -> str | None:
    """Return the slug of the section that sets a term in italics, or else names or uses it."""
    prose = re.sub(r"^```.*?^```$", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)
    _, *parts = re.split(r"^##? (.+)$", prose, flags=re.M)
    sections = list(zip(parts[::2], parts[1::2], strict=True))
    term = "|".join(re.escape(name).replace(r"\ ", r"\s+") for name in names)
    word = rf"(?<!\w)(?:{term})s?(?!\w)"
    defined = rf"(?<!\*)\*(?=\w)[^*.]{{0,20}}{word}[^*.]{{0,20}}(?<=\S)\*(?!\*)|\*{word}\*"
    found = [
        *(title for title, text in sections if re.search(defined, text, re.I)),
        *(title for title, _ in sections[1:] + sections[:1] if re.search(word, title, re.I)),
        *(title for title, text in sections[1:] if re.search(word, text, re.I)),
    ]
    return default_slugify(found[0]) if found else None


def link_sections(text: str, folder: Path) -> str:
    """Point each entry's links at the section that explains it, unless they name one already."""

    def with_sections(entry: re.Match[str]) -> str:
        def target(link: re.Match[str]) -> str:
            page = folder / f"{link['page']}.md"
            if not page.exists():  # as in a preview. The whole build reports a broken link.
                return link[0]
            slug = link["slug"] or _explaining_section(entry["terms"].splitlines(), page)
            return f"]({page.name}#{slug})" if slug else link[0]

        return _LINK.sub(target, entry[0])

    head, opening, entries = text.partition(_OPENING)
    return head + opening + _ENTRY.sub(with_sections, entries)


def lessons(
    glossary: Path, doctree: nodes.document, docname: str
) -> Iterator[tuple[str, nodes.section]]:
    """Yield each term whose entry leads first to this page, with the section that explains it."""
    sections = {section.get("slug"): section for section in doctree.findall(nodes.section)}
    page = glossary.with_stem(Path(docname).name)
    for entry in _ENTRY.finditer(glossary.read_text(encoding="utf-8").partition(_OPENING)[2]):
        names, link = entry["terms"].splitlines(), _LINK.search(entry[0])
        if link and link["page"] == page.stem:
            slug = link["slug"] or _explaining_section(names, page)
            section = sections[slug] if slug and slug in sections else next(iter(sections.values()))
            yield from ((name, section) for name in names)


def link_first_uses(doctree: nodes.document, names: Iterable[str], docname: str) -> None:
    """Link terms in running prose. An abbreviation must match in case, and plurals count."""
    names = sorted(names, key=len, reverse=True)  # "heating degree day" before "degree day"
    words = (re.escape(name).replace(r"\ ", r"\s+") for name in names)
    either = "|".join(f"({w})" if w.isupper() else f"((?i:{w}))" for w in words)
    pattern, linked = re.compile(rf"(?<![\w-])(?:{either})s?(?![\w-])"), set()

    def with_links(text: str) -> Iterable[nodes.Node]:
        done = 0
        for use in pattern.finditer(text):
            if (name := names[(use.lastindex or 1) - 1]) not in linked:
                linked.add(name)
                target = {"refdomain": "std", "reftype": "term", "reftarget": name}
                label = nodes.inline("", use[0], classes=["std-term"])
                yield nodes.Text(text[done : use.start()])
                yield pending_xref("", label, refdoc=docname, refwarn=True, **target)
                done = use.end()
        yield nodes.Text(text[done:])

    def visit(parent: nodes.Element) -> None:
        children: list[nodes.Node] = []
        # A line break splits a text node, and may fall inside a term.
        for is_text, run in itertools.groupby(parent.children, lambda n: isinstance(n, nodes.Text)):
            if is_text:
                children += with_links("".join(node.astext() for node in run))
                continue
            for child in run:
                if isinstance(child, nodes.emphasis):
                    visit(child)
                children.append(child)
        parent[:] = children

    for paragraph in list(doctree.findall(nodes.paragraph)):
        if "quiz" not in paragraph.parent["classes"]:  # a link would give the answer away
            visit(paragraph)
