"""The open fonts that come with the package, so that a PDF looks the same on every machine."""

from importlib.util import find_spec
from pathlib import Path

SANS = "Source Sans Pro"
# Package, path inside it, family, weight. DejaVu covers scripts that the others lack.
_FACES = {
    "sans": ("font_source_sans_pro", "files/SourceSansPro-Regular.ttf", SANS, 400),
    "sans-bold": ("font_source_sans_pro", "files/SourceSansPro-Bold.ttf", SANS, 700),
    "serif": ("font_source_serif_pro", "files/SourceSerifPro-Regular.ttf", "Source Serif Pro", 400),
    "fallback": ("matplotlib", "mpl-data/fonts/ttf/DejaVuSans.ttf", "DejaVu Sans", 400),
}


def font_file(name: str) -> Path:
    package, inside, *_ = _FACES[name]
    spec = find_spec(package)
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent / inside


def font_faces() -> str:
    """CSS that declares each font at an address that only our own fetcher understands."""
    return "".join(
        f'@font-face{{font-family:"{family}";font-weight:{weight};src:url("font:{name}")}}'
        for name, (_, _, family, weight) in _FACES.items()
    )
