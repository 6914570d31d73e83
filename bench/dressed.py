"""Dress labelled corpora as mail threads and as chat, and print the purity that each edition of the tokeniser keeps."""

import argparse
import random
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from statistics import mean
from textwrap import fill, indent

from corpus import Corpus, read_corpus
from database import Database
from report import Table
from scores import purity_and_nmi

# The people are made up.
FIRST_NAMES = [
    "Marisol",
    "Tobiah",
    "Anneke",
    "Ravi",
    "Ingrid",
    "Kwame",
    "Yuki",
    "Dmitri",
    "Leila",
    "Oskar",
    "Chiara",
    "Mateo",
    "Noor",
    "Femi",
    "Signe",
    "Jun",
]
SURNAMES = [
    "Vance",
    "Brook",
    "Okafor",
    "Lindqvist",
    "Moreau",
    "Tanaka",
    "Haddad",
    "Novak",
    "Ferreira",
    "Kerr",
    "Iyer",
    "Dunn",
]

GREETINGS = ["Hi {},", "Hello {}", "Dear {},", "Hallo {},", "Bonjour {},", "Sveiki, {},", "{},"]
CLOSINGS = ["Thanks,\n{}", "Best regards\n\n{}", "Viele Grüße\n{}", "Su pagarba,\n{}", "-- \n{}\nField Sales, Acme Ltd"]
REPLY_LINES = [
    "On {when:%a, %b %d, %Y at %I:%M %p} {name} <{address}> wrote:",
    "Am {when:%d.%m.%Y um %H:%M} schrieb {name}:",
    "Le {when:%d/%m/%Y à %H:%M}, {name} a écrit :",
    "{when:%Y-%m-%d %H:%M} GMT+02:00 {name} <{address}>:",
]
HEADERS = [
    "-----Original Message-----\n"
    "From: {name}\nSent: {when:%A, %B %d, %Y %I:%M %p}\nTo: {other}\nSubject: RE: {subject}",
    "Von: {name} <{address}>\nGesendet: {when:%d.%m.%Y %H:%M}\nAn: {other}\nBetreff: AW: {subject}",
    "Nuo: {name} <{address}>\nIšsiųsta: {when:%Y-%m-%d %H:%M}\nKam: {other}\nDalykas: {subject}",
]
EMOJI = ["slightly_smiling_face", "thinking_face", "white_check_mark", "tada", "eyes", "pray", "sweat_smile", "+1"]
PLACEHOLDERS = ["<Media omitted>", "This message was deleted", "[removed]", "<@U02QK7FRT> has joined the channel"]

Dress = Callable[[list[str], random.Random], list[str]]


def person(rng: random.Random) -> str:
    return f"{rng.choice(FIRST_NAMES)} {rng.choice(SURNAMES)}"


def as_mail(bodies: list[str], rng: random.Random) -> list[str]:
    """Threads of about four rows, of any labels.  Each mail quotes the whole of the one before."""
    mails = [""] * len(bodies)
    earlier = writer = subject = ""
    for number in rng.sample(range(len(bodies)), len(bodies)):
        reader, writer = writer or person(rng), person(rng)
        greeting = rng.choice(GREETINGS).format(reader.split()[0])
        mail = f"{greeting}\n\n{bodies[number]}\n\n{rng.choice(CLOSINGS).format(writer)}"
        facts = {
            "when": datetime(2024, 1, 1) + timedelta(minutes=rng.randrange(500000)),
            "name": reader,
            "address": reader.lower().replace(" ", ".") + "@example.org",
            "other": writer,
            "subject": subject,
        }
        if not earlier or rng.random() < 0.25:
            subject = " ".join(bodies[number].split()[:5])
        elif rng.random() < 0.6:
            reply_line = fill(rng.choice(REPLY_LINES).format(**facts), 76)
            mail += f"\n\n{reply_line}\n{indent(earlier, '> ', lambda _: True)}"
        else:
            mail += f"\n\n{rng.choice(HEADERS).format(**facts)}\n\n{earlier}"
        mails[number] = earlier = mail
    return mails


def as_chat(bodies: list[str], rng: random.Random) -> list[str]:
    def dressed(body: str) -> str:
        name = person(rng)
        number = rng.randrange(40)
        mention = rng.choice(
            [f"<@U0{number}QKFRT>", "@" + name.lower().replace(" ", "_"), f"Hey {name.split()[0]},", ""]
        )
        channel = rng.choice([f"<#C0{number}BEZLR|general>", "", "", ""])
        emoji = "".join(f":{code}:" for code in rng.sample(EMOJI, rng.randrange(3)))
        return f"{mention} {body} {emoji} {channel}".strip()

    return [dressed(body) for body in bodies]


def dressed_corpus(corpus: Corpus, dress: Dress) -> Corpus:
    rng = random.Random(0)
    placeholders = rng.choices(PLACEHOLDERS, k=len(corpus.train) // 10) if dress is as_chat else []
    return replace(
        corpus,
        train=dress(corpus.train, rng) + placeholders,
        train_labels=corpus.train_labels + [""] * len(placeholders),
        test=dress(corpus.test, rng),
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run dressed", description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path, metavar="CSV", help="columns split, label and body")
    parser.add_argument("--topics", nargs="+", type=int, default=[100, 20])
    parser.add_argument("--seeds", type=int, default=3, help="runs to average")
    parser.add_argument("--dresses", nargs="+", choices=["plain", "mail", "chat"], default=["plain", "mail", "chat"])
    parser.add_argument("--tokenisers", nargs="+", type=int, default=[2, 3])
    arguments = parser.parse_args()

    table = Table()
    for path in arguments.corpora:
        plain = read_corpus(path, [])
        for name in arguments.dresses:
            corpus = plain if name == "plain" else dressed_corpus(plain, as_mail if name == "mail" else as_chat)
            database = Database(corpus)
            for topics in arguments.topics:
                purities = {}
                for edition in arguments.tokenisers:
                    runs = (database.run(topics, {"tokeniser": edition, "seed": n}) for n in range(arguments.seeds))
                    purities[f"tokeniser {edition}"] = mean(
                        purity_and_nmi(corpus.labels, run.theta.argmax(axis=1).tolist())[0] for run in runs
                    )
                table.add({"corpus": corpus.name, "dress": name, "topics": topics}, purities)


if __name__ == "__main__":
    main()
