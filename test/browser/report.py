"""Drive four reports in headless Chromium, and print TAP.  test/shell/report.sh makes them."""

import csv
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


def count_overlaps(page, selector):
    boxes = page.eval_on_selector_all(selector, "all => all.map(text => text.getBoundingClientRect().toJSON())")
    return sum(
        a["left"] < b["right"] and b["left"] < a["right"] and abs(a["top"] - b["top"]) < 12
        for a, b in itertools.combinations(boxes, 2)
    )


def check_awkward(page):
    label = '</script><img src=x onerror=alert(1)> "é" \\'
    ok(label in texts(page, "#list .name"), "a label shows as text")
    page.keyboard.press("/")
    page.keyboard.type("GAMBIT")
    ok(texts(page, "#list .name") == [label] == texts(page, "#name"), "search by keyboard finds and opens a topic")
    passages = texts(page, "blockquote p")
    ok(
        any('ROOK</script x y>, "pawn" & <b x y>bishop 车票 🌷' in text for text in passages),
        "a document shows as text",
    )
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
    labels = texts(page, "#canvas text:not(.word)")
    ok(len(labels) > 40 and not count_overlaps(page, "#canvas text"), "the map's labels do not overlap")
    ok(len(labels) == len(set(labels)), "and none is drawn twice")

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


def check_table(page):
    ok(page.title() == "</title><b>Desk" and page.locator("b, i").count() == 0, "the title, ids and classes are text")
    sizes, *_, classes = texts(page, "#glance article")
    ok("Gardens100" in sizes and "360 rows" in texts(page, "#summary")[0], "the first screen counts the rows")
    ok("<i>outGardens" in classes, "and how classes differ")
    ok("60 of them have no word" in texts(page, "#fit")[0], "and what fits no topic")
    link = page.locator("#documents a").first
    ok(
        link.get_attribute("href") == "https://example.com/?id=%22%3E%3Cb%3E%2F" + link.text_content()[6:],
        "an id links",
    )

    ok(sorted(texts(page, "#places span")) == ["=Chess()", "Gardens", "Trains"], "the map of rows names its topics")
    page.select_option("#class", label="+in")
    ok("Gardens" not in texts(page, "#places span"), "a class filters it")
    page.select_option("#from", index=page.locator("#from option").count() - 2)
    ok(texts(page, "#places span") == ["=Chess()"], "and so does time")
    page.reload()
    page.fill("#search", "gambit rook")
    ok(0 < int(texts(page, "#legend")[0].split()[0]) < 100, "and a search")
    page.focus("#dots")
    page.keyboard.press("n")
    ok("gambit" in texts(page, "#hover p")[0], "a key shows a row")
    box = page.locator("#places span").first.bounding_box()
    page.keyboard.press("Escape")
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    ok(page.is_visible("#hover"), "and so does the pointer")

    with page.expect_download() as download:
        page.click("#csv")
    rows = list(csv.reader(Path(download.value.path()).read_text(encoding="utf-8-sig").splitlines()))
    ok(
        {row[1]: row[2] for row in rows[1:]} == {"'=Chess()": "100", "Trains": "100", "Gardens": "100"},
        "the CSV is safe",
    )

    page.set_viewport_size({"width": 360, "height": 700})
    page.reload()
    ok(page.evaluate("document.documentElement.scrollWidth") <= 360, "it fits a phone")
    page.emulate_media(media="print")
    page.wait_for_selector("#printed article")
    ok(page.locator("#printed article:visible").count() == 3, "and prints every topic")


def check_changes(page):
    page.emulate_media(media="screen")
    page.set_viewport_size({"width": 1366, "height": 768})
    page.reload()
    said = dict(zip(texts(page, "#answer h2"), texts(page, "#answer .said"), strict=True))
    ok(
        list(said) == ["Largest", "Spike", "Rising", "Falling", "New", "Volume"],
        f"the page opens with an answer: {list(said)}",
    )
    ok(" 0 is the largest topic, with 2,478 rows" in said["Largest"], "what is largest")
    ok(" 1 spiked on 31 Jan 2025: 120 rows, where" in said["Spike"], "what spiked, and when")
    ok(said["Spike"].endswith("gain is in <i>app.") and not page.locator("i").count(), "and in which class")
    ok(" 2 has been rising since" in said["Rising"], "what is rising now")
    ok(" 3 was new from 10 Feb 2025 to 11 Feb 2025" in said["New"], "what is new")
    ok("on 31 Jan 2025" in said["Volume"] and page.locator("#answer .wide rect").count() == 42, "and the volume")
    quotes = texts(page, "#answer blockquote")
    ok(len(quotes) == 5 and all(quote.startswith("Q&A ") for quote in quotes), "each has a quote, as it reads")
    box = page.locator("#answer").bounding_box()
    ok(box["y"] + box["height"] <= 768, "all on the first screen")
    cut = "all => all.filter(name => name.scrollWidth > name.clientWidth + 1 && name.clientWidth).length"
    ok(
        not page.eval_on_selector_all(".name, .tag", cut) and "\u2026" not in "".join(texts(page, "#places span")),
        "no name is cut off",
    )
    page.locator("#answer a[data-topic]").nth(1).press("Enter")
    ok(texts(page, "#name")[0].endswith("1") and "spike" in texts(page, "#breakdown")[0], "a name opens its topic")


with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    problems, requests = [], []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error.message))
    page.on("request", lambda request: requests.append(request.url))
    pages = [Path(path).as_uri() for path in sys.argv[1:]]
    for url, check in zip(pages, (check_awkward, check_many, check_table, check_changes), strict=True):
        page.goto(url)
        check(page)
    ok(not problems, f"nothing on the console {problems}")
    ok(set(requests) == set(pages), "no request but for the pages")
print(f"1..{next(numbers) - 1}")
