"""Bring the French catalogue into line with the source, and compile it.

New messages are added with an empty translation, which the tests refuse.
"""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import tarot_sim
from tarot_sim.base.language import DOMAIN, FOLDER

FRENCH = FOLDER / "fr" / "LC_MESSAGES" / f"{DOMAIN}.po"


def messages() -> set[str | tuple[str, str]]:
    found = extract_from_dir(
        Path(tarot_sim.__file__).parent, keywords={"_": None, "N_": None, "NN_": (1, 2)}
    )
    return {message for _file, _line, message, *_rest in found}


def read_french() -> Catalog:
    with FRENCH.open("rb") as file:
        return read_po(file)


def main() -> None:
    catalogue = read_french()
    wanted = messages()
    for old in [message.id for message in catalogue if message.id and message.id not in wanted]:
        catalogue.delete(old)
    for new in sorted(wanted - {message.id for message in catalogue}, key=str):
        print("To translate:", repr(catalogue.add(new, "").id))
    for message in catalogue:
        message.flags.clear()
    with FRENCH.open("wb") as source, FRENCH.with_suffix(".mo").open("wb") as compiled:
        write_po(source, catalogue, width=100, no_location=True, sort_output=True)
        write_mo(compiled, catalogue)


if __name__ == "__main__":
    main()
