"""Drive two reports in headless Chromium, and print TAP.  test/shell/report.sh makes them."""

import itertools
import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

numbers = itertools.count(1)


def ok(passed, description):
    print("ok" if passed else "not ok", next(numbers), "-", description)


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def check_awkward(page):
    label = '</script><img src=x onerror=alert(1)> "é" \\'
    ok(label in texts(page, "#list .name"), "a label shows as text")
    page.keyboard.press("/")
    page.keyboard.type("GAMBIT")
    ok(texts(page, "#list .name") == [label] == texts(page, "#name"), "search by keyboard finds and opens a topic")
    passages = texts(page, "blockquote p")
    ok(any('ROOK</script>, "pawn" & <b>bishop</b> 车票 🌷' in text for text in passages), "a document shows as text")
    ok(
        "pawn" in texts(page, "mark:not(.other)") and "fare" in texts(page, "mark.other"),
        "its words are marked by topic",
    )
    page.click("mark.other")
    ok(texts(page, "#name") == ["Trains"], "a click on one opens its topic")

    page.fill("#search", "@data@")
    ok("<i>'@DATA@\"</script>" in texts(page, "#words .name"), "a word shows as text")
    ok(page.locator("img, b, i").count() == 0, "none of them made an element")
    page.fill("#search", "zzyzx")
    ok(texts(page, "#found")[0].startswith("0 of 3"), "a search can find nothing")


def check_many(page):
    ok(
        page.locator("#list li").count() == page.locator("#canvas circle").count() == 200,
        "200 topics, listed and mapped",
    )
    boxes = page.eval_on_selector_all("#canvas text", "all => all.map(text => text.getBoundingClientRect().toJSON())")
    overlaps = [
        (a, b)
        for a, b in itertools.combinations(boxes, 2)
        if a["left"] < b["right"] and b["left"] < a["right"] and abs(a["top"] - b["top"]) < 12
    ]
    ok(len(boxes) > 40 and not overlaps, "the map's labels do not overlap")

    ok(texts(page, "#words .name") == texts(page, "#name")[0].split(), "a topic opens on the words of wete_topics")

    names = texts(page, "#list .name")
    page.focus("#list")
    page.keyboard.press("ArrowDown")
    second = texts(page, "#name")
    page.keyboard.press("End")
    ok(second + texts(page, "#name") == [names[1], names[-1]], "keys move through the list")

    before = texts(page, "#words .name")
    page.focus("#relevance")
    page.keyboard.press("Home")
    ok(texts(page, "#words .name") != before, "the slider ranks the words again")

    page.focus("#show-tree")
    page.keyboard.press("Enter")
    ok(page.locator("#canvas path").count() == 199, "the hierarchy opens")

    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    page.emulate_media(color_scheme="dark")
    page.reload()
    dark = page.evaluate(background)
    page.click("#theme")
    ok(dark != light == page.evaluate(background), "dark follows the system, and the button overrides it")


with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    problems, requests = [], []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error.message))
    page.on("request", lambda request: requests.append(request.url))
    pages = [Path(path).as_uri() for path in sys.argv[1:]]
    for url, check in zip(pages, (check_awkward, check_many), strict=True):
        page.goto(url)
        check(page)
    ok(not problems, f"nothing on the console {problems}")
    ok(set(requests) == set(pages), "no request but for the pages")
print(f"1..{next(numbers) - 1}")
