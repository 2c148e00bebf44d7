"""Signs a bag's tag manifest with an SSH key, and checks the signature, through `ssh-keygen -Y`.

Anyone can rewrite a bag and its manifests. Only a signature by a key that the desk knows shows
that nobody has.
"""

import base64
import binascii
import re
import subprocess
from pathlib import Path
from typing import Literal

from claimcheck.archive.layout import SIGNATURE, TAG_MANIFEST
from claimcheck.model.errors import InputError, Problem

Signature = Literal["good", "valid", "unknown_signer", "bad", "unsigned", "unchecked"]
NAMESPACE = "claimcheck"
_ARMOUR = re.compile(
    rb"-----BEGIN SSH SIGNATURE-----\n((?:\S{70}\n)*\S{1,70}\n)-----END SSH SIGNATURE-----\n"
)
_PREAMBLE = b"SSHSIG\0\0\0\1"


def sign(bag: Path, key: Path) -> None:
    """Standard input is left alone, so that ssh-keygen can ask for a passphrase."""
    done = _keygen(
        "-Y", "sign", "-f", key.absolute(), "-n", NAMESPACE, (bag / TAG_MANIFEST).absolute()
    )
    if done.returncode or not (bag / SIGNATURE).exists():
        said = done.stderr.decode(errors="replace").strip().splitlines() or ["no reason given"]
        remedy = "Give a private SSH key that only you can read, such as ~/.ssh/id_ed25519."
        raise InputError(Problem(f"signing failed ({said[-1]}).", remedy, place=str(key)))


def check(bag: Path, signers: Path | None) -> tuple[Signature, str]:
    """The state of the signature, and who made it: a name from `signers`, or else the key."""
    file, signed = (bag / SIGNATURE).absolute(), (bag / TAG_MANIFEST).read_bytes()
    about = ("-n", NAMESPACE, "-s", file)
    made = _keygen("-Y", "check-novalidate", *about, given=signed)
    if made.returncode or not _is_as_written(file.read_bytes()):
        return "bad", ""
    key = made.stdout.decode().split()[-1]
    if signers is None:
        return "valid", key
    known = ("-f", signers.absolute())
    listed = _keygen("-Y", "find-principals", *known, "-s", file, given=b"").stdout
    for name in listed.decode(errors="replace").splitlines():
        if not _keygen("-Y", "verify", *known, "-I", name, *about, given=signed).returncode:
            return "good", name
    return "unknown_signer", key


def is_by(bag: Path, key: Path) -> bool:
    """Whether the bag is signed with this key."""
    if not (bag / SIGNATURE).is_file():
        return False
    described = _keygen("-l", "-f", key.absolute(), given=b"").stdout.decode(errors="replace")
    return check(bag, None)[1] in described.split()


def _is_as_written(armoured: bytes) -> bool:
    """ssh-keygen lets a few bytes vary: the version, the white space and the end of the file."""
    if not (found := _ARMOUR.fullmatch(armoured)):
        return False
    text = found[1].replace(b"\n", b"")
    try:
        blob = base64.b64decode(text, validate=True)
    except binascii.Error:
        return False
    return blob.startswith(_PREAMBLE) and base64.b64encode(blob) == text


def _keygen(*arguments: object, given: bytes | None = None) -> subprocess.CompletedProcess[bytes]:
    command = ["ssh-keygen", *map(str, arguments)]
    try:
        return subprocess.run(command, input=given, capture_output=True, check=False)
    except FileNotFoundError:
        cause = "Signatures need the program ssh-keygen, which is missing."
        raise InputError(Problem(cause, "Install OpenSSH 8.2 or later.")) from None
