#!/usr/bin/env python3
"""Fills corpus/ from the repository's own trees and fixtures, and writes the dictionaries."""

import base64
import hashlib
import json
import re
import subprocess
import textwrap
from pathlib import Path

FUZZ = Path(__file__).resolve().parent
ROOT = FUZZ.parent
MAX_TEXT = 1500
WORDS = """behavior_tree! tree blackboard clock super ref pub const where else in as mut impl dyn fn
mod use crate self Self #[save] #[save(skip)] #[save(durable)] #[save(restart)]
#[claims(a)] #[cfg(a)] #[rustfmt::skip] #[path="a.rs"]
macro_rules! success failure on_conflict margin after hard now bb. r# 'a => -> :: ::< ..= 1.5s 2min
250ms 40us // /* */ /// //! /** é \r\n \t \f \ufeff \u2028""".split(" ")


def add(target, seed):
    folder = FUZZ / "corpus" / target
    folder.mkdir(parents=True, exist_ok=True)
    (folder / hashlib.sha1(seed).hexdigest()).write_bytes(seed)


def write_dictionary(name, words):
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in words)
    (FUZZ / f"corpus/{name}.dict").write_text("".join(f'"{word}"\n' for word in escaped))


def trees():
    names = subprocess.check_output(["git", "ls-files", "*.rs", "*.md"], cwd=ROOT, text=True)
    for name in names.splitlines():
        text = (ROOT / name).read_text()
        for _, block in re.findall(r"^( *)[\w:]*behavior_tree! \{(\n.*?\n)\1\}", text, re.M | re.S):
            yield textwrap.dedent(block)
    samples = (ROOT / "bt-compiler/tests/samples/mod.rs").read_text()
    for sample in re.findall(r'^    "(.*?)",$', samples, re.M | re.S):
        yield sample.replace('\\"', '"')
    yield (
        "mod a; mod c; use a::*; behavior_tree! { pub tree A() { subtree B(), subtree c::C() } }\f"
        "pub mod b; pub use self::b::{D as B};\nbehavior_tree! {}\f"
        "pub tree D() { subtree crate::A() }\fpub tree C() { #[claims(a)] slot s }"
    )


def blocks(recording):
    """Each without its hash."""
    start, state = 9, 0x811C9DC5
    at = start
    while at < len(recording):
        state = (state ^ recording[at]) * 0x01000193 % 2**32
        at += 1
        if recording[at : at + 4] == state.to_bytes(4, "little"):
            yield recording[start:at]
            start, at, state = at + 4, at + 4, 0x811C9DC5


for index, tree in enumerate(tree for tree in trees() if len(tree) <= MAX_TEXT):
    add("parse", tree.encode())
    add("format", tree.encode())
    if index % 10 == 0:
        add("format", f"{tree}\f{index // 10 % 10}/* a */".encode())

recordings = ROOT / "bt-cli/tests/fixtures/recordings"
recording = (recordings / "version-1.btr").read_bytes()
leaf = b"\x01\x00T\xff\x01\x00\x00\xff\xff\xff\xff\x00\xff\xff\x01\x01\x01\x00f\xff"
add("recording", recording)
add("recording", (recordings / "version-2.btr").read_bytes())
for settings in [0, 0, 0, 0], [99, 20, 40, 12], [255, 255, 63, 20]:
    add("recording", bytes(settings) + b"\xfe".join(blocks(recording)))
    add("recording", bytes(settings) + leaf + b"\xfe\x02\x00\x00\xff\xfe\x03\x00\x00\x01\x01\x00\x02")

saves = ROOT / "tests/saving/fixtures"
binary = (saves / "v1.postcard").read_bytes()
header = binary[:6]
for t, save in enumerate((saves / "v1.jsonl").read_bytes().splitlines()):
    add("restore", bytes([t, t]) + save)
for t, save in enumerate(binary.split(header)[1:]):
    add("restore", bytes([t, t]) + header + save)
for node in range(48):
    add("restore", bytes([0, 3, 1, 0, 0, 0, 99, 0, 2 * node] + [1] * 12))

for t, line in enumerate((ROOT / "tests/durable/fixtures/v2.jsonl").read_text().splitlines()):
    add("migrate", bytes([8 * t, t]) + base64.b64decode(json.loads(line)["durable"])[:-4])

tests = "".join(path.read_text() for path in (ROOT / "bt-cli/tests/import").glob("*.rs"))
for text in re.findall(r'"(<(?:[^"\\]|\\.)*>)"', tests, re.S):
    text = re.sub(r"\[(\w+)[^]]*\]", r"<\1/>", text.replace('\\"', '"'))
    if not text.startswith("<root"):
        text = f"<root BTCPP_format='4'><BehaviorTree ID='T'>{text}</BehaviorTree></root>"
    add("import", text.encode())
for code in re.findall(r'\("([^"]*:=[^"]*)", "', tests):
    add("import", f'<BehaviorTree><Script code="{code}"/></BehaviorTree>'.encode())
importer = "".join(path.read_text() for path in (ROOT / "bt-cli/src/import").rglob("*.rs"))
names = set(re.findall(r'"([A-Z_][\w]{3,}|[a-z]+_\w+)"', importer))
tags = [f"<{name}><A/></{name}>" if name[0].isupper() else f" {name}='{{a}}'" for name in sorted(names)]
write_dictionary("xml", [*sorted(names), *tags, "&amp;&amp;", "&lt;", "&#10;", "<!-- a -->", "{@a}", "\f"])

kinds = re.findall(r'=> "(\w+)",', (ROOT / "bt-runtime/src/inspect/kind.rs").read_text())
words = kinds + [word for words in WORDS for word in re.split(r"(?<!\r)\n", words)]
write_dictionary("keywords", words)
