"""A page as a tree of elements. Only the tree makes markup, so that users' text stays text."""

from base64 import b64encode
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TypeAlias
from xml.etree.ElementTree import Element, tostring

from ...model import Layout, Message, Work, finish
from ...model.text.language import ENGLISH, catalogue
from ..own_shapes import credit_lines
from .pictures import Picture

Content: TypeAlias = "Element | Message | str | Iterable[Content] | None"

_STYLE = Path(__file__).with_name("style.css")
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
CREDIT = Message(
    "Made with an unofficial Blender add-on for Pas vu pas pris, a board game by Phil Vizcarro and "
    "Amine Rahmani, illustrated by Sylvain Aublin and published by Letheia."
)


class Page:
    """An HTML page in the making: fill it, render its `pictures`, then ask for its `text`."""

    def __init__(self, title: Message | str, language: str) -> None:
        self.language = language if catalogue(language) else ENGLISH
        self._title = title
        self._main = Element("main")
        self._credits: Element | None = None
        self._slots: list[tuple[Element, Picture]] = []
        self._unfinished: list[Work[None]] = []

    def add(self, *content: Content) -> None:
        self._append(self._main, content)

    def credit(self, layouts: Iterable[Layout]) -> None:
        """Ends the page with the credits of these layouts' own shapes."""
        if lines := credit_lines(layouts):
            items = (self.tag("li", line, dir="auto") for line in lines)
            self._credits = self.tag("ul.credits", items)

    def tag(self, name: str, /, *content: Content, **attributes: object) -> Element:
        """`tag("p.lead", "Hello", data_id=3)` is `<p class="lead" data-id="3">Hello</p>`."""
        name, *classes = name.split(".")
        element = Element(name, {"class": " ".join(classes)} if classes else {})
        for key, value in attributes.items():
            element.set(key.replace("_", "-"), self._translated(value))
        self._append(element, content)
        return element

    def showing(self, picture: Picture, element: Element) -> Element:
        """Returns `element`, an `img` or an SVG `image`, which `text` fills with the picture."""
        self._slots.append((element, picture))
        return element

    def later(self, work: Work[None]) -> None:
        """Put off slow work that fills in a part of the page, so that it can be done in slices."""
        self._unfinished.append(work)

    def filling_in(self) -> Work[None]:
        while self._unfinished:
            yield from self._unfinished.pop()

    @property
    def pictures(self) -> tuple[Picture, ...]:
        return tuple(dict.fromkeys(picture for _, picture in self._slots))

    def text(self, contents: Mapping[Picture, bytes]) -> str:
        finish(self.filling_in())
        for element, picture in self._slots:
            kind, content = picture.file_format.lower(), b64encode(contents[picture]).decode()
            attribute = "src" if element.tag == "img" else "href"
            element.set(attribute, f"data:image/{kind};base64,{content}")
        return self.html(_POLICY, _STYLE.read_text(encoding="UTF-8"))

    def html(self, policy: str, style: str, *in_head: Element) -> str:
        """The page as it stands, under a Content-Security-Policy and a style sheet."""
        tag = self.tag
        head = tag(
            "head",
            tag("meta", charset="utf-8"),
            tag("meta", http_equiv="Content-Security-Policy", content=policy),
            tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
            tag("title", self._title),
            tag("style", style),
            in_head,
        )
        body = tag("body", self._main, tag("footer", self._credits, CREDIT))
        root = tag("html", head, body, lang=self.language.replace("_", "-"))
        return f"<!DOCTYPE html>\n{tostring(root, 'unicode', 'html')}\n"

    def _append(self, parent: Element, content: Content) -> None:
        if isinstance(content, Element):
            parent.append(content)
        elif isinstance(content, Message | str) and len(parent):
            parent[-1].tail = (parent[-1].tail or "") + self._translated(content)
        elif isinstance(content, Message | str):
            parent.text = (parent.text or "") + self._translated(content)
        else:
            for item in content or ():
                self._append(parent, item)

    def _translated(self, value: object) -> str:
        return value.text(self.language) if isinstance(value, Message) else str(value)
