"""An invented casefile to seal, and ways to damage what was sealed."""

import json
import subprocess

from cases import program

from claimcheck.archive import bag as bags
from claimcheck.archive import layout

CASE = """\
title: Are night shifts more dangerous? (invented)
claim:
  text: Night workers were injured twice as often as day workers.
  by: O'Brien & Muñoz (invented)
  date: 2026-11-04
data: {file: injuries.csv, source: An invented log}
checks:
  - {kind: rates, group: shift, groups: [Night, Day], events: injured, total: workers, claimed: 2x}
"""
ROWS = "site,shift,workers,injured\r\nNorth,Night,300,40\r\nNorth,Day,500,30\r\n"
ROWS += "South,Night,300,32\r\nSouth,Day,600,36\r\n"


def casefile(folder, text=CASE, files=None):
    for name, content in {"case.yaml": text, **(files or {"injuries.csv": ROWS})}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode())
    return folder


def edit(file, old, new):
    content = file.read_bytes()
    assert old.encode() in content
    overwrite(file, content.replace(old.encode(), new.encode(), 1))


def overwrite(file, content):
    file.chmod(0o644)
    file.write_bytes(content)


def edit_json(file, change):
    record = json.loads(file.read_bytes())
    change(record)
    overwrite(file, json.dumps(record).encode())


def save_again(bag):
    """New manifests, as anyone who had changed a file could write."""
    for name in (layout.MANIFEST, layout.TAG_MANIFEST, "bag-info.txt", "README.txt", "bagit.txt"):
        (bag / name).unlink()
    bags.write_tags(bag, {}, "")


def contents(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def new_key(folder, name):
    """A private key, and an allowed-signers file that lists it."""
    command = [program("ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-C", "", "-f"]
    subprocess.run([*command, folder / name], check=True)
    signers = folder / f"{name}.signers"
    signers.write_text(f"{name}@example.org {(folder / f'{name}.pub').read_text()}")
    return folder / name, signers
