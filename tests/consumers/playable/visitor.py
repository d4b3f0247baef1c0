"""Someone at the playable page, who knows only what it shows and what it tells a screen reader."""

import re

from pvpp_addon.present.playable.puzzles import spots_for
from pvpp_addon.puzzle.grid.spots import free_pieces

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
DESK = {"viewport": {"width": 900, "height": 600}}
SIDES = ("south", "east", "north", "west")

# Taps without the round trips, for hundreds of placements. The tests of touch use real ones.
_SET_OUT = """moves => {
    const named = name => document.querySelector(`[name=${name}]`);
    const middle = elements => {
        const boxes = elements.map(element => element.getBoundingClientRect());
        const mean = of => boxes.reduce((sum, box) => sum + of(box), 0) / boxes.length;
        return {clientX: mean(b => b.x + b.width / 2), clientY: mean(b => b.y + b.height / 2)};
    };
    const tap = (...elements) => {
        const at = {bubbles: true, isPrimary: true, ...middle(elements)};
        for (const type of ["pointerdown", "pointerup"])
            elements[0].dispatchEvent(new PointerEvent(type, at));
    };
    named("startOver").click();
    moves.forEach(([cells, turns], piece) => {
        tap(document.querySelectorAll(".tray button")[piece]);
        for (let turn = 0; turn < turns; turn++) named("turn").click();
        tap(...cells.map(named));
        dispatchEvent(new KeyboardEvent("keydown", {key: "Escape"}));
    });
}"""
# The browser makes a click of a tap a moment later, unless the button is disabled or gone.
_EXPECT_CLICK = """() => {
    window.clicked = new Promise(go => addEventListener("click", go, {once: true, capture: true}));
}"""
_AWAIT_CLICK = """async () => {
    await Promise.race([window.clicked, new Promise(go => setTimeout(go, 2000))]);
}"""
_READ = """async () => {
    while (!document.querySelector(".table:not(.drawing)"))
        await new Promise(go => setTimeout(go, 5));
    const all = selector => [...document.querySelectorAll(selector)];
    return {
        kind: all(".caption")[0].dataset.kind,
        caption: all(".caption")[0].textContent,
        button: all("[name=hint]")[0].title,
        rays: all(".board .ray").length,
        places: all(".board .place").length,
        tray: all(".tray button").map(button => button.ariaLabel),
        showing: Object.fromEntries(all(".keyholes button").map(it => [it.name, it.value])),
    };
}"""


class Visitor:
    def __init__(self, page):
        self.page, self.faults, self.requests = page, [], []
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", self._heard)
        page.on("request", lambda request: self.requests.append(request.url))

    def _heard(self, message):
        if message.type == "error" or "INVALID" in message.text:
            self.faults.append(message.text)

    def look(self):
        """What the page says, once it has drawn."""
        return self.page.evaluate(_READ)

    def open(self, number):
        self.page.locator("[name=list]").dispatch_event("click")
        self.page.locator("dialog li button").nth(number).dispatch_event("click")
        return self.look()

    def press(self, name):
        self.page.locator(f"[name={name}]").dispatch_event("click")
        return self.look()

    def hint(self):
        """Each page of a hint, up to its move, which is not made."""
        pages = [self.press("hint")]
        while pages[-1]["button"] != "Make the Move":
            pages.append(self.press("hint"))
        return pages

    def set_out(self, spots):
        """Start over, and try to put each free piece on its spot."""
        self.page.evaluate(_SET_OUT, [([c.name for c in s.cells], s.turns) for s in spots])
        return self.look()

    def middle(self, *selectors):
        boxes = [self.page.locator(each).first.bounding_box() for each in selectors]
        x = sum(box["x"] + box["width"] / 2 for box in boxes) / len(boxes)
        return x, sum(box["y"] + box["height"] / 2 for box in boxes) / len(boxes)

    def tap(self, *selectors):
        self.page.evaluate(_EXPECT_CLICK)
        self.page.touchscreen.tap(*self.middle(*selectors))
        self.page.evaluate(_AWAIT_CLICK)
        return self.look()

    def swipe(self, start, end):
        touch = self.page.context.new_cdp_session(self.page)
        (x, y), (far_x, far_y) = self.middle(start), self.middle(end)
        for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            point = {"x": x + (far_x - x) * share, "y": y + (far_y - y) * share}
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        # A finger that lifts at speed is a fling, and Chromium takes the next tap as its end.
        self.page.wait_for_timeout(300)
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return self.look()

    def type(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self.look()


def spots_told(layout, puzzle, tray):
    """The spot of each free piece, or None, from the tray's labels. `layout` is unsolved."""

    def told(piece, label):
        place = label.rpartition(": ")[2]
        cells = set(re.findall(r"\b[a-f][1-6]\b", place))
        turns = next((n for n, side in enumerate(SIDES) if side in place), 0)
        spots = (spot for spot in spots_for(layout, piece) if spot.turns == turns)
        return next((spot for spot in spots if {cell.name for cell in spot.cells} == cells), None)

    return [told(*pair) for pair in zip(free_pieces(layout, puzzle), tray, strict=True)]
